"""Leagues of the real games."""

from functools import partial
from pathlib import Path

import pytest

from lanfox.actions import Leave
from lanfox.errors import UsageError
from lanfox.events import Result, SeatLeft, Started
from lanfox.games import GAMES
from lanfox.games.chicken.events import CardDealt
from lanfox.games.outfoxed.events import CaseClosed
from lanfox.table.transcripts import verify_file
from lanfox.tournament.events import RoundPaired, Timing
from lanfox.tournament.ports import Proposal, Resign
from lanfox.tournament.proposals import check
from lanfox.tournament.results import Outcome
from tests.simulator.world import simulated
from tests.tournament.room import NAMES, Room, share_checks
from tests.tournament.test_attacks import cut_tunnel

QUICK = {"fox-speed": "5"}


@pytest.fixture(autouse=True)
def shared(monkeypatch):
    share_checks(monkeypatch)


@simulated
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
    room["Flo"].clubhouse = partial(room["Flo"].clubhouse, paced=True)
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
    assert (checked.games, checked.history.rounds[0].outcomes[0].winners) == (leavers == 1, ())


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
        ("chicken", {"roles": "2 fox, suit"}, {}, "Fox Suit rests on honour"),
        ("chicken", {"roles": "2 fox, suit", "talk": "typed"}, {}, "Fox Suit rests on honour"),
        ("chicken", {"roles": "cub"}, {}, "Fox Cub rests on honour"),
        ("chicken", {"roles": "farmyard"}, {}, "at a table of 12"),
        ("chicken", {"roles": "3 fox"}, {}, "may have a table of 5"),
        ("outfoxed", {"first": "Ada"}, {}, "drawn by lot"),
        ("forest", {}, {"timing": Timing(clock=1)}, "--clock is a number of seconds from 10"),
    ],
)
def test_what_could_not_be_played_fairly_is_refused(game, settings, more, reason):
    with pytest.raises(UsageError, match=reason):
        check(Proposal(GAMES[game], settings, **more))


def test_roles_that_a_proof_enforces_are_allowed():
    check(Proposal(GAMES["chicken"], {"roles": "cub, hen", "talk": "typed"}))
    check(Proposal(GAMES["chicken"], {"roles": "farmyard"}, table_size=11))
