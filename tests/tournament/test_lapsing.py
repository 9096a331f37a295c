"""A time-out that hasn't carried lapses once its entrant is back."""

import asyncio
from functools import partial
from itertools import chain, permutations

import pytest

from lanfox.actions import Choose
from lanfox.events import Prompt, Result
from lanfox.tasks import now
from lanfox.tournament.consensus.facts import MAX_LAPSES, Back, Timeout, Withdrawal
from lanfox.tournament.events import Timing
from tests.simulator.world import run, simulated
from tests.tournament.room import TIMING, until
from tests.tournament.test_agreement import fact, in_round_1
from tests.tournament.test_attacks import cut_tunnel, first_round, outcome_at_table_1, play
from tests.tournament.test_forfeits import in_the_break

pytestmark = pytest.mark.usefixtures("duel")


def accuse(laptops, accused, term=0):
    for laptop in laptops:
        laptop.replica.sign_anyway(Timeout(accused.replica.me, False, term))


@pytest.mark.parametrize("witness_stays", [True, False])
@simulated
async def test_a_minority_cannot_complete_a_time_out_after_the_player_is_back(world, witness_stays):
    """Two honest witnesses, whose clocks are ahead, sign just before the player returns."""
    room, player, cheat = await first_round(world, 8, timing=Timing(600, 24, 600, 0))
    *hasty, friend, another = room.but(player.name, cheat.name)[:4]
    await player.lose_power()
    await asyncio.sleep(20)
    accuse(hasty, player)
    await asyncio.sleep(2.5)  # until every witness has looked at them
    gone = [] if witness_stays else hasty[:1]
    for laptop in gone:
        await laptop.lose_power()
    prompt = await room.resume(player).sees(Prompt)
    await asyncio.sleep(6)
    accuse([cheat, friend, another], player)
    await asyncio.sleep(2)
    assert cheat.replica.decisions[0] is None
    for laptop in gone:
        room.resume(laptop)
    player.face.act(Choose(prompt.id, "2"))
    play(room.laptops)
    assert (await outcome_at_table_1(room)).winners == (player.name,)


@simulated
async def test_a_player_who_goes_again_is_timed_out_in_the_next_term(world):
    room, player, rival = await first_round(world)
    accuse([rival], player)
    await until(lambda: all(laptop.replica.facts.term(player.replica.me) == 1 for laptop in room.laptops))
    await player.lose_power()
    play(room.but(player.name))
    assert (await outcome_at_table_1(room, player)).forfeits == (player.name,)


@simulated
async def test_a_forfeit_that_has_carried_stands_when_the_player_is_back(world):
    room, player, rival = await first_round(world)
    await player.lose_power()
    await rival.face.sees(Result)
    room.resume(player)
    await asyncio.sleep(TIMING.reconnect)
    assert {laptop.replica.decisions[0].winners for laptop in room.laptops} == {(rival.name,)}
    assert not rival.replica.facts.backs


@simulated
async def test_a_no_show_lapses_when_the_player_sits_down_and_not_before(world):
    _, player, rival = await in_the_break(world)
    rival.replica.declare(Timeout(player.replica.me, True))
    await asyncio.sleep(10)
    assert not rival.replica.facts.backs
    await asyncio.sleep(10)
    assert rival.replica.facts.term(player.replica.me) == 1


@simulated
async def test_a_time_out_for_stalling_lapses_when_the_step_is_answered_and_not_before(world):
    room, player, rival = await first_round(world)
    prompt = await player.face.sees(Prompt)
    await asyncio.sleep(0.6 * TIMING.clock)  # so that it is summoned
    accuse([rival], player)
    await asyncio.sleep(10)
    assert not rival.replica.facts.backs
    player.face.act(Choose(prompt.id, "2"))
    await asyncio.sleep(5)
    assert {laptop.replica.facts.term(player.replica.me) for laptop in room.laptops} == {1}


async def stall(world, lapses):
    """How long a staller lasts, who moves once. Its friend's time-outs open a new term each."""
    room, cheat, victim = await first_round(world)
    friend, began, facts = room.but(cheat.name, victim.name)[0], now(), victim.replica.facts
    play(room.but(cheat.name))
    prompt = await cheat.face.sees(Prompt)
    for term in range(lapses):
        accuse([friend], cheat, term)
    await asyncio.sleep(0.8 * TIMING.clock)
    cheat.face.act(Choose(prompt.id, "2"))
    await cheat.face.sees(Prompt)
    cut_tunnel(cheat)
    cheat.replica.alter = lambda claim: claim if isinstance(claim, Back) else None
    assert (await victim.face.sees(Result)).winners == (victim.name,)
    assert facts.term(cheat.replica.me) == lapses
    return now() - began


def test_a_staller_gains_no_time_by_having_its_time_outs_lapse(tmp_path):
    plain, lapsing = (run(partial(stall, lapses=n), tmp_path / str(n)) for n in (0, MAX_LAPSES))
    assert lapsing < plain + 2


@simulated
async def test_one_accuser_cannot_use_up_the_terms(world):
    room, player, cheat = await first_round(world, timing=Timing(600, 24, 600, 0))
    for term in range(2 * MAX_LAPSES):
        accuse([cheat], player, term)
    await asyncio.sleep(60)
    assert player.replica.facts.term(player.replica.me) == MAX_LAPSES
    accuse(room.but(player.name, cheat.name)[:1], player, MAX_LAPSES)
    await until(lambda: player.replica.facts.term(player.replica.me) == MAX_LAPSES + 1)


def heard(claims):
    """The forfeits at one of five voters, whose entrant 4 is accused."""
    cabal, replica = in_round_1(5)
    for author, claim in claims:
        replica.hear(fact(cabal, author, claim, 1))
    return replica.facts.forfeits()


def test_the_order_of_the_facts_changes_nothing():
    void = [(author, Timeout(4, False)) for author in (1, 2, 3)]
    back = [(author, Back(4, 0)) for author in (0, 1, 4)]
    anew = [(author, Timeout(4, True, 1)) for author in (0, 1, 2)]
    for groups in permutations([void[:2], void[2:], back, anew]):
        assert heard(chain(*groups)) == ({4}, set())
    assert heard(void + back) == heard(anew) == (set(), set())


def test_witnesses_who_go_home_leave_no_minority_to_void_their_forfeit():
    carried = [(author, Timeout(4, False)) for author in (1, 2, 3)]
    going = [(author, Withdrawal()) for author in (1, 2, 3)]
    assert heard([*carried, (0, Back(4, 0)), (4, Back(4, 0)), *going]) == (set(), {4})
