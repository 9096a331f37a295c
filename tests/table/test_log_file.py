"""The log file tells what happened at a table, and nothing that anyone knew or said."""

import asyncio
import logging
import re
import sys

import pytest

from lanfox.actions import Choose, Say
from lanfox.events import Result, Whispered
from lanfox.games import GAMES
from lanfox.games.chicken.roles import Role
from lanfox.storage import log_file
from lanfox.storage.log_file import describe_crash, log_path, logging_to
from lanfox.table.events import Lobby
from lanfox.table.plan import TablePlan
from lanfox.table.play.players import Players
from tests.sealed.repeats import remember_checks
from tests.simulator.world import simulated
from tests.table.test_watcher_secrecy import GHOSTLY, WHISPER, secrets

ALOUD = "anyone for tea"


def leaks(text, players):
    keys = [each for each in secrets(players) if len(each) == 32]
    signs = {
        "a card": rf"\b({'|'.join(Role)})\b",
        "chat": "|".join((ALOUD, WHISPER, GHOSTLY)),
        "a key": "|".join(re.escape(form) for each in keys for form in (each.hex(), repr(each))),
    }
    return {kind for kind, sign in signs.items() if re.search(sign, text.replace("of chicken,", ""), re.I)}


@pytest.mark.parametrize("planted", [False, True])
@simulated
async def test_it_holds_no_secret_and_no_chat(world, monkeypatch, planted):
    def indiscreet(self, event, seat):
        logging.getLogger("lanfox.table").info("%s", event)
        show(self, event, seat)

    async def think(face, prompt):
        face.act(Say(GHOSTLY if prompt.kind == "guess" else WHISPER if prompt.secret else ALOUD))
        await asyncio.sleep(2 * prompt.talk)
        face.act(Choose(prompt.id, prompt.options[0]))

    remember_checks(monkeypatch)
    show, thoughts = Players.show, []
    monkeypatch.setattr(Players, "show", indiscreet if planted else show)
    players = [world.laptop(name) for name in ("Ada", "Ben", "Cy", "Dee", "Eve")]
    with logging_to(world.folder):
        await players[0].host(TablePlan(GAMES["chicken"], players=5)).sees(Lobby)
        for laptop in players[1:]:
            laptop.join(players[0])
        for face in (laptop.face for laptop in players):
            face.policy = lambda prompt, face=face: thoughts.append(asyncio.create_task(think(face, prompt)))
        results = [await laptop.face.sees(Result) for laptop in players]
    text = log_path(world.folder).read_text("utf-8")
    assert any(laptop.face.all(Whispered) for laptop in players)
    assert all(part in text for part in ("linked to", "from guest to playing", results[0].digest))
    assert leaks(text, players) == ({"a card", "chat"} if planted else set())


def test_it_rotates_and_is_private(tmp_path, monkeypatch):
    monkeypatch.setattr(log_file, "MAX_BYTES", 1000)
    with logging_to(tmp_path):
        for number in range(200):
            logging.getLogger("lanfox.table").info("line %d", number)
    files = sorted(tmp_path.iterdir())
    assert [each.name for each in files] == ["lanfox.log", "lanfox.log.1", "lanfox.log.2"]
    assert files[0].read_text().endswith("line 199\n") and all(each.stat().st_size <= 1000 for each in files)
    assert sys.platform == "win32" or {each.stat().st_mode & 0o777 for each in files} == {0o600}


def test_a_log_that_cannot_be_written_prints_nothing(tmp_path, capsys):
    log_path(tmp_path).mkdir()
    with logging_to(tmp_path):
        logging.getLogger("lanfox.table").warning("lost")
    assert capsys.readouterr() == ("", "")


def test_a_crash_is_logged_with_its_place_and_without_its_text():
    card = Role.FOX
    with pytest.raises(KeyError) as crash:
        {}[card]
    told = describe_crash(crash.value)
    assert (
        "KeyError" in told and "test_log_file.py" in told and "fox" not in told.lower().replace("lanfox", "")
    )
