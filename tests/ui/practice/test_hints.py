import shutil
from pathlib import Path

import pytest

from lanfox.actions import Choose
from lanfox.games.chicken.roles import Role
from lanfox.storage.hints import MovesMade
from lanfox.table.events import PromptClosed
from lanfox.ui.household import Household
from lanfox.ui.practice.hints import HINTS
from tests.ui.chicken.farmyard import deal, night, vote
from tests.ui.fakes import FakeHall
from tests.ui.plain.lines import in_plain
from tests.ui.terminal import on_screen

FROZEN = Path(__file__).parent / "frozen" / "hints-1.json"
CHICKEN = {kind: f"Hint: {advice.idea}" for kind, advice in HINTS["chicken"].items()}


async def test_a_hint_stays_until_the_move_is_made_and_never_comes_back(tmp_path):
    for first_evening in (True, False):
        hall = FakeHall()
        async with on_screen(hall, hall.sit, household=Household(tmp_path)) as terminal:
            await terminal.is_told(hall.table, *deal(), *vote())
            assert (CHICKEN["vote"] in terminal.text) == first_evening
            await terminal.press("enter")
            assert isinstance(hall.table.actions[-1], Choose) and "Hint:" not in terminal.text


async def test_a_question_that_times_out_teaches_nothing_but_hints_can_be_stopped(tmp_path):
    hall = FakeHall()
    async with on_screen(hall, hall.sit, household=Household(tmp_path)) as terminal:
        *_, asked = told = [*deal(), *vote()]
        await terminal.is_told(hall.table, *told, PromptClosed(asked.id, asked.default, timed_out=True))
        assert "Hint:" not in terminal.text
        await terminal.is_told(hall.table, *vote())
        await terminal.shows(CHICKEN["vote"])
        await terminal.press("escape")
        await terminal.click("No more hints")
        await terminal.is_told(hall.table, *night())
        assert "Hint:" not in terminal.text and not hall.table.actions


@pytest.mark.parametrize("role", [Role.FOX, Role.HEN, Role.CHICKEN])
async def test_at_night_every_role_gets_the_same_hint(role, tmp_path, monkeypatch):
    hall = FakeHall()
    async with in_plain(monkeypatch, hall, *deal(role), *night(), household=Household(tmp_path)) as lines:
        await lines.says(CHICKEN["night"])
    assert [line for line in lines.getvalue().splitlines() if "Hint" in line][-1] == CHICKEN["night"]


def test_each_hint_fits_the_smallest_screen():
    assert max(len(f"Hint: {advice.idea}") for hints in HINTS.values() for advice in hints.values()) <= 78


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


def test_a_newer_file_or_a_folder_in_its_place_is_left_alone(tmp_path):
    (tmp_path / "hints.json").write_text('{"version": 2}')
    (tmp_path / "other" / "hints.json").mkdir(parents=True)
    for progress in (MovesMade(tmp_path), MovesMade(tmp_path / "other")):
        progress.note("forest", "lead")
        assert progress.has_made("forest", "lead")
    assert (tmp_path / "hints.json").read_text() == '{"version": 2}'
