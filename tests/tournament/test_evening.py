"""Whole tournaments on the simulator, among honest nodes."""

import asyncio

import pytest

from lanfox.actions import Leave, Say
from lanfox.events import Error, Prompt, Result, Said, Started
from lanfox.table.events import Notice
from lanfox.table.timing import now
from lanfox.tournament.events import (
    MatchClocks,
    Pending,
    RoundPaired,
    Scoreboard,
    Timing,
    TournamentResult,
    TournamentStarted,
)
from lanfox.tournament.ports import Ready, Resign
from lanfox.tournament.record import verify_record
from tests.simulator.world import simulated
from tests.tournament.room import TIMING, Room, bids, until

pytestmark = pytest.mark.usefixtures("duel")


@pytest.mark.parametrize(
    ("format", "size", "rounds", "games"),
    [("swiss", 5, 3, 6), ("round-robin", 4, 3, 6), ("knockout", 5, 3, 4), ("swiss", 2, 1, 1)],
)
@simulated
async def test_each_format_runs_to_one_record(world, format, size, rounds, games):
    room = await Room(world, size, format=format).start()
    checked = await room.finish()
    assert (len(checked.history.rounds), checked.games) == (rounds, games)
    assert all(entry.auto for entry in checked.entries)
    for laptop in room.laptops:
        assert laptop.face.all(Scoreboard)[-1].history == checked.history
        assert [event.round for event in laptop.face.all(RoundPaired)] == [*range(1, rounds + 1)]
        assert room.clubhouse(laptop).interrupted() == []
        assert [stored.seats for stored in room.clubhouse(laptop).records()] == [
            tuple(e.name for e in checked.entries)
        ]
