"""How each face shows who shares an address, and puts the host's question."""

import asyncio

import pytest
from msgspec.structs import replace

from lanfox.actions import Choose, Say
from lanfox.app.menus import Visit
from lanfox.events import Prompt, Result, Started
from lanfox.table.actions import Start
from lanfox.table.events import Notice, PromptClosed
from lanfox.table.room.addresses import HELD_BACK
from lanfox.ui.headless.auto import run_auto
from tests.tournament.evenings import opening
from tests.ui.chicken.farmyard import TWENTY
from tests.ui.fakes import FakeService, lobby
from tests.ui.plain.lines import in_plain
from tests.ui.stage.audience import on_stage
from tests.ui.terminal import seated
from tests.ui.tournament.club import GAME, begun, entered, entry

ASKED = Prompt("admit", "Eve has the same address. Let them in?", ("admit", "refuse"), "refuse", id=7)


def marked(people):
    """The last comes from the address of the second."""
    return (*people[:-1], replace(people[-1], same_address_as=people[1].name))


def table_of(names=("Ada", "Ben", "Cy"), bots=()):
    plain = lobby(names, bots=bots)
    return replace(plain, members=marked(plain.members[: len(names)]) + plain.members[len(names) :])


def entry_of(count=4):
    plain = entry(opening(count))
    return replace(plain, entries=marked(plain.entries))


def start_of(count):
    return replace(begun(opening(count))[0], entries=entry_of(count).entries)


@pytest.mark.parametrize(
    ("face", "event", "texts"),
    [
        (seated, table_of(), ["same address as Ben"]),
        (seated, table_of(TWENTY), ["=山田", "= same address as another"]),
        (on_stage, table_of(bots=["Pip"]), ["Cy has the same address as Ben.", "Ada's laptop runs Pip."]),
        (entered, entry_of(), ["same address as P2"]),
        (entered, entry_of(30), ["=P30", "= same address as another"]),
        (seated, Notice(HELD_BACK), [HELD_BACK]),
        (entered, Notice(HELD_BACK), [HELD_BACK]),
    ],
)
async def test_what_the_screens_say(face, event, texts):
    async with face(event) as (terminal, _):
        assert [text for text in texts if text not in terminal.text] == []


@pytest.mark.parametrize(("face", "event"), [(seated, table_of()), (entered, entry_of())])
async def test_the_question_takes_no_key_and_enter_alone_never_admits(face, event):
    async with face(event, ASKED) as (terminal, table):
        await terminal.press("hi", "enter", "enter", "up", "enter")
        assert ASKED.text in terminal.text
        await terminal.press("enter")
        await terminal.is_told(table, PromptClosed(7, "refuse"), replace(ASKED, id=8))
        await terminal.click("Let someone in?")
        await terminal.press("up", "enter")
    assert table.actions == [Say("hi"), Start(), Choose(7, "refuse"), Choose(8, "admit")]


async def test_in_plain_lines_only_a_command_admits(monkeypatch):
    service = FakeService()
    async with in_plain(monkeypatch, service, lobby(), table_of(), ASKED) as lines:
        await lines.says(ASKED.text)
        assert "Cy has the same address as Ben." in lines.getvalue()
        lines.type("", "1", "/admit", "/admit admit")
        await lines.until(lambda: service.table.actions[1:])
        assert service.table.actions == [Say("1"), Choose(7, "admit")]


async def test_a_tournament_in_plain_lines(monkeypatch):
    service = FakeService()
    async with in_plain(monkeypatch, service) as lines:
        lines.type("tourn", "host", "the fox", "open")
        service.table.send(entry_of(), ASKED)
        await lines.says(ASKED.text)
        assert "P4 (bot, same address as P2)" in lines.getvalue()
        lines.type("/admit admit")
        await lines.until(lambda: service.table.actions)
        service.table.send(start_of(4))
        await lines.says("4 players: P1, P2, P3 and P4.")
    assert service.table.actions == [Choose(7, "admit")]


async def test_with_auto_nobody_can_say_yes(capsys):
    tables, service = FakeService(), FakeService()
    tables.table.send(table_of(), ASKED, Started(("Ada",), "chicken", {}, ("Ada",)), Result((), "", "", ""))
    service.table.send(entry_of(), ASKED, start_of(4), None)
    await asyncio.gather(run_auto(tables.visit), run_auto(Visit(service.sit, "tournament")))
    assert tables.table.actions == service.table.actions == [Choose(7, "refuse")]
    printed = capsys.readouterr().out
    assert "Cy has the same address as Ben." in printed and "4 players: P1, P2, P3 and P4." in printed


@pytest.mark.parametrize("count", [4, 64])
async def test_every_name_stays_up_though_round_1_begins_at_once(count):
    started = start_of(count)
    async with entered(entry_of(count), started, GAME) as (terminal, _):
        assert f"{count} players" in terminal.text
        assert {each.name for each in started.entries} <= set(terminal.text.replace(",", " ").split())
        assert f"P{count} has the same address as P2." in terminal.text
