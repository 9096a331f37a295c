"""Which table a command means, and what happens if that isn't clear."""

import asyncio

import pytest

from lanfox.app import application
from lanfox.app.menus import unattended
from lanfox.errors import LanfoxError
from lanfox.p2p.finder import Listing
from tests.ui.fakes import FakeService
from tests.ui.plain.lines import in_plain
from tests.ui.terminal import on_screen

ADA = Listing("Ada's table", "chicken", "Ada", "10.0.0.1", 1, 20, None)
BEN = Listing("Ben's table", "forest", "Ben", "10.0.0.2", 1, 2, None)
FULL = Listing("Cy's table", "forest", "Cy", "10.0.0.3", 2, 2, "It is full.")
SAMS = [
    Listing("Sam's table (amber otter)", "chicken", "Sam", "10.0.0.4", 1, 20, None),
    Listing("Sam's table (tall fern)", "forest", "Sam", "10.0.0.5", 1, 2, None),
]


async def only_one(*nearby):
    service = FakeService()
    service.listings.put_nowait(nearby)
    visit = await unattended(service.app.find_only(service.app.join, 0.01, tournament=False))
    async with visit.open():
        return service.entered[0][1]


async def test_the_only_open_table_is_chosen_and_failing_that_one_that_can_say_why():
    assert await only_one(FULL, ADA) is ADA
    assert await only_one(FULL) is FULL


async def test_no_table_offers_doctor_and_several_are_listed():
    with pytest.raises(LanfoxError, match="lanfox doctor"):
        await only_one()
    with pytest.raises(LanfoxError, match=r"Ada's table at 10.0.0.1 or Ben's table at 10.0.0.2\.$"):
        await only_one(ADA, BEN, FULL)


async def test_a_search_ends_soon_after_the_first_answer_but_hears_a_second(monkeypatch):
    service = FakeService()
    for listings in ([], [ADA], [ADA, BEN]):
        service.listings.put_nowait(listings)
    monkeypatch.setattr(application, "ANSWERING_TIME", 0.01)
    assert await service.app.look_around(seconds=1e6) == [ADA, BEN]


@pytest.fixture
def two_sams():
    service = FakeService()
    service.find = lambda typed, tournament: asyncio.sleep(0, SAMS)
    return service, service.app.find("Sam", service.app.join)


async def test_with_two_hosts_of_one_name_the_screen_asks(two_sams):
    service, start = two_sams
    async with on_screen(service, start) as terminal:
        await terminal.shows("Which one?", "amber otter")
        assert not service.entered
        await terminal.click("tall fern")
        await terminal.until(lambda: service.entered)
    assert service.entered == [("join", SAMS[1])]


async def test_with_two_hosts_of_one_name_plain_lines_ask(two_sams, monkeypatch):
    service, start = two_sams
    async with in_plain(monkeypatch, service, start=start) as lines:
        await lines.says("amber otter", "tall fern")
        lines.type("2")
        await lines.until(lambda: service.entered)
        service.table.send(None)
    assert service.entered == [("join", SAMS[1])]


async def test_with_two_hosts_of_one_name_a_script_is_told_both(two_sams):
    with pytest.raises(LanfoxError, match=r"amber otter\) at 10.0.0.4 or .*tall fern\) at 10.0.0.5"):
        await unattended(two_sams[1])
