"""What a party needs from every face: stepping out, the table's votes, the lobby, and forgiving typing."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from lanfox.actions import Choose, Leave, Say
from lanfox.app.table_state import TableState
from lanfox.errors import Refused
from lanfox.events import Prompt, Started
from lanfox.games import GAMES
from lanfox.games.chicken.roles import Role
from lanfox.p2p.finder import Listing
from lanfox.storage.addresses import KnownAddress, known_addresses, remember_address
from lanfox.table.actions import ChangeSetting, Rename, Start, StepOut, VoteFor
from lanfox.table.events import Away, MotionCount, Motions, Waiting
from lanfox.table.plan import TablePlan
from lanfox.ui.headless.json_lines import read_action
from tests.ui.chicken.farmyard import day, deal, night, vote
from tests.ui.fakes import FakeService, lobby
from tests.ui.plain.lines import in_plain
from tests.ui.terminal import on_screen, seated
from tests.ui.tournament.club import entered
from tests.ui.tournament.test_screen import GAME, ROUND_ONE

FROZEN = Path(__file__).parent / "practice" / "frozen" / "addresses-1.json"


async def test_stepping_out_covers_the_secrets_and_any_key_only_comes_back():
    async with seated(*deal(Role.FOX), *night()) as (terminal, table):
        await terminal.press("tab", "escape")
        await terminal.click("Back in a minute")
        await terminal.is_told(table, Away(("Ada",)))
        assert "A bot is playing for you" in terminal.text and "FOX" not in terminal.text
        await terminal.press("enter")
        await terminal.is_told(table, Away(("Ben",)))
        await terminal.shows("FOX", "away")
    assert table.actions == [StepOut(True), StepOut(False)]


async def test_in_plain_lines_any_line_only_comes_back(monkeypatch):
    service = FakeService()
    async with in_plain(monkeypatch, service, *deal(), *day()) as lines:
        lines.type("/away", "ready", "/stop", "2", "2", "/stop wait")
        await lines.until(lambda: len(service.table.actions) == 4)
    assert service.table.actions == [
        StepOut(True),
        StepOut(False),
        VoteFor("abandon"),
        VoteFor("stop_waiting"),
    ]


async def test_a_tournament_offers_neither():
    async with entered(*ROUND_ONE, GAME) as (terminal, _):
        await terminal.press("escape")
        await terminal.shows("Rules")
        assert "Back in a minute" not in terminal.text and "Vote to" not in terminal.text


async def test_a_vote_is_announced_asked_about_and_can_be_taken_back():
    async with seated(*deal(), *day(), Motions((MotionCount("abandon", ("Ben",), 3),))) as (terminal, table):
        await terminal.shows("Ben wants to end this game.", "1 of 3 needed. To agree: Esc, then Enter.")
        for keys in (["enter"], ["down", "enter"]):
            await terminal.press("escape", "enter", *keys)
        await terminal.is_told(table, Motions((MotionCount("abandon", ("Ada", "Ben"), 3),)))
        await terminal.press("escape")
        await terminal.click("Take back my vote to end")
    assert table.actions == [VoteFor("abandon"), VoteFor(None)]


@pytest.mark.parametrize(("seats", "suggested"), [(("Jo", "Ivy"), True), (("Ivy",), False)])
async def test_a_long_wait_for_a_person_suggests_the_vote(monkeypatch, seats, suggested):
    monkeypatch.setattr("lanfox.app.controls.LONG_WAIT", 0)
    started, *dealt = deal()
    told = [replace(started, bots=("Ivy",)), *dealt, day()[0], Waiting("talk", seats, choosing=True)]
    async with seated(*told) as (terminal, _):
        assert ("vote to stop waiting" in terminal.text) == suggested


async def test_enter_says_that_one_is_there():
    idle = Prompt("idle", "Are you there?", ("here", "away"), "away", 15, id=99)
    async with seated(*deal(), *day(), idle) as (terminal, table):
        await terminal.press("enter")
    assert table.actions == [Choose(99, "here")]


async def test_so_does_any_typing(monkeypatch):
    idle, (called, ballot) = Prompt("idle", "Are you there?", ("here", "away"), "away", 15, id=99), vote()
    async with seated(*deal(), *day(), idle) as (terminal, table):
        await terminal.press("hi", "enter")
    assert table.actions == [Choose(99, "here"), Say("hi")]
    service = FakeService()
    async with in_plain(monkeypatch, service, *deal(), called, ballot, idle) as lines:
        await lines.says("Are you there?")
        lines.type("ben")
    assert service.table.actions == [Choose(99, "here"), Choose(ballot.id, "Ben")]


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ('{"away": true}', StepOut(True)),
        ('{"away": false}', StepOut(False)),
        ('{"vote": "abandon"}', VoteFor("abandon")),
        ('{"vote": null}', VoteFor(None)),
        ('{"name": "Bo"}', Rename("Bo")),
    ],
)
def test_a_program_has_the_same_controls(line, action):
    assert read_action(line) == action


@pytest.mark.parametrize("line", ['{"away": 1}', '{"vote": "Ben"}', '{"vote": []}', '{"name": null}'])
def test_a_program_is_told_how_to_write_them(line):
    with pytest.raises(Refused, match="Write"):
        read_action(line)


def test_people_are_waited_for_before_bots():
    state = TableState(print)
    state.see(
        Started(
            ("Pip", "Rusty", "Olive", "Maud", "Ben"), "chicken", {}, bots=("Pip", "Rusty", "Olive", "Maud")
        ),
        0,
    )
    state.see(Waiting("talk", state.started.seats, choosing=True), 0)
    assert state.waiting_for() == "Waiting for Ben"


@pytest.mark.parametrize(("keys", "at_once"), [(["enter"], False), (["down", "enter"], True)])
async def test_the_next_game_waits_for_whoever_still_reads_the_result(keys, at_once):
    async with seated(replace(lobby(), expected=("Cy",))) as (terminal, table):
        await terminal.press("enter")
        await terminal.shows("Cy is still reading the result")
        await terminal.press(*keys)
        await terminal.is_told(table, replace(lobby(bots=("Pip",)), expected=("Cy",)))
        assert table.actions == [Start()] * at_once
        await terminal.is_told(table, lobby(("Ada", "Ben", "Cy")))
    assert table.actions == [Start()]


async def test_whoever_reads_the_result_for_longer_has_not_joined_but_may_leave():
    async with seated(replace(lobby(), expected=("Cy", "Dee"))) as (terminal, table):
        await terminal.is_told(table, replace(lobby(("Ada", "Ben", "Cy")), expected=("Dee",)))
        await terminal.is_told(table, lobby(("Ada", "Ben", "Cy", "Eve")))
        await terminal.shows("Eve joined.", "Dee left.")
        assert "Cy joined" not in terminal.text


async def test_a_long_status_is_shown_whole():
    late = ("Bartholomew Smith Jr", "Wilhelmina Rosenberg")
    async with seated(replace(lobby(), expected=late)) as (terminal, _):
        await terminal.press("enter", "enter")
        assert "Rosenberg are still reading the result. Then the game starts." in " ".join(
            terminal.text.split()
        )


async def test_a_guest_sees_all_of_the_cards_that_the_host_chose():
    chosen = replace(
        lobby(("Ben", "Ada"), hosting=False), settings={"roles": "2 fox, hen, chick, rooster, suit"}
    )
    async with seated(chosen) as (terminal, _):
        await terminal.shows("Cards: 2 Foxes, Chicken", "Little", "Rooster")
        assert "…" not in terminal.text


async def test_a_latecomer_s_enter_joins_the_game_that_is_running():
    service, name = FakeService(), "Bartholomew Smith Jr's table"
    running = Listing(name, "forest", name[:20], "x", 2, 2, None, started=True)
    async with on_screen(service) as terminal:
        service.listings.put_nowait([running])
        await terminal.shows(f"▸ Join {name}  playing now: you play the next game")
        await terminal.press("enter")
        await terminal.until(lambda: service.entered)
    assert service.entered == [("join", running)]


async def test_a_name_is_changed_in_the_lobby_and_remembered():
    service = FakeService()
    async with on_screen(service, service.visit) as terminal:
        await terminal.is_told(service.table, lobby(("Ben", "Ada"), hosting=False))
        await terminal.click("Change my name")
        await terminal.press("Addie", "enter")
        await terminal.is_told(service.table, lobby(("Ben", "Addie"), hosting=False))
        await terminal.shows("Ada is now called Addie.")
    assert service.table.actions == [Rename("Addie")] and service.name == "Addie"


async def test_cards_are_picked_from_what_they_do_and_what_the_set_needs():
    async with seated(lobby()) as (terminal, table):
        for label in ("Cards: basic", "Choose the cards", "[ ] Chicken in a Fox Suit"):
            await terminal.click(label)
        await terminal.shows("needs two Foxes", Role.SUIT.rule[:30])
        await terminal.click("Use these cards")
        await terminal.press("escape")
        for label in ("Plain Foxes: 1", "  2", "[ ] Den Mother"):
            await terminal.click(label)
        await terminal.shows("need 7 players")
        await terminal.click("Use these cards")
    assert table.actions == [ChangeSetting("roles", "2 fox, suit, mother")]


async def test_practice_has_the_same_settings():
    service = FakeService()
    async with on_screen(service) as terminal:
        for label in ("Practise", "Fox & Chicken", "Cards: basic", "every special card", "Start the game"):
            await terminal.click(label)
        await terminal.shows("needs 8 players")
        await terminal.press("escape")
        for label in ("Players: 7", "9 players", "Each Day", "no timer", "Start the game"):
            await terminal.click(label)
        await terminal.until(lambda: service.entered)
    assert service.entered == [("solo", TablePlan(GAMES["chicken"], {"roles": "all", "day": "0"}, 9))]


async def test_an_address_that_worked_is_offered_again_and_a_name_is_not(tmp_path):
    for typed in ("10。0。0。7:4000", "Ben"):
        service = FakeService(home=tmp_path)
        await service.app.find(typed, service.app.join).job()
    async with on_screen(service) as terminal:
        await terminal.click("Type an address")
        await terminal.shows("▸ 10.0.0.7:4000", "Ben hosted there")
        await terminal.press("enter")
        await terminal.until(lambda: service.entered)
    assert service.entered[0][1].address == "10.0.0.7:4000" and len(known_addresses(tmp_path)) == 1


def test_the_latest_five_addresses_are_kept_and_a_newer_file_is_left_alone(tmp_path):
    path = shutil.copy(FROZEN, tmp_path / "addresses.json")
    assert known_addresses(tmp_path) == [KnownAddress("10.0.0.7:4000", "José")]
    for last in (1, 2, 3, 4, 5, 2):
        remember_address(tmp_path, KnownAddress(f"10.0.0.{last}", "Ben\x1b"))
    assert [(each.address[-1], each.host) for each in known_addresses(tmp_path)] == [
        (n, "Ben") for n in "25431"
    ]
    path.write_text('{"version": 2}')
    remember_address(tmp_path, KnownAddress("10.0.0.9", "Ben"))
    assert path.read_text() == '{"version": 2}' and known_addresses(tmp_path) == []


WHISPERS = ["／whisper eat Ben", "/ whisper eat Ben", "／ｗ\u3000eat Ben", "、whisper eat Ben"]
SLIPS = ["\\whisper eat Ben", "7whisper eat Ben", ".wisper eat Ben", "whisper eat Ben", "?bluff hen"]
SLIPS += ["\\w eat Ben", "wisper eat Ben", "\\ whisper eat Ben", "..whisper eat Ben"]


@pytest.mark.parametrize("line", WHISPERS)
async def test_any_slash_whispers(monkeypatch, line):
    service = FakeService()
    async with in_plain(monkeypatch, service, *deal(Role.FOX), *night()) as lines:
        lines.type(line)
        await lines.says("Whispered.")
    assert service.table.actions == [Say("eat Ben")]


async def test_no_mistyped_command_is_said_aloud_on_either_face(monkeypatch):
    chat = ["\\o/ hooray", "...so who", "7 of us", "point taken"]
    async with seated(lobby()) as (terminal, table):
        for line in (*WHISPERS, *SLIPS, *chat):
            await terminal.paste(line)
            await terminal.press("enter", "c-u")
    service = FakeService()
    async with in_plain(monkeypatch, service, lobby()) as lines:
        lines.type(*WHISPERS, *SLIPS, *chat)
    assert table.actions == [*map(Say, chat)] and service.table.actions == [*map(Say, chat), Leave()]
