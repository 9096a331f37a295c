from dataclasses import replace
from pathlib import Path

import pytest

from lanfox.app.menus import Visit
from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.p2p.finder import Listing
from lanfox.storage.folder import StoredGame
from lanfox.table.plan import TablePlan
from tests.ui.fakes import FakeService, lobby
from tests.ui.terminal import on_screen

BENS = Listing("Ben's table", "chicken", "Ben", "10.0.0.7:4000", 3, 20, None)
CYS = Listing("Cy's table", "a newer game", "Cy", "10.0.0.8:4000", 2, 2, "Cy must upgrade")


async def test_a_name_is_asked_for_until_it_will_do():
    service = FakeService(name=None)
    async with on_screen(service) as terminal:
        await terminal.shows("call you")
        await terminal.press(" ", "enter", "Zoë", "enter")
        await terminal.shows("Tables nearby", "lanfox doctor")
    assert service.name == "Zoë"


async def test_enter_joins_the_open_table_nearby():
    service = FakeService()
    async with on_screen(service) as terminal:
        service.listings.put_nowait([CYS, BENS])
        await terminal.shows("3 of 20 players", "Cy must upgrade")
        await terminal.press("enter")
        await terminal.shows("Getting to the table")
        assert service.entered == [("join", BENS)]
        await terminal.press("escape")
        await terminal.shows("Tables nearby")
        assert not service.seated


async def test_a_table_that_turns_up_does_not_take_the_cursor():
    service = FakeService()
    async with on_screen(service) as terminal:
        await terminal.shows("Practise")
        await terminal.press("down")
        service.listings.put_nowait([BENS])
        await terminal.shows("Ben's table")
        await terminal.press("enter")
        await terminal.click("Fox & Chicken")
        await terminal.press("enter")
        await terminal.until(lambda: service.entered)
    assert service.entered == [("solo", TablePlan(GAMES["chicken"]))]


async def test_several_people_can_practise_at_one_laptop():
    service = FakeService()
    async with on_screen(service) as terminal:
        for label in ("Practise", "Outfoxed!", "Add people"):
            await terminal.click(label)
        await terminal.press("Kit, Mo Li,", "enter", "enter")
        await terminal.until(lambda: service.entered)
    assert service.entered == [("solo", TablePlan(GAMES["outfoxed"], company=("Kit", "Mo Li")))]


async def test_a_past_game_that_is_gone_is_refused_and_an_interrupted_one_resumed():
    service = FakeService()
    service.stored = [StoredGame(Path("journal"), "chicken", ("Ada", "Ben"), 1e9)]
    service.past = [StoredGame(Path("old.lanfox"), "chicken", ("Ada", "Cy"), 1e9)]
    async with on_screen(service) as terminal:
        await terminal.click("Past games")
        await terminal.click("Ada and Cy")
        await terminal.shows("old.lanfox can't be read")
        await terminal.press("escape")
        await terminal.click("Resume")
        await terminal.click("Ada and Ben")
        await terminal.until(lambda: service.entered)
    assert service.entered == [("resume", service.stored[0])]


async def test_a_table_that_has_started_can_be_watched():
    service, started = FakeService(), replace(BENS, started=True)
    async with on_screen(service) as terminal:
        service.listings.put_nowait([started])
        await terminal.shows("Ben's table")
        await terminal.click("Watch a table")
        await terminal.press("enter")
        await terminal.until(lambda: service.entered)
    assert service.entered == [("watch", started)]


async def test_from_home_a_failure_is_shown_on_the_screen():
    service = FakeService()
    service.refusal = LanfoxError("Nobody answers there.")
    async with on_screen(service) as terminal:
        await terminal.click("Type an address")
        await terminal.paste("10.0.0.9\n")
        await terminal.press("enter")
        await terminal.shows("Nobody answers there.")
    assert [(how, listing.address) for how, listing in service.entered] == [("join", "10.0.0.9")]


async def test_from_the_command_line_a_lost_table_is_raised_once_the_terminal_is_restored():
    service = FakeService()
    async with on_screen(service, service.visit) as terminal:
        await terminal.is_told(service.table, lobby())
        service.table.send(LanfoxError("The host has left."))
        with pytest.raises(LanfoxError, match="The host has left"):
            await terminal.running
    assert terminal.written.rindex("\x1b[?1049l") > terminal.written.rindex("\x1b[?1049h")
    assert terminal.written.rindex("\x1b[?1000l") > terminal.written.rindex("\x1b[?1000h")


async def test_after_a_crash_enter_resumes_rather_than_knocks_at_the_started_table():
    service = FakeService()
    service.stored = [StoredGame(Path("journal"), "chicken", ("Ada", "Ben"), 1e9)]
    async with on_screen(service) as terminal:
        service.listings.put_nowait([replace(BENS, started=True)])
        await terminal.shows("Ben's table")
        await terminal.press("enter", "enter")
        await terminal.until(lambda: service.entered)
    assert service.entered == [("resume", service.stored[0])]


async def test_no_part_of_the_menu_shows_under_a_box():
    async with on_screen(FakeService()) as terminal:
        await terminal.click("Host a table")
        await terminal.shows("Which game?")
        assert not any(line in terminal.text for line in ("Past games", "Change name", "Tables nearby"))


async def test_a_resumed_seat_is_not_asked_its_name():
    service = FakeService(name=None)
    async with on_screen(service, Visit(service.sit, needs_name=False)) as terminal:
        await terminal.shows("Getting to the table")


async def test_a_tournament_is_entered_or_resumed_from_the_same_home():
    service, listing = FakeService(), replace(BENS, table="Ben's tournament", tournament=True)
    service.stored = [StoredGame(Path("journal"), "forest", ("Ada", "Ben", "Cy"), 1e9, tournament=True)]
    async with on_screen(service) as terminal:
        service.listings.put_nowait([listing])
        await terminal.click("Join Ben's tournament")
        await terminal.shows("Getting to the tournament")
        await terminal.press("escape")
        await terminal.click("Resume")
        await terminal.click("Tournament: The Fox")
        await terminal.until(lambda: len(service.entered) == 2)
    assert service.entered == [("join", listing), ("resume", service.stored[0])]
