"""A game is two folders and a line in each of two registries: this one needs no change to the package."""

import asyncio
import json
import sys
from types import SimpleNamespace

import pytest

from lanfox.cli import main
from lanfox.events import Result
from lanfox.games import GAMES
from lanfox.table.events import Lobby
from lanfox.ui import stage
from lanfox.ui.games import GAME_UIS
from tests.pebbles.rules import PEBBLES, PebblesTaken
from tests.pebbles.ui import PEBBLES_UI
from tests.simulator.world import Face, simulated
from tests.table.test_loopback import service
from tests.tournament.room import Room
from tests.ui.fakes import app_of
from tests.ui.stage.audience import in_large_type
from tests.ui.terminal import in_terminal, on_screen


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, "pebbles", PEBBLES)
    monkeypatch.setitem(GAME_UIS, "pebbles", PEBBLES_UI)


async def test_it_is_hosted_from_home_watched_on_the_stage_and_replayed(tmp_path, monkeypatch):
    monkeypatch.setattr(stage, "MAX_LAG", 0)
    async with on_screen(service(tmp_path / "ada", "Ada")) as ada:
        for label in ("Host a table", "Pebbles", "Heap: 3"):
            await ada.click(label)
        await ada.press("down", "enter")
        await ada.shows("Heap: 7")
        address = ada.text.partition("lanfox join ")[2].split()[0]
        ben = Face(service(tmp_path / "ben", "Ben", auto=True).join(address), stay=False)
        tv = Face(service(tmp_path / "tv", None).watch(address), stay=False)
        await tv.sees(Lobby, lambda lobby: len(lobby.members) == 2)
        await ada.click("Start the game")
        await ada.shows("[ooooooo]", "Hint: Leave three")
        while "Enter play again" not in ada.text:
            await ada.until(lambda: "How many pebbles?" in ada.text or "Enter play again" in ada.text)
            await ada.press(*["enter"] * ("Enter play again" not in ada.text))
        result = await ben.sees(Result)
        await ada.shows("[]", "Ada leaves 6.", f"{result.winners[0]} wins.")
        assert (await tv.sees(Result)).digest == result.digest
        assert tv.all(PebblesTaken) == ben.all(PebblesTaken)
        app = app_of(service(tmp_path / "stage", None))
        async with in_terminal(lambda: stage.run_stage(app.find(address, app.watch))) as television:
            await television.until(lambda: in_large_type(f"{result.winners[0]} wins", television.text))
        await asyncio.wait([ben.task, tv.task])
    async with on_screen(service(tmp_path / "ada", "Ada")) as ada:
        await ada.click("Past games")
        await ada.click("Pebbles")
        await ada.shows("Move 1 of")
        await ada.press("end")
        await ada.shows("[]", "leaves 0.")


def test_the_commands_know_it(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    assert main(["solo", "pebbles", "--heap", "7", "--auto", "--json"]) == 0
    *events, result = map(json.loads, capsys.readouterr().out.splitlines())
    assert [event["left"] for event in events if event["event"] == "pebbles_taken"][-1] == 0
    assert main(["verify", result["transcript"]]) == main(["rules", "pebbles"]) == 0
    printed = capsys.readouterr().out
    assert result["digest"] in printed and PEBBLES.rules in printed


@simulated
async def test_it_is_played_in_a_tournament(world):
    room = await Room(world, 4, "pebbles").start()
    record = await room.finish()
    assert record.games == 4 and sorted(row.score for row in room.standings.values()) == [0, 1, 1, 2]
