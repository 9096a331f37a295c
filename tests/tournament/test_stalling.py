"""A player who is losing tries to take its opponent down with it."""

import asyncio
from dataclasses import replace

import pytest

from lanfox import wire
from lanfox.actions import Choose
from lanfox.events import Prompt, Result
from lanfox.games import GAMES
from lanfox.log.notary import sign
from lanfox.log.records import DropVote
from lanfox.sealed.turns import Turn
from lanfox.table.frames import ItemFrame
from lanfox.tournament.consensus.facts import Exhibit, Timeout, Withdrawal
from lanfox.tournament.events import Timing
from lanfox.tournament.live.frames import Tunnelled
from lanfox.tournament.scoring.results import Outcome
from tests.simulator.world import simulated
from tests.tournament.room import BID, DUEL, Room, bidding
from tests.tournament.test_attacks import cut_tunnel, first_round, outcome_at_table_1, play

pytestmark = pytest.mark.usefixtures("duel")

BRISK = Timing(clock=10, reconnect=12, no_show=10, pause=0)
FLOOD = 16 * 1024  # bytes: a lower limit for exhibits, which is sooner reached


def send(cheat, target, frame):
    (link,) = [link for link in cheat.station.links if link.key == target.signer.key]
    link.send(wire.encode(frame))


def signed(laptop, claim, round=1):
    return wire.encode(laptop.replica.ledger.sign(laptop.signer, laptop.replica.me, round, claim))


def session_of(laptop):
    return laptop.face.table._rounds._match.session


def hush(cheat):
    """Its honest code neither resigns nor answers any more."""
    cheat.replica.alter = lambda claim: None if isinstance(claim, Timeout | Exhibit) else claim
    cut_tunnel(cheat)


@simulated
async def test_a_long_break_is_no_part_of_a_games_time(world):
    room = Room(world, 2, people=["Ben"], timing=Timing(10, 6, 10, 100))
    room["Ben"].tables.paced = True
    face = (await room.start())["Ben"].face
    prompt = await face.sees(Prompt)
    await asyncio.sleep(2)
    face.act(Choose(prompt.id, "1"))
    play([room["Ben"]])
    assert (await room.finish()).games == 1


@pytest.mark.parametrize("seconds", [8, 13], ids=["too briefly for a summons", "too briefly for a time-out"])
@simulated
async def test_dawdling_over_every_step_forfeits_only_the_dawdler(world, monkeypatch, seconds):
    async def laborious(dealer):
        await dealer.ask({dealer.seats[0]: BID})
        for _ in range(30):
            await dealer.stand(Turn("chore", dealer.seats[1:], lambda voice: b"", lambda speech: None, ""))
        return await bidding(dealer)

    async def dawdle(job):
        turn = job()
        if getattr(turn, "outputs", None) and turn.awaited and turn.awaited.doing == "chore":
            await asyncio.sleep(seconds)
        return turn

    monkeypatch.setitem(GAMES, "forest", replace(DUEL, script=lambda settings, seats: laborious))
    room, victim, cheat = await first_round(world, 4, timing=BRISK)
    session_of(cheat).runner._work = dawdle
    play(room.laptops)
    assert await outcome_at_table_1(room, cheat) == Outcome((victim.name,), forfeits=(cheat.name,))


@simulated
async def test_two_who_never_move_and_never_complain_both_forfeit(world):
    room, *pair = await first_round(world, 6, timing=BRISK)
    for laptop in pair:
        hush(laptop)
        session_of(laptop).runner.order = lambda call: None
    play(room.but(*(laptop.name for laptop in pair)))
    assert await outcome_at_table_1(room, *pair) == Outcome((), forfeits=tuple(each.name for each in pair))


@simulated
async def test_a_flood_cannot_keep_a_move_from_the_opponent_alone(world, monkeypatch):
    """The witnesses get the move, so no summons holds. The opponent gets a flood first, and refuses it."""
    monkeypatch.setattr("lanfox.tournament.consensus.round_facts.MAX_EXHIBITED", FLOOD)
    room, cheat, victim = await first_round(world, 4, timing=BRISK)
    witnesses = room.but(cheat.name, victim.name)
    await asyncio.sleep(1)
    hush(cheat)
    run = session_of(cheat).runner._node._run
    items = (*map(wire.encode, run.chain.entries), wire.encode(sign(cheat.signer, run.write(0, "0"))))
    victim.replica.hear(signed(cheat, Exhibit((bytes(FLOOD),), None)))
    for witness in witnesses:
        witness.replica.hear(signed(cheat, Exhibit(items, None)))
    await asyncio.sleep(1)
    shown = [[fact.author for fact in each.replica.facts.exhibits[0]] for each in (victim, *witnesses)]
    assert [authors.count(cheat.replica.me) for authors in shown] == [1, 2, 2]
    assert await outcome_at_table_1(room, cheat) == Outcome((victim.name,), forfeits=(cheat.name,))


@simulated
async def test_a_player_cannot_be_made_to_flood_the_witnesses_with_its_opponents_votes(world, monkeypatch):
    monkeypatch.setattr("lanfox.tournament.consensus.round_facts.MAX_EXHIBITED", FLOOD)
    room, victim, cheat = await first_round(world, 4)
    await asyncio.sleep(1)
    chain = session_of(cheat).runner._node._run.chain
    cheat.replica.sign_anyway(Exhibit((*map(wire.encode, chain.entries),), len(chain.entries)))
    await asyncio.sleep(1)
    for against in range(20):
        vote = sign(cheat.signer, DropVote(chain.game, 1, chain.tip.standing.head, against))
        send(cheat, victim, Tunnelled(wire.encode(ItemFrame(session_of(cheat).game_id, wire.encode(vote)))))
        await asyncio.sleep(0.6)
    assert len(session_of(victim).runner._node._keeper.departures._votes[1]) == 20
    cut_tunnel(victim)
    play([victim], 2), play(room.but(victim.name))
    assert await outcome_at_table_1(room) == Outcome((victim.name,), (4, 2))


@simulated
async def test_a_forfeit_that_comes_undone_finds_the_winner_at_the_table_again(world):
    """A witness who withdraws makes three a majority, and then takes that back by withdrawing twice."""
    room, winner, cheat = await first_round(world, 6)
    friend, *others = room.but(winner.name, cheat.name)
    play([winner], 2)
    await cheat.face.sees(Prompt)
    for laptop in (winner, friend, others[0]):
        laptop.replica.sign_anyway(Timeout(cheat.replica.me, False))
    for round in (1, 0):
        winner.replica.hear(signed(others[1], Withdrawal(), round))
        await asyncio.sleep(2)
    assert (await winner.face.sees(Result)).verdict == "forfeit" and not winner.replica.decisions[0]
    play(room.but(winner.name))
    assert await outcome_at_table_1(room, others[1]) == Outcome((winner.name,), (4, 2))
