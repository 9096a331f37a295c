"""A win by forfeit needs its winner to be there."""

import asyncio

import pytest

from lanfox.actions import Leave
from lanfox.events import Result
from lanfox.tasks import now
from lanfox.tournament.events import Timing
from tests.simulator.world import simulated
from tests.tournament.room import NAMES, TIMING, Room
from tests.tournament.test_attacks import cut_tunnel, first_round, outcome_at_table_1, play

pytestmark = pytest.mark.usefixtures("duel")

WITH_A_BREAK = Timing(60, 24, 40, 15)


async def in_the_break(world, size=6, **proposed):
    """As `first_round`, but nobody has sat down."""
    room = Room(world, size, people=NAMES[:size], **{"rounds": 1, "timing": WITH_A_BREAK} | proposed)
    await room.start_paced()
    return room, *(room[name] for name in room["Ada"].replica.ledger.pairing.tables[0])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("gap", [0, 1, 3, 5, 10, 17, 23, 32, 45])
@simulated
@pytest.mark.slow
async def test_of_two_who_vanish_the_later_wins_only_if_it_outstayed_the_others_time(world, gap, order):
    room, *pair = await first_round(world)
    first, second = pair[::order]
    await first.lose_power()
    await asyncio.sleep(gap)
    await second.lose_power()
    play(room.but(first.name, second.name))
    assert (await outcome_at_table_1(room, *pair)).winners == (second.name,) * (gap > TIMING.reconnect)


@pytest.mark.parametrize("gap", [0, 3, 20])
@simulated
async def test_whoever_withdraws_while_the_other_is_silent_does_not_win(world, gap):
    room, silent, leaver = await first_round(world)
    await silent.lose_power()
    await asyncio.sleep(gap)
    leaver.face.act(Leave())
    play(room.but(silent.name, leaver.name))
    assert (await outcome_at_table_1(room, silent, leaver)).winners == ()


@pytest.mark.parametrize("gap", [0, 20, 35, 50, 60])
@simulated
async def test_a_no_show_gives_no_win_to_someone_who_has_gone_too(world, gap):
    room, absent, other = await in_the_break(world)
    await absent.lose_power()
    await asyncio.sleep(gap)
    await other.lose_power()
    play(room.but(absent.name, other.name))
    assert (await outcome_at_table_1(room, absent, other)).winners == (other.name,) * (gap > 15 + 40)


@simulated
async def test_a_withdrawal_gives_no_win_to_a_laptop_that_is_off(world):
    room, off, leaver = await in_the_break(world)
    await off.lose_power()
    leaver.face.act(Leave())
    play(room.but(off.name, leaver.name))
    assert (await outcome_at_table_1(room, off, leaver)).winners == ()


@simulated
async def test_a_winner_who_is_there_waits_for_no_slow_sign_of_life(world):
    _, winner, leaver = await first_round(world, timing=Timing(600, 3600, 600, 0))
    cut_tunnel(leaver)
    leaver.face.act(Leave())
    began = now()
    assert (await winner.face.sees(Result)).winners == (winner.name,) and now() - began < 15


@simulated
async def test_at_a_league_table_that_never_began_only_those_who_are_still_there_win(world):
    room, *seats = await in_the_break(world, 6, game="chicken")
    await asyncio.sleep(0.5)
    await seats[0].lose_power()
    for laptop in seats[1:4]:
        laptop.face.act(Leave())
    outcome = await outcome_at_table_1(room, *seats[:4])
    assert outcome.winners == (seats[4].name, seats[5].name)


@pytest.mark.parametrize("start", [in_the_break, first_round])
@pytest.mark.parametrize("gap", [0, 0.5, 3, 12])
@simulated
async def test_the_one_who_stays_has_the_title_alone(world, start, gap):
    """Three of four withdraw as round 1 begins, the two of one table first."""
    room, *pair = await start(world, 4, rounds=2)
    third, stayer = room.but(*(laptop.name for laptop in pair))
    for laptop in (*pair, third):
        laptop.face.act(Leave())
        await asyncio.sleep(gap)
    await room.finish([stayer])
    assert [name for name, row in room.standings.items() if row.rank == 1] == [stayer.name]
