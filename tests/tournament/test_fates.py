"""Each way of losing a game without playing it out is told as what it was."""

import asyncio

import pytest

from lanfox.actions import Leave, Say
from lanfox.events import Prompt, Result, SeatLeft
from lanfox.games.chicken.events import CardDealt
from lanfox.table.events import Notice
from lanfox.tasks import now
from lanfox.tournament.events import Holdup, Holdups, Ready, Resign, Timing
from lanfox.tournament.past import read_recorded_game
from lanfox.tournament.scoring.export import as_csv
from tests.simulator.world import run, simulated
from tests.tournament.room import NAMES, TIMING, Room
from tests.tournament.test_attacks import play
from tests.tournament.test_forfeits import in_the_break

pytestmark = pytest.mark.usefixtures("duel")


def departures(events):
    return [(event.seat, event.reason) for event in events if isinstance(event, SeatLeft)]


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_a_loss_on_time_is_told_live_in_the_standings_and_in_a_replay(tmp_path, format):
    async def story(world):
        room = await Room(world, 2, people=["Ben"], format=format).start()
        await room["Ben"].face.sees(Prompt)
        room["Ben"].face.act(Say("Let me think."))
        await room.finish()
        return room

    room = run(story, tmp_path)
    ben, replayed = room.standings["Ben"], asyncio.run(read_recorded_game(room.record, 1, "Ben", None))
    assert departures(room["Ada"].face.events) == departures(replayed.events) == [("Ben", "out of time")]
    assert (room.fates("Ben"), ben.status) == (["out of time"], "in" if format == "swiss" else "knocked out")
    assert ben.tie_breaks[2].value == -29 and b"out of time at table 1" in as_csv([ben])


@pytest.mark.parametrize(("game", "format"), [("forest", "swiss"), ("forest", "knockout"), ("chicken", None)])
@simulated
async def test_a_withdrawal_in_the_break_is_no_no_show(world, game, format):
    room, leaver, *_ = await in_the_break(world, 5, game=game, format=format, rounds=None, no_shows=1)
    leaver.face.act(Leave())
    play(room.but(leaver.name))
    await room.finish(room.but(leaver.name))
    assert (room.fates(leaver.name)[0], room.standings[leaver.name].status) == ("withdrew", "withdrawn")


@pytest.mark.parametrize("clock", [60, 30], ids=["the time to sit down", "a shorter clock"])
@simulated
async def test_someone_who_walks_off_with_the_lid_open_is_warned_and_then_a_no_show(world, clock):
    room = await Room(world, 2, people=["Ben"], rounds=3, timing=Timing(clock, 24, 40, 0)).start()
    face, allowed = room["Ben"].face, min(clock, 40)
    await face.sees(Prompt)
    began = now()
    await face.sees(Notice, lambda notice: "Are you there?" in notice.text)
    assert now() - began == pytest.approx(allowed / 2, abs=1)
    await face.sees(Result)
    assert now() - began == pytest.approx(allowed, abs=1)
    await room.finish()
    assert departures(room["Ada"].face.events) == [("Ben", "absent")] * 2
    assert (room.fates("Ben"), room.standings["Ben"].status) == (["no-show"] * 2, "dropped")


@pytest.mark.parametrize("sign", [Ready(), Say("Here."), "a resume"])
@simulated
async def test_any_action_since_the_pairing_shows_that_a_slow_player_is_there(world, sign):
    room = Room(world, 2, people=["Ben"], timing=Timing(600, 24, 40, 15))
    ben = (await room.start_paced())["Ben"]
    if sign == "a resume":
        await ben.face.sees(Prompt)
        await ben.lose_power()
        room.resume(ben)
    else:
        ben.face.act(sign)
    await asyncio.sleep(100)
    play([ben])
    await room.finish()
    assert room.fates("Ben") in (["won"], ["lost"])


@simulated
async def test_an_action_in_one_round_says_nothing_of_the_next(world):
    room = await Room(world, 2, people=["Ben"], rounds=2).start()
    room["Ben"].face.answer_with(lambda prompt: "1" if room["Ben"].replica.ledger.round == 1 else None)
    await room["Ben"].face.sees(Result)
    await room["Ben"].face.sees(Result)
    room["Ben"].face.act(Leave())  # back at last, and going home: that changes nothing
    await room.finish([room["Ada"]])
    assert room.fates("Ben")[1] == "no-show"


@simulated
async def test_prompts_left_to_their_timers_make_a_no_show_too(world):
    room = await Room(world, 6, "chicken", people=["Flo"], rounds=1, timing=Timing(60, 24, 10, 0)).start()
    await room["Flo"].face.sees(CardDealt)
    await room.finish()
    assert room.fates("Flo") == ["no-show"]


@simulated
async def test_the_room_is_told_what_holds_a_table_up(world):
    room = Room(world, 6, people=NAMES[:6], rounds=1, timing=Timing(600, 24, 600, 600))
    await room.start_paced()
    first, second = room["Ada"].replica.ledger.pairing.tables[0]
    spectator = room.but(first, second)[0]

    async def held_up_by():
        await asyncio.sleep(3)
        return spectator.face.all(Holdups)[-1].tables

    for laptop in room.but(second):
        laptop.face.act(Ready())
    assert await held_up_by() == (Holdup(1, "seating", (second,)),)
    room[second].face.act(Ready())
    assert await held_up_by() == ()
    await room[first].lose_power()
    await asyncio.sleep(TIMING.reconnect / 2)
    assert await held_up_by() == (Holdup(1, "silence", (first,)),)
    room[second].face.act(Resign())
    assert await held_up_by() == (Holdup(1, "forfeit", (second,)),)
