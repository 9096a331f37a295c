import asyncio
from types import SimpleNamespace

import pytest

from lanfox.cli import nearby
from lanfox.errors import LanfoxError
from lanfox.table.ports import Listing

ADA = Listing("Ada's table", "chicken", "Ada", "10.0.0.1", 1, 20, None)
BEN = Listing("Ben's table", "forest", "Ben", "10.0.0.2", 1, 2, None)
FULL = Listing("Cy's table", "forest", "Cy", "10.0.0.3", 2, 2, "It is full.")


def test_the_only_open_table_is_chosen_and_failing_that_one_that_can_say_why():
    assert nearby.only_table([FULL, ADA]) is ADA
    assert nearby.only_table([FULL]) is FULL


def test_no_table_offers_doctor_and_several_are_listed():
    with pytest.raises(LanfoxError, match="lanfox doctor"):
        nearby.only_table([])
    with pytest.raises(LanfoxError, match=r"Ada's table \(10.0.0.1\) or Ben's table \(10.0.0.2\)\.$"):
        nearby.only_table([ADA, BEN, FULL])


async def test_a_search_ends_soon_after_the_first_answer_but_hears_a_second(monkeypatch):
    async def answers():
        for listings in ([], [ADA], [ADA, BEN]):
            yield listings
        await asyncio.Event().wait()

    monkeypatch.setattr(nearby, "SETTLING", 0.01)
    assert await nearby.search(SimpleNamespace(nearby=answers), seconds=1e6) == [ADA, BEN]
