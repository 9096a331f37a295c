"""An evening at real tables on loopback, through each face."""

import asyncio
import json
import os
import sys
from functools import partial
from pathlib import Path

import pytest

from lanfox.actions import Leave
from lanfox.app.home import Home
from lanfox.app.menus import Visit
from lanfox.errors import LanfoxError
from lanfox.events import Prompt, Result, Said
from lanfox.games import GAMES
from lanfox.table.actions import Rematch, Start
from lanfox.table.events import Lobby
from lanfox.table.plan import TablePlan
from lanfox.ui.headless.auto import run_auto
from lanfox.ui.headless.json_lines import run_json
from lanfox.ui.plain import run_plain
from tests.simulator.world import Face
from tests.table.parlour import PARLOUR, eagerly, seating
from tests.table.test_evening import DUET
from tests.table.test_loopback import service
from tests.ui.fakes import app_of
from tests.ui.terminal import PATIENCE, on_screen


@pytest.fixture(autouse=True)
def games(monkeypatch):
    for game in (PARLOUR, DUET):
        monkeypatch.setitem(GAMES, game.name, game)
    monkeypatch.setattr("lanfox.table.room.table_shell.USELESS_SOURCE", 2)


@pytest.fixture
async def playing(tmp_path):
    """Ada and Ben at their first prompt, and the address of their table."""
    ada = Face(service(tmp_path / "ada", "Ada").host(TablePlan(PARLOUR, players=2)), stay=True)
    address = (await ada.sees(Lobby)).addresses[0]
    ben = Face(service(tmp_path / "ben", "Ben").join(address), stay=True)
    await ben.sees(Prompt)
    yield ada, ben, address
    for face in (ada, ben):
        face.task.cancel()
    await asyncio.wait([ada.task, ben.task])


@pytest.fixture
def prints(capsys):
    """Waits for some text, and returns all that has been printed."""
    printed = []

    async def prints(text):
        async with asyncio.timeout(PATIENCE):
            while printed.append(capsys.readouterr().out) or text not in "".join(printed):
                await asyncio.sleep(0.01)
        return "".join(printed)

    return prints


def watching(tv, address):
    return Visit(partial(tv.watch, address), needs_name=False)


async def ada_wins(ada, ben):
    ada.answer_with(eagerly)
    ben.answer_with(lambda prompt: prompt.options[0])
    for face in (ada, ben):
        await face.sees(Result)


async def test_a_latecomer_on_the_screen_watches_inherits_the_table_and_picks_another_game(tmp_path, playing):
    ada, ben, address = playing
    cy = service(tmp_path / "cy", "Cy")
    async with on_screen(cy, Visit(partial(cy.join, address))) as terminal:
        await terminal.shows("You are watching this game at Ada's table", "Waiting for Ada and Ben")
        await ada_wins(ada, ben)
        await terminal.shows("1 game played", "next game")
        ada.act(Rematch())
        await terminal.press("enter")
        await terminal.shows("Players: 2 · ★ games won", "Waiting for Ada to start")
        assert "Ada  ★1  host" in terminal.text and "Cy   ★0  you" in terminal.text
        # Unless Ben has heard of Cy's lobby he opens his own, which is the senior one.
        await terminal.until(lambda: len(ben.table.room.members) == 3)
        ada.act(Leave())
        await terminal.shows("Ada has gone", "Cy's table", "Ben is still reading the result")
        await terminal.until(
            lambda: any(s.seating and s.seating.host_name == "Cy" for s in ben.table._view().present.values())
        )
        ben.act(Rematch())
        dee = Face(service(tmp_path / "dee", "Dee").join((await ben.sees(Lobby)).addresses[0]), stay=True)
        await terminal.shows("Players: 3")
        await terminal.click("Choose a different game")
        await terminal.click("Duet")
        await terminal.shows("The host picked Duet.", "Ben will watch this game.", "watching: 1")
        await terminal.click("Tonight's score")
        await terminal.shows("Ada has won 1 of 1")
        dee.act(Leave())
        await dee.task


async def test_a_watchers_screen_keeps_the_result_up_when_the_table_closes(tmp_path, playing):
    ada, ben, address = playing
    tv = service(tmp_path / "tv", None)
    async with on_screen(tv, watching(tv, address)) as terminal:
        await terminal.shows("Waiting for Ada and Ben")
        await terminal.press("psst", "enter")
        await ada_wins(ada, ben)
        for face in (ben, ada):
            face.act(Leave())
        await terminal.shows("The table has closed.", "Ada wins.")
        await terminal.press("c-c")
        await terminal.running
    assert not ada.all(Said)


@pytest.mark.slow
async def test_a_watcher_in_plain_lines_needs_no_input_and_hears_the_score(
    tmp_path, playing, prints, monkeypatch
):
    ada, ben, address = playing
    tv = service(tmp_path / "tv", None)
    with Path(os.devnull).open() as nothing:
        monkeypatch.setattr(sys, "stdin", nothing)
        watch = asyncio.create_task(run_plain(app := app_of(tv), watching(tv, address), Home(app)))
        await prints("Parlour begins")
        await ada_wins(ada, ben)
        await prints("After 1 game, Ada has won 1.")
        ada.act(Rematch())
        printed = await prints("Parlour, at Ada's table.")
        for face in (ben, ada):
            face.act(Leave())
            await face.task
        await watch
    assert "You are watching Ada's table" in printed and "What now?" not in printed


async def test_a_script_that_joins_late_ends_after_a_game_of_its_own(tmp_path, playing, prints):
    ada, ben, address = playing
    script = asyncio.create_task(run_json(Visit(partial(service(tmp_path / "cy", "Cy").join, address)), None))
    await prints("caught_up")
    await ada_wins(ada, ben)
    ada.act(Rematch())
    await ada.sees(Lobby, seating("Ada", "Cy"))
    ada.act(Start())
    await script
    lines = [json.loads(line) for line in (await prints("")).splitlines()]
    assert [line["you"] for line in lines if line["event"] == "started"] == [[], ["Cy"]]
    assert lines[0] == {"event": "watching", "table": "Ada's table", "next_turn": True}
    assert lines[-1]["event"] == "result" and lines[-2]["games"] == 2
    assert lines[-2]["players"][0] == {"name": "Ada", "won": 2, "played": 2}


@pytest.mark.slow
async def test_a_script_on_the_bench_does_not_inherit_a_table_that_it_would_never_start(tmp_path, prints):
    ada = Face(service(tmp_path, "Ada").host(TablePlan(DUET)), stay=False)
    address = (await ada.sees(Lobby)).addresses[0]
    ben = Face(service(tmp_path, "Ben").join(address), stay=False)
    await ben.sees(Lobby)
    script = asyncio.create_task(run_auto(Visit(partial(service(tmp_path, "Cy", auto=True).join, address))))
    await ada.sees(Lobby, lambda lobby: lobby.bench)
    ada.act(Start())
    await ada_wins(ada, ben)
    with pytest.raises(LanfoxError, match="closed before there was a seat"):
        await script
    await asyncio.wait([ada.task, ben.task])
    assert "Ada wins." in await prints("")


async def test_a_program_may_stay_for_another_game(tmp_path, prints):
    source, sink = os.pipe()
    ada = service(tmp_path, "Ada", auto=True)
    script = asyncio.create_task(run_json(Visit(partial(ada.host, TablePlan(PARLOUR, bots=1))), source))
    os.write(sink, b'{"stay": true}\n{"start": true}\n')
    await prints("result")
    while (await prints("")).count('"lobby"') < 2:
        await asyncio.sleep(0.01)
    os.write(sink, b'{"stay": false}\n{"game": "duet"}\n{"start": true}\n')
    await script
    os.close(sink)
    lines = [json.loads(line) for line in (await prints("")).splitlines()]
    assert [line["game"] for line in lines if line["event"] == "started"] == ["parlour", "duet"]
