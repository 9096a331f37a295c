"""Whole tournaments on the simulator, among honest nodes."""

import asyncio

import pytest

from lanfox.actions import Choose, Leave, Say
from lanfox.events import Error, Prompt, Result, Said, Started
from lanfox.table.events import Notice
from lanfox.tasks import now
from lanfox.tournament.consensus.record import verify_record
from lanfox.tournament.events import (
    MatchClocks,
    Pending,
    Ready,
    Resign,
    RoundPaired,
    Scoreboard,
    Timing,
    TournamentStarted,
)
from lanfox.tournament.scoring.results import Outcome
from tests.simulator.world import simulated
from tests.tournament.room import NAMES, TIMING, Room, bids, until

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
        assert room.service(laptop).interrupted() == []
        assert [stored.seats for stored in room.service(laptop).records()] == [
            tuple(e.name for e in checked.entries)
        ]


@simulated
async def test_it_outlives_its_host_and_a_power_cut_in_the_middle_of_a_game(world):
    room = await Room(world, 7, people=NAMES[:7], rounds=3).start()
    for laptop in room.laptops:
        laptop.face.answer_with(
            lambda prompt, laptop=laptop: "1" if laptop.replica.ledger.round == 1 else None
        )
    await room["Ada"].face.sees(RoundPaired, lambda paired: paired.round == 2)
    room["Ada"].face.act(Leave())
    await room["Ada"].face.task
    victim, rival = map(
        room.__getitem__, next(t for t in room["Ada"].replica.ledger.pairing.tables if "Ada" not in t)
    )
    for laptop in (victim, rival):
        await laptop.face.sees(RoundPaired, lambda paired: paired.round == 2)
    victim.face.act(Choose((await victim.face.sees(Prompt)).id, "2"))
    await rival.face.sees(MatchClocks, lambda clocks: clocks.running == (rival.name,))
    await victim.lose_power()
    await asyncio.sleep(TIMING.reconnect / 2)
    room.resume(victim)
    for laptop in room.but("Ada"):
        laptop.face.answer_with(bids(1))
    checked = await room.finish(room.but("Ada"))

    assert room.standings["Ada"].status == "withdrawn" and room.fates("Ada")[2] == "absent"
    assert Outcome((victim.name,), (3, 2)) in checked.history.rounds[1].outcomes
    (left,) = room.service(room["Ada"]).records()
    with left.path.open("rb") as stream:
        partial = verify_record(stream)
    assert not partial.finished and partial.history.rounds == checked.history.rounds[:1]
    assert room.service(room["Ada"]).interrupted() == []


@simulated
async def test_the_whole_room_loses_power_and_resumes(world):
    room = await Room(world, 4).start()
    await room["Ada"].face.sees(Result)
    for laptop in room.laptops:
        await laptop.lose_power()
    await asyncio.sleep(10 * TIMING.no_show)
    for laptop in room.laptops:
        room.resume(laptop)
        await asyncio.sleep(3)
    assert (await room.finish()).games == 4


@pytest.mark.slow
@simulated
async def test_neither_half_of_a_split_room_forfeits_the_other(world):
    room = await Room(world, 6, people=NAMES[:6], rounds=1, timing=Timing(600, 24, 600, 0)).start()
    await room["Ada"].face.sees(Started)
    world.wifi.part(*([laptop.station for laptop in half] for half in (room.laptops[:3], room.laptops[3:])))
    await asyncio.sleep(5 * TIMING.reconnect)
    assert not any(laptop.replica.facts.timeouts for laptop in room.laptops)
    assert room["Ada"].replica.decisions == [None] * 3
    world.wifi.mend()
    for laptop in room.laptops:
        laptop.face.answer_with(bids(1))
    assert (await room.finish()).games == 3
    assert not any(prompt.kind == "stranded" for laptop in room.laptops for prompt in laptop.face.all(Prompt))


@simulated
async def test_players_who_cannot_link_play_through_the_others(world):
    world.wifi.multicast = False
    room = Room(world, 4, format="round-robin")
    for laptop in room.but("Ada"):
        laptop.station.firewalled = True
    assert (await (await room.start()).finish()).games == 6


@simulated
async def test_a_no_show_forfeits_and_is_dropped_after_two(world):
    room = Room(world, 4, rounds=3, people=["Dee"], timing=Timing(60, 24, 40, 15))
    room["Dee"].tables.paced = True
    await (await room.start())["Dee"].face.sees(RoundPaired, lambda paired: paired.seconds == 15)
    await room["Dee"].lose_power()
    began = now()
    await room.rival_of("Dee").face.sees(Notice, lambda notice: "Dee did not come" in notice.text)
    assert now() - began > 15 + 40 - 1
    await room.finish(room.but("Dee"))
    assert (room.fates("Dee"), room.standings["Dee"].status) == (["no-show", "no-show", "absent"], "dropped")


@simulated
async def test_ready_cuts_the_pause_short_and_a_clock_that_runs_out_loses(world):
    room = Room(world, 2, people=["Ben"], timing=Timing(60, 24, 40, 500))
    room["Ben"].tables.paced = True
    face = (await room.start())["Ben"].face
    await face.sees(RoundPaired)
    face.act(Ready())
    await face.sees(MatchClocks, lambda clocks: clocks.running == ("Ben",))
    began = now()
    await face.sees(Notice, lambda notice: notice.text == "You have run out of time.")
    assert began < 100 and 59 < now() - began < 62
    await room.finish()
    assert (room.fates("Ada"), room.fates("Ben")) == (["won"], ["out of time"])


@simulated
async def test_two_who_resign_at_once_both_lose_and_play_on(world):
    room = await Room(world, 4, people=NAMES[:4], rounds=2).start()
    await room["Ada"].face.sees(Started)
    pair = room["Ada"], room.rival_of("Ada")
    await asyncio.sleep(1)
    world.wifi.part(*([laptop.station] for laptop in pair))  # so that neither hears first
    for laptop in pair:
        laptop.face.act(Resign())
    await asyncio.sleep(1)
    world.wifi.mend()
    for laptop in room.laptops:
        laptop.face.answer_with(bids(1))
    assert (await room.finish()).games == 3
    assert [room.fates(laptop.name)[0] for laptop in pair] == ["forfeit", "forfeit"]


@pytest.mark.slow
@simulated
async def test_a_knockout_ends_though_its_losers_go_home(world):
    room = await Room(world, 8, format="knockout", people=NAMES[:8]).start()
    gone = []

    async def play(laptop):
        laptop.face.answer_with(bids(1))
        while (result := await laptop.face.sees(Result)).winners == (
            laptop.name,
        ) and laptop.replica.ledger.round < 3:
            pass
        if laptop.replica.ledger.round < 3 and laptop.name not in result.winners:
            gone.append(laptop.name)
            laptop.face.act(Leave())

    await asyncio.gather(*map(play, room.laptops))
    assert len(gone) == 6 and (await room.finish(room.but(*gone))).games == 7


@pytest.mark.parametrize(
    ("answers", "admitted"),
    [
        ({"Ada": "admit", "Ben": "admit"}, True),
        ({"Ada": "refuse", "Ben": "refuse"}, False),
        ({"Ada": None, "Ben": None}, False),
        ({"Ada": "admit", "Ben": None}, False),
        ({"Ada": "admit"}, True),
        ({}, False),
    ],
    ids=["both say yes", "both say no", "silence", "half of the people", "the only person", "bots alone"],
)
@simulated
async def test_late_entry_takes_a_yes_from_most_of_the_people_and_bots_follow_them(world, answers, admitted):
    room = Room(world, 5, people=answers, rounds=2)
    for laptop in room.laptops:
        laptop.think.seconds = 2  # so that round 1 lasts until the applicant is heard
    await room.start()
    await room["Ada"].face.sees(RoundPaired)
    late = room.join(laptop := world.laptop("Ada.", auto=True), at=room["Cy"])
    await late.sees(Pending, lambda pending: pending.doing == "admission")
    for name, answer in answers.items():
        room[name].face.answer_with(lambda prompt, answer=answer: answer if prompt.kind == "admit" else "1")
    if admitted:
        await room.finish([*room.laptops, laptop])
        assert [started.you for started in late.all(TournamentStarted)] == [None, "Ada."]
        assert room.fates("Ada.")[0] == "absent" and room.fates("Ada.")[1] in ("won", "lost")
    else:
        assert await late.fails() == "You weren't let in, and Ada's tournament has gone on without you."
        assert len((await room.finish()).entries) == 5 and not list(laptop.home.glob("tournaments/*"))


@simulated
async def test_entry_closes_with_round_2_and_chat_goes_on(world):
    room = await Room(world, 3, people=NAMES[:3], rounds=2).start()
    for laptop in room.laptops:
        laptop.face.answer_with(
            lambda prompt, laptop=laptop: "1" if laptop.replica.ledger.round == 1 else None
        )
    paired = await room["Ada"].face.sees(RoundPaired, lambda paired: paired.round == 2)
    assert await room.join(world.laptop("Late")).fails() == "Ada's tournament takes no more entries."
    idle = room[paired.pairing.byes[0]].face
    idle.act(Say("Tea?"))
    idle.act(Resign())
    assert (await idle.sees(Error)).message == "No game is running."
    assert await idle.sees(Said) == Said(paired.pairing.byes[0], "Tea?")


@pytest.mark.parametrize("format", ["swiss", "knockout"])
@simulated
async def test_nobody_waits_for_those_who_close_lanfox_with_no_game_left(world, format):
    """Most of the room in the last round, or a knockout's first loser, without a thought of withdrawing."""
    rounds = 1 if format == "swiss" else None
    room = await Room(world, 6, people=NAMES[:6], format=format, rounds=rounds).start()
    first, *others = (await room["Ada"].face.sees(RoundPaired)).pairing.tables
    early = [*first, *others[0]] if format == "swiss" else [first[1]]
    for name in {*first, *early}:
        room[name].face.answer_with(bids(1))
    for name in early:
        await room[name].face.sees(Result)
        await asyncio.sleep(1)
        room[name].face.table._feed.close()  # the face goes, as on "Close for now"
        await room[name].face.task
    await asyncio.sleep(1)
    assert room.but(*early)[0].replica.facts.voters == {each.replica.me for each in room.but(*early)}
    await room.resume(room[early[0]]).sees(RoundPaired)
    for laptop in room.but(*early):
        laptop.face.answer_with(bids(1))
    await room.finish(room.but(*early[1:]))
    assert "withdrawn" not in {row.status for row in room.standings.values()}


@simulated
async def test_those_who_withdraw_together_wait_to_tell_someone_who_stays(world):
    room = Room(world, 3, people=NAMES[:3])
    await room.start()
    room["Cy"].work.seconds = 0.5  # so it is still saving the seeding
    leavers = room.but("Cy")
    await until(lambda: all(laptop.replica.ledger.round for laptop in leavers))
    for laptop in leavers:
        laptop.face.act(Leave())
    assert (await room.finish([room["Cy"]])).games == 0


@simulated
async def test_two_who_withdraw_at_once_pass_on_each_others_word(world):
    room = await Room(world, 3, people=NAMES[:3]).start()
    await asyncio.sleep(2)
    room["Ada"].station.firewalled = room["Cy"].station.firewalled = True
    for link in [link for link in room["Ada"].station.links if link.key == room["Cy"].signer.key]:
        link.close()
    for laptop in room.but("Cy"):
        laptop.face.act(Leave())
    await room.finish([room["Cy"]])
    assert {row.name for row in room.standings.values() if row.status == "withdrawn"} == {"Ada", "Ben"}
