import asyncio
from functools import partial

import pytest
from msgspec.structs import replace

from lanfox import wire
from lanfox.actions import AskClock, Choose, Leave, PointAt, Say
from lanfox.events import ClockChanged, Error, Pointed, Prompt, Result, Said, SeatLeft, Started
from lanfox.net.address import Address
from lanfox.p2p.frames import Hello
from lanfox.p2p.greeting import greet
from lanfox.p2p.mesh import MAX_WATCHERS
from lanfox.storage.identity import passing_identity
from lanfox.table.actions import Rematch, Start
from lanfox.table.events import CaughtUp, Clock, Lobby, Reach, Score, Watching
from lanfox.table.frames import Heartbeat, ItemFrame, Poll, PollReply
from lanfox.table.spectate import server
from lanfox.table.transcripts import verify_file
from lanfox.tasks import now
from tests.simulator.world import simulated
from tests.table.intruder import hung_up_on, read_frame
from tests.table.parlour import gathered, of_kind, played_out, seating, talking, watching


async def as_watcher(network, victim):
    """A watcher's link, to be used by hand."""
    address = [Address(victim.station.host)]
    table = (await greet(await network.dial(address), Hello())).table
    await greet(link := await network.dial(address), Hello(table, watching=True))
    return link


@simulated
async def test_a_watcher_follows_from_the_lobby_through_a_rematch_until_the_table_closes(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    tv = watching(world, ben)
    assert await tv.sees(Watching) == Watching("Ada's table", next_turn=False)
    lobby = await tv.sees(Lobby, seating("Ada", "Ben"))
    assert not lobby.hosting and not any(member.you for member in lobby.members)
    ada.face.act(Say("Ready?"))
    assert await tv.sees(Said) == Said("Ada", "Ready?")
    for game in (1, 2):
        ada.face.act(Start())
        assert (await tv.sees(Started)).you == ()
        await tv.sees(CaughtUp)
        played = await played_out(ada, ben)
        assert (await tv.sees(Score)).games == game
        watched = await tv.sees(Result)
        assert watched.digest == played.digest == verify_file(world.folder / watched.transcript).digest.hex()
        for laptop in (ada, ben):
            laptop.face.act(Rematch())
        await tv.sees(Lobby, seating("Ada", "Ben"))
    for laptop in (ben, ada):
        laptop.face.act(Leave())
    await tv.task
    assert not tv.error and not tv.all(Prompt) and len(tv.all(CaughtUp)) == 2


@simulated
async def test_whoever_comes_in_mid_talk_gets_the_clock_and_the_pointing_and_then_the_talk_live(world):
    ada, ben = await talking(world, "Ada", "Ben")
    ada.face.act(PointAt("cake"))
    await asyncio.sleep(25)
    tv = watching(world, ben)
    await tv.sees(CaughtUp)
    assert tv.all(Pointed) == [Pointed("Ada", "cake")] and 30 < tv.all(Clock)[-1].seconds < 35
    ada.face.act(Say("Cake!"))
    assert await tv.sees(Said) == Said("Ada", "Cake!")
    ben.face.act(AskClock("pause"))
    assert await tv.sees(ClockChanged) == ClockChanged("pause", "Ben")
    assert (await tv.sees(Clock)).paused


@simulated
async def test_a_game_that_has_ended_is_retold_however_many_answers_it_takes(world, monkeypatch):
    monkeypatch.setattr("lanfox.sealed.holdings.MAX_BATCH", 2)
    monkeypatch.setattr(server, "FAR_BEHIND", 2)
    ada, ben = await talking(world, "Ada", "Ben")
    played = await played_out(ada, ben)
    tv = watching(world, ada)
    await tv.sees(CaughtUp)
    assert (await tv.sees(Result)).digest == played.digest


@simulated
async def test_a_watcher_goes_to_another_node_when_its_own_vanishes(world):
    world.wifi.multicast = False
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    tv = watching(world, cy)
    await tv.sees(CaughtUp)
    await cy.lose_power()
    await tv.sees(Reach, lambda reach: reach.silent == ("Cy",))
    assert (await played_out(ada, ben)).digest == (await tv.sees(Result)).digest
    assert [left.seat for left in tv.all(SeatLeft)] == ["Cy"] and len(tv.all(Started)) == 1


@simulated
async def test_a_watcher_leaves_a_node_that_is_cut_off_from_the_game(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    tv = watching(world, cy)
    await tv.sees(CaughtUp)
    world.wifi.part([cy.station], [ada.station, ben.station])
    assert (await played_out(ada, ben)).digest == (await tv.sees(Result)).digest


@simulated
async def test_a_table_that_refuses_connections_dials_its_watcher(world):
    (ada,) = await gathered(world, "Ada", bots=1)
    ada.station.firewalled = True
    ada.face.act(Start())
    tv = world.laptop("TV")
    await tv.sit(tv.tables.watch("Ada")).sees(CaughtUp)
    assert (await played_out(ada)).digest == (await tv.face.sees(Result)).digest


@simulated
async def test_a_game_closed_as_unfinished_ends_for_its_watcher_too(world):
    ada, ben = await talking(world, "Ada", "Ben")
    await (tv := watching(world, ada)).sees(CaughtUp)
    await ben.lose_power()
    ada.face.act(Choose((await ada.face.sees(Prompt, of_kind("stranded"))).id, "close"))
    assert (await tv.sees(Result)).verdict == "unfinished" and not tv.all(Score)
    await ada.lose_power()
    assert "can't be reached" in await tv.fails()


@simulated
async def test_a_watcher_cannot_take_part(world):
    ada, ben = await talking(world, "Ada", "Ben")
    await (tv := watching(world, ada)).sees(CaughtUp)
    for action in (Say("Psst"), PointAt("tea"), AskClock("pause"), Choose(1, "ready"), Start()):
        tv.act(action)
        assert await tv.sees(Error) == Error("You are watching, so you can't take part.")
    await played_out(ada, ben)
    assert not ada.face.all(Said) and not ada.face.all(ClockChanged)


@pytest.mark.parametrize(
    "frame",
    [
        partial(ItemFrame, item=b"x"),
        partial(Heartbeat, position=b"", state="idle"),
        partial(Poll, position=b"x"),
    ],
)
@simulated
async def test_anything_but_a_true_poll_costs_a_watcher_its_link(world, frame):
    ada, ben = await talking(world, "Ada", "Ben")
    async with world.laptop("Mal").station.connect(passing_identity()) as network:
        (link := await as_watcher(network, ada)).send(wire.encode(frame(ada.face.table.room.seating.game_id)))
        await asyncio.wait_for(hung_up_on(link), 5)
    await played_out(ada, ben)


@simulated
async def test_greedy_watchers_are_few_and_are_answered_slowly(world):
    ada, ben = await talking(world, "Ada", "Ben")
    first = []
    world.wifi.tap = lambda link, data: first.append(data) if data.startswith(b"\x93\xa4poll") else None
    await (tv := watching(world, ada)).sees(CaughtUp)
    tv.act(Leave())
    await tv.task
    async with world.laptop("Mal").station.connect(passing_identity()) as network:
        links = [await as_watcher(network, ada) for _ in range(MAX_WATCHERS + 3)]
        frames, began = [], now()
        world.wifi.tap = lambda link, data: frames.append(data) if link.peer in links else None
        for link in links * 1000:
            link.send(first[0])
        await asyncio.sleep(3)
        await played_out(ada, ben)
        assert sum(not link.closed for link in links) == MAX_WATCHERS
        answers = sum(isinstance(read_frame(data), PollReply) for data in frames)
        allowed = server.BYTE_BURST + server.BYTES_PER_SECOND * (now() - began)
        assert MAX_WATCHERS < answers <= allowed / server.LEAST_COST
    assert now() - began < 10


@pytest.mark.parametrize("forged", ["charter", "item"])
@simulated
async def test_a_watcher_believes_nothing_that_the_seats_did_not_sign(world, forged):
    ada, ben = await talking(world, "Ada", "Ben")
    tv = world.laptop("TV")
    world.wifi.part([tv.station], [ben.station])

    def tamper(link, data):
        try:
            frame = read_frame(data)
        except wire.Malformed:
            return data
        if isinstance(frame, ItemFrame) and link.peer.station is tv.station:
            frame = replace(frame, item=frame.item.replace(b"Tea", b"Gin"))
        return wire.encode(frame)

    ada.station.tamper = tamper
    if forged == "charter":
        for room in (ada.face.table.room, ben.face.table.room):
            room.seating = replace(room.seating, charter=replace(room.seating.charter, grace=1))
        await asyncio.sleep(2)
    face = tv.sit(tv.tables.watch(ada.station.host))
    if forged == "charter":
        assert "can't be reached" in await face.fails()
        return
    await face.sees(CaughtUp)
    ben.face.act(Say("Tea"))
    await asyncio.sleep(2)
    ben.face.act(Say("Cake"))
    await face.sees(Said)
    assert face.all(Said) == [Said("Ben", "Cake")]
