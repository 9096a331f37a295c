import asyncio
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from lanfox import wire
from lanfox.actions import Say
from lanfox.events import Result, Said
from lanfox.net.address import Address
from lanfox.sealed.floor import ASIDES_A_SECOND, BURST, SLACK
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Relay, Send
from lanfox.storage.identity import passing_identity
from lanfox.table.actions import Start
from lanfox.table.bulletin import Bulletin
from lanfox.table.events import Reach
from lanfox.table.frames import MAX_VISITORS, Heartbeat, ItemFrame, read_frame
from lanfox.table.greeting import MAX_GREETINGS
from lanfox.table.mesh import VISITING_TIME
from lanfox.tasks import now
from tests.simulator.world import simulated
from tests.table.intruder import hung_up_on, intruding
from tests.table.parlour import gathered, played_out, talking

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eve")


@simulated
async def test_a_healthy_table_has_one_link_a_pair_and_sends_each_item_once_a_peer(world):
    laptops = await talking(world, *NAMES)
    await asyncio.sleep(5)
    assert [len(laptop.station.links) for laptop in laptops] == [4] * 5
    sent = Counter()
    world.wifi.tap = lambda link, data: sent.update([data] if isinstance(read_frame(data), ItemFrame) else [])
    await played_out(*laptops)
    assert set(sent.values()) == {4}


@simulated
async def test_slow_laptops_do_not_repair_what_is_merely_on_its_way(world):
    laptops = await gathered(world, *NAMES, "Flo")
    await asyncio.sleep(5)
    for laptop in laptops:
        laptop.work.seconds = 0.5
    sent = []
    world.wifi.tap = lambda link, data: sent.append(data) if isinstance(read_frame(data), ItemFrame) else None
    laptops[0].face.act(Start())
    await played_out(*laptops)
    needed = 5 * sum(len(data) for data in set(sent) if b"step" not in data[:16])
    assert sum(map(len, sent)) < 1.5 * needed


@simulated
async def test_a_table_that_is_only_talking_sends_nothing_but_a_rare_heartbeat(world):
    await talking(world, "Ada", "Ben")
    await asyncio.sleep(10)
    sent = []
    world.wifi.tap = lambda link, data: sent.append(type(read_frame(data)))
    await asyncio.sleep(40)
    assert sent == [Heartbeat] * 20


@simulated
async def test_a_mere_chain_of_links_carries_chat_and_the_game(world):
    laptops = await talking(world, *NAMES)
    for (near, one), (far, other) in combinations(enumerate(laptops), 2):
        if far - near > 1:
            world.wifi.part([one.station], [other.station])
    await laptops[1].face.sees(Reach, lambda reach: reach.relied_on == ("Ada",))
    await asyncio.sleep(1)
    laptops[0].face.act(Say("Can you hear me?"))
    await laptops[4].face.sees(Said)
    assert len((await played_out(*laptops)).winners) == 5
    assert not any(reach.silent for laptop in laptops for reach in laptop.face.all(Reach))


@simulated
async def test_heartbeats_alone_repair_what_was_never_pushed(world):
    class Mute(Node):
        def work(self):
            outputs = super().work()
            return outputs and [output for output in outputs if not isinstance(output, Send | Relay)]

    laptops = await talking(world, "Ada", "Ben", "Cy", node=Mute)
    assert len((await played_out(*laptops)).winners) == 3


@simulated
async def test_a_node_that_has_ended_stays_for_a_neighbour_who_is_behind(world):
    class Mute(Node):
        def work(self):
            outputs = super().work()
            return outputs and [output for output in outputs if not isinstance(output, Send)]

    host = world.laptop("Ada", auto=True, node=Mute)
    laptops = await gathered(world, host, "Ben", players=2, auto=True)
    assert [(await laptop.face.sees(Result)).verdict for laptop in laptops] == ["served"] * 2


@simulated
async def test_a_laptop_that_changes_address_is_linked_again_at_once(world):
    world.wifi.multicast = False
    ada, ben = await talking(world, "Ada", "Ben")
    await asyncio.sleep(5)
    ada.station.move("10.5.5.5")
    began = now()
    await played_out(ada, ben)
    assert now() - began < 3


@pytest.mark.parametrize(
    "junk",
    [
        b"\xc1",
        b"\x90" * 100_000,
        wire.encode(ItemFrame(0, b"junk")),
        wire.encode(Heartbeat(0, b"junk", "idle")),
    ],
    ids=["no msgpack", "long", "item", "position"],
)
@simulated
async def test_junk_from_a_seat_costs_only_that_link(world, junk):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    await asyncio.sleep(5)
    good = next(link for link in ben.station.links if link.peer.station is ada.station)
    async with intruding(cy, ada) as (link, _):
        link.send(junk)
        await hung_up_on(link)
    assert not good.closed
    await played_out(ada, ben, cy)


@simulated
async def test_a_stranger_is_told_nothing_of_a_running_game(world):
    ada, ben = await talking(world, "Ada", "Ben")
    async with intruding(world.laptop("Mal"), ada) as (link, _):
        assert await hung_up_on(link) == []
    await played_out(ada, ben)


@simulated
async def test_a_forged_post_costs_the_link(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    async with intruding(world.laptop("Mal"), ada) as (link, mesh):
        own = mesh.posts.all_signed()[0]
        link.send(wire.encode(replace(own, post=replace(own.post, key=ben.signer.key, serial=99, gone=True))))
        await hung_up_on(link)
    assert now() < VISITING_TIME and not ben.face.task.done()


@simulated
async def test_a_visitor_who_takes_no_seat_is_shown_out(world):
    (ada,) = await gathered(world, "Ada")
    async with intruding(world.laptop("Mal"), ada) as (link, _):
        await hung_up_on(link)
    assert VISITING_TIME < now() < 2 * VISITING_TIME


@simulated
async def test_strangers_who_say_nothing_neither_pile_up_nor_keep_a_seat_out(world):
    ada, ben = await talking(world, "Ada", "Ben")
    await ben.lose_power()
    async with world.laptop("Mal").station.connect(passing_identity()) as network:
        await asyncio.gather(*(network.dial([Address(ada.station.host)]) for _ in range(300)))
        assert len(ada.station.links) <= MAX_GREETINGS + 1
        ben.resume()
        await played_out(ada, ben)


def test_posts_of_made_up_keys_are_not_hoarded():
    board, member = Bulletin(bytes(16), passing_identity()), passing_identity()
    for signer in [member, *(passing_identity() for _ in range(5 * MAX_VISITORS))]:
        board.accept(Bulletin(bytes(16), signer).all_signed()[0])
        board.forget_visitors([member.key])
    assert len(board.others()) == MAX_VISITORS + 1 and board.others()[0].key == member.key


def test_a_restarted_node_outbids_its_own_old_post():
    signer = passing_identity()
    old, new, other = (Bulletin(bytes(16), each) for each in (signer, signer, passing_identity()))
    old.revise(lines=())
    old.revise(gone=True)
    for board in (new, other):
        board.accept(old.all_signed()[0])
    assert other.accept(new.all_signed()[0]) and not other[signer.key].gone


@simulated
async def test_a_seat_that_floods_the_chat_is_throttled_and_the_game_goes_on(world):
    class Flooding(Node):
        def _check_voice(self, seat):
            """No limit of its own."""

    ada, ben, mal = await talking(world, "Ada", "Ben", world.laptop("Mal", node=Flooding))
    began = now()
    for burst in range(20):
        for line in range(100):
            mal.face.act(Say(f"spam {burst} {line}"))
        await asyncio.sleep(0.1)
    ben.face.act(Say("Still here"))
    await ada.face.sees(Said, lambda said: said.seat == "Ben")
    assert len((await played_out(ada, ben, mal)).winners) == 3
    assert len(mal.face.all(Said)) > 1900
    assert len(ada.face.all(Said)) <= SLACK * (BURST + ASIDES_A_SECOND * (now() - began)) + 1
