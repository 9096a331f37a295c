"""Leagues of the real games."""

import asyncio
from pathlib import Path

import pytest

from lanfox.actions import Leave
from lanfox.errors import UsageError
from lanfox.events import Prompt, Result, SeatLeft, Started
from lanfox.games import GAMES
from lanfox.games.chicken.events import CardDealt, LeaversShown
from lanfox.games.outfoxed.events import CaseClosed
from lanfox.table.transcripts import verify_file
from lanfox.tournament.consensus.facts import Back
from lanfox.tournament.consensus.proposals import Proposal, check_proposal
from lanfox.tournament.events import Resign, RoundPaired, Timing
from lanfox.tournament.scoring.results import Outcome
from tests.simulator.world import simulated
from tests.tournament.room import NAMES, Room, share_checks, until
from tests.tournament.test_attacks import cut_tunnel

QUICK = {"fox-speed": "5"}


@pytest.fixture(autouse=True)
def shared(monkeypatch):
    share_checks(monkeypatch)


@simulated
@pytest.mark.slow
async def test_fox_and_chicken_at_two_tables_remixed_each_round(world):
    room = await Room(world, 10, "chicken", rounds=2, table_size=5).start()
    first, second = (await room.finish()).history.rounds
    assert [len(table) for table in first.pairing.tables + second.pairing.tables] == [5] * 4
    assert {*map(frozenset, first.pairing.tables)} != {*map(frozenset, second.pairing.tables)}
    for laptop in room.laptops:
        results = laptop.face.all(Result)
        assert len(results) == 2
        assert room.standings[laptop.name].score == sum(laptop.name in result.winners for result in results)
    assert verify_file(Path(results[0].transcript)).digest.hex() == results[0].digest


@simulated
async def test_outfoxed_in_fixed_teams(world):
    room = await Room(world, 4, "outfoxed", rounds=2, table_size=2, settings=QUICK).start()
    first, second = (await room.finish()).history.rounds
    assert first.pairing == second.pairing and len(first.pairing.tables) == 2
    for laptop in room.laptops:
        solved = [case for case in laptop.face.all(CaseClosed) if case.verdict == "solved"]
        row = room.standings[laptop.name]
        assert (row.score, row.tie_breaks[0].value) == (len(solved), sum(case.steps_left for case in solved))


@simulated
async def test_a_no_show_does_not_stop_its_table(world):
    room = Room(world, 6, "chicken", rounds=1, people=["Flo"], timing=Timing(60, 24, 40, 15))
    room["Flo"].tables.paced = True
    await (await room.start())["Flo"].face.sees(RoundPaired)
    await room["Flo"].lose_power()
    checked = await room.finish(room.but("Flo"))
    assert room["Ada"].face.all(SeatLeft)[0].seat == "Flo"
    assert room["Ada"].face.all(Result)[0].verdict in ("foxes", "chickens")
    assert (checked.games, room.fates("Flo")) == (1, ["no-show"])


@simulated
async def test_the_witnesses_close_a_table_that_has_lost_its_majority(world):
    room = await Room(world, 5, "outfoxed", rounds=1, people=NAMES[:5]).start()
    three, two = (await room["Ada"].face.sees(RoundPaired)).pairing.tables
    for laptop in room.laptops:
        await laptop.face.sees(Started)
    for name in three[:2]:
        await room[name].lose_power()
    for name in two:
        room[name].face.act(Resign())
    (played,) = (await room.finish(room.but(*three[:2]))).history.rounds
    assert played.outcomes == (Outcome((), forfeits=three[:2]), Outcome((), forfeits=two))


@pytest.mark.parametrize(("size", "leavers"), [(6, 3), (5, 1)], ids=["half go silent", "too few are left"])
@simulated
async def test_nobody_wins_at_a_table_that_is_given_up_after_the_deal(world, size, leavers):
    room = await Room(world, size, "chicken", rounds=1, people=NAMES[:size], table_size=size).start()
    for laptop in room.laptops:
        await laptop.face.sees(CardDealt)
    for laptop in room.laptops[:leavers]:
        cut_tunnel(laptop, when=lambda frame: leavers > 1)
        laptop.face.act(Leave())
    checked = await room.finish(room.laptops[leavers:])
    assert (checked.games, checked.history.rounds[0].outcomes[0].winners) == (1, ())


async def at_the_first_day(world, size=6, **more):
    """The room, and its laptops with the Fox's last. Nobody has been eaten."""
    room = await Room(world, size, "chicken", rounds=1, people=NAMES[:size], table_size=size, **more).start()
    for laptop in room.laptops:
        laptop.face.answer_with(lambda prompt: None if prompt.kind == "day" else prompt.default)
    teams = {laptop: (await laptop.face.sees(CardDealt)).role.team for laptop in room.laptops}
    for laptop in room.laptops:
        await laptop.face.sees(Prompt, lambda prompt: prompt.kind == "day")
    return room, sorted(teams, key=teams.get)


@pytest.mark.parametrize("stalling", [False, True], ids=["their tunnels are cut", "they sign nothing"])
@simulated
@pytest.mark.slow
async def test_half_of_a_table_cannot_keep_the_point_from_the_other_team(world, stalling):
    """Four Chickens of five give up, and the Fox eats the last."""
    room, (*forfeiters, last, fox) = await at_the_first_day(world)
    for laptop in forfeiters:
        if stalling:
            laptop.face.table._rounds._match.session.relay.send = lambda item: None
            laptop.face.table._rounds._match.session.runner._node.catch_up = lambda position: []
        else:
            cut_tunnel(laptop)
            laptop.face.act(Leave())
    for laptop in (last, fox):
        laptop.face.answer_with(lambda prompt: last.name if prompt.kind == "night" else prompt.default)
    checked = await room.finish([last, fox])
    (outcome,) = checked.history.rounds[0].outcomes
    assert (outcome.winners, set(outcome.forfeits)) == ((fox.name,), {laptop.name for laptop in forfeiters})
    assert fox.face.all(Result)[0].verdict == "foxes"


@simulated
async def test_a_game_that_went_on_after_an_expulsion_survives_a_restart(world):
    room, (*forfeiters, ada, ben, fox) = await at_the_first_day(world)
    for laptop in forfeiters:
        cut_tunnel(laptop)
        laptop.face.act(Leave())
    await fox.face.sees(LeaversShown)
    await fox.lose_power()
    await room.resume(fox).sees(LeaversShown)
    for laptop in (ada, ben, fox):
        laptop.face.answer_with(lambda prompt: fox.name if prompt.kind == "vote" else prompt.default)
    checked = await room.finish([ada, ben, fox])
    assert set(checked.history.rounds[0].outcomes[0].winners) == {ada.name, ben.name}


@simulated
async def test_a_seat_that_expels_the_others_on_its_own_word_reports_nothing_that_counts(world):
    _, (*chickens, fox) = await at_the_first_day(world)
    cut_tunnel(fox)
    session = fox.face.table._rounds._match.session
    session.runner.order(lambda node: node.expel(laptop.name for laptop in chickens))
    facts = chickens[0].replica.facts
    await until(lambda: facts.reports.get(fox.replica.me))
    assert [judged.decision.winners for judged in facts.judged.values()] == [(fox.name,)]
    assert chickens[0].replica.facts is facts and facts.decisions() == [None]


@pytest.mark.parametrize(("size", "leavers"), [(6, 3), (5, 1)], ids=["half stay away", "too few are left"])
@simulated
async def test_those_who_came_win_at_a_table_that_never_began(world, size, leavers):
    room = Room(world, size, "chicken", rounds=1, people=NAMES[:leavers], timing=Timing(60, 24, 40, 15))
    await room.start_paced()
    for laptop in room.laptops[:leavers]:
        laptop.face.act(Leave())
    checked = await room.finish(room.laptops[leavers:])
    assert checked.games == (leavers == 1)
    assert set(checked.history.rounds[0].outcomes[0].winners) == set(NAMES[leavers:size])


@pytest.mark.parametrize(
    ("game", "settings", "more", "reason"),
    [
        ("chicken", {"roles": "2 fox, suit"}, {}, "Fox Suit needs players to trust"),
        ("chicken", {"roles": "2 fox, suit", "talk": "typed"}, {}, "Fox Suit needs players to trust"),
        ("chicken", {"roles": "cub"}, {}, "Fox Cub needs players to trust"),
        ("chicken", {"roles": "farmyard"}, {}, "at a table of 12"),
        ("chicken", {"roles": "3 fox"}, {}, "may have a table of 5"),
        ("outfoxed", {"first": "Ada"}, {}, "picked at random"),
        ("forest", {}, {"timing": Timing(clock=1)}, "--clock is a number of seconds from 10"),
    ],
)
def test_what_could_not_be_played_fairly_is_refused(game, settings, more, reason):
    with pytest.raises(UsageError, match=reason):
        check_proposal(Proposal(GAMES[game], settings, **more))


def test_roles_that_a_proof_enforces_are_allowed():
    check_proposal(Proposal(GAMES["chicken"], {"roles": "cub, hen", "talk": "typed"}))
    check_proposal(Proposal(GAMES["chicken"], {"roles": "farmyard"}, table_size=11))


@simulated
async def test_those_who_hide_that_they_are_ready_are_not_timed_out_with_a_staller(world):
    timing = Timing(10, 24, 40, 0)
    room = Room(world, 6, "chicken", rounds=1, people=NAMES[:6], settings={"night": "0"}, timing=timing)
    staller, *ready = (await room.start()).laptops
    staller.face.answer_with(lambda prompt: prompt.default if prompt.kind == "meeting" else None)
    for laptop in ready:
        laptop.face.answer_with(
            lambda prompt: prompt.default if prompt.kind in ("meeting", "night") else None
        )
    await staller.face.sees(Prompt, lambda prompt: prompt.kind == "night")
    await asyncio.sleep(8 * timing.clock)
    assert not ready[0].replica.facts.accused and not ready[0].face.all(Result)


@simulated
@pytest.mark.slow
async def test_a_game_that_has_acted_on_an_expulsion_counts_though_that_lapses(world):
    room, (*forfeiters, ada, ben, fox) = await at_the_first_day(world)
    facts = fox.replica.facts
    for laptop in forfeiters:
        laptop.face.table._rounds._match.session.relay.send = lambda item: None
        laptop.face.table._rounds._match.session.runner._node.catch_up = lambda position: []
    for laptop in (ada, ben, fox):
        laptop.face.answer_with(lambda prompt: None if prompt.kind == "vote" else prompt.default)
    await fox.face.sees(LeaversShown)
    for witness in room.laptops:
        for laptop in forfeiters:
            witness.replica.declare(Back(laptop.replica.me, 0))
    await until(lambda: not facts.expulsions())
    for laptop in (ada, ben, fox):
        laptop.face.answer_with(lambda prompt: fox.name if prompt.kind == "vote" else prompt.default)
    checked = await room.finish([ada, ben, fox])
    assert set(checked.history.rounds[0].outcomes[0].winners) == {ada.name, ben.name}


@simulated
async def test_chickens_who_resign_to_leave_the_egg_with_the_fox_earn_it_no_point(world):
    room, laptops = await at_the_first_day(world, 5, settings={"roles": "fox, egg"})
    chickens = [laptop for laptop in laptops if laptop.face.all(CardDealt)[0].role == "chicken"]
    for laptop in chickens:
        laptop.face.act(Resign())
    checked = await room.finish()
    assert laptops[-1].face.all(Result)[0].verdict == "chickens"
    assert checked.history.rounds[0].outcomes[0].winners == ()
