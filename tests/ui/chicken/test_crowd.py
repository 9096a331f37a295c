"""What a crowd of bots does all at once is summed up. What a person does is not."""

import re

from msgspec.structs import replace

from lanfox.events import Pointed, Said
from lanfox.games.chicken.bots.voice import CHANT
from lanfox.table.events import CaughtUp
from tests.ui.chicken.farmyard import TEN, day, deal
from tests.ui.fakes import FakeService
from tests.ui.plain.lines import in_plain
from tests.ui.stage.audience import on_stage
from tests.ui.terminal import seated

STARTED, *DEAL = deal()
CHANTS = [Said(seat, CHANT) for seat in TEN[1:]]
TOLD = [replace(STARTED, bots=TEN[2:]), *DEAL, day()[0], *CHANTS]


def is_folded(text):
    return text.count("All the bots say") == 1 and text.count(CHANT) == 2


async def test_on_the_screen():
    async with seated(*TOLD) as (terminal, _):
        assert is_folded(terminal.text) and f"Ben: {CHANT}" in terminal.text


async def test_in_plain_lines_once_a_day(monkeypatch):
    async with in_plain(
        monkeypatch, FakeService(), *TOLD, day(number=2)[0], *CHANTS, Said("Jo", "Done")
    ) as lines:
        await lines.says("Jo says: Done")
    assert all(map(is_folded, lines.getvalue().split("Day 2.")))


async def test_on_the_stage():
    watched = [replace(TOLD[0], you=()), CaughtUp(), DEAL[0], day()[0], *CHANTS]
    async with on_stage(*watched) as (terminal, _):
        await terminal.shows("All the bots say")
        assert f"Jo: {CHANT}" not in terminal.text


async def test_plain_lines_sum_up_a_crowds_pointers_but_for_those_at_you(monkeypatch):
    pointers = [*(Pointed(seat, "Jo") for seat in TEN[1:8]), Pointed("Jo", "Ada")]
    async with in_plain(monkeypatch, FakeService(), *TOLD, *pointers) as lines:
        await lines.says("Jo points at Ada")
    told = re.findall(r"(\w+) points? at Jo", lines.getvalue())
    assert told == ["Ben", "2", "5"]
