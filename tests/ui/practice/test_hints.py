import shutil
from pathlib import Path

import pytest

from lanfox.actions import Choose
from lanfox.games.chicken.roles import Role
from lanfox.storage.hints import MovesMade
from lanfox.table.events import PromptClosed
from lanfox.ui.games import GAME_UIS
from tests.ui.chicken.farmyard import deal, night, vote
from tests.ui.fakes import FakeService
from tests.ui.plain.lines import in_plain
from tests.ui.terminal import on_screen

FROZEN = Path(__file__).parent / "frozen" / "hints-1.json"
CHICKEN = {kind: f"Hint: {advice.idea}" for kind, advice in GAME_UIS["chicken"].hints.items()}


async def test_a_hint_stays_until_the_move_is_made_and_never_comes_back(tmp_path):
    for first_evening in (True, False):
        service = FakeService(home=tmp_path)
        async with on_screen(service, service.visit) as terminal:
            await terminal.is_told(service.table, *deal(), *vote())
            assert (CHICKEN["vote"] in terminal.text) == first_evening
            await terminal.press("right", "enter")
            assert isinstance(service.table.actions[-1], Choose) and "Hint:" not in terminal.text


async def test_a_question_that_times_out_teaches_nothing_but_hints_can_be_stopped(tmp_path):
    service = FakeService(home=tmp_path)
    async with on_screen(service, service.visit) as terminal:
        *_, asked = told = [*deal(), *vote()]
        await terminal.is_told(service.table, *told, PromptClosed(asked.id, asked.default, timed_out=True))
        assert "Hint:" not in terminal.text
        await terminal.is_told(service.table, *vote())
        await terminal.shows(CHICKEN["vote"])
        await terminal.press("escape")
        await terminal.click("No more hints")
        await terminal.is_told(service.table, *night())
        assert "Hint:" not in terminal.text and not service.table.actions


@pytest.mark.parametrize("role", [Role.FOX, Role.HEN, Role.CHICKEN])
async def test_at_night_every_role_gets_the_same_hint(role, tmp_path, monkeypatch):
    service = FakeService(home=tmp_path)
    async with in_plain(monkeypatch, service, *deal(role), *night()) as lines:
        await lines.says(CHICKEN["night"])
    assert [line for line in lines.getvalue().splitlines() if "Hint" in line][-1] == CHICKEN["night"]


def test_each_hint_fits_the_smallest_screen():
    assert max(len(f"Hint: {advice.idea}") for ui in GAME_UIS.values() for advice in ui.hints.values()) <= 78


def test_the_frozen_file_is_read_and_two_copies_add_to_it(tmp_path):
    shutil.copy(FROZEN, tmp_path / "hints.json")
    one, other = MovesMade(tmp_path), MovesMade(tmp_path)
    one.note("forest", "lead")
    assert (tmp_path / "hints.json").read_text() == FROZEN.read_text()
    one.note("forest", "swap")
    other.note("forest", "bury")
    made = [MovesMade(tmp_path).has_made("forest", kind) for kind in ("lead", "swap", "bury", "follow")]
    assert made == [True, True, True, False]


@pytest.mark.parametrize(
    "damaged",
    [b"", b"\xff\0", b"[" * 99999, b'{"version":1,"made":7}', b'{"version":1,"made":{"\xff":[]}}'],
    ids=["empty", "noise", "deep", "shape", "encoding"],
)
def test_a_damaged_file_only_brings_the_hints_back(damaged, tmp_path):
    (tmp_path / "hints.json").write_bytes(damaged)
    progress = MovesMade(tmp_path)
    assert not progress.has_made("forest", "lead")
    progress.note("forest", "lead")
    assert MovesMade(tmp_path).has_made("forest", "lead")


def test_a_byte_order_mark_is_passed_over(tmp_path):
    (tmp_path / "hints.json").write_text(FROZEN.read_text(), "utf-8-sig")
    assert MovesMade(tmp_path).has_made("forest", "lead")


def test_a_newer_file_or_a_folder_in_its_place_is_left_alone(tmp_path):
    (tmp_path / "hints.json").write_text('{"version": 2}')
    (tmp_path / "other" / "hints.json").mkdir(parents=True)
    for progress in (MovesMade(tmp_path), MovesMade(tmp_path / "other")):
        progress.note("forest", "lead")
        assert progress.has_made("forest", "lead")
    assert (tmp_path / "hints.json").read_text() == '{"version": 2}'
