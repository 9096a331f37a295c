"""Seeded evenings with crashes, partitions and departures at any moment. All who stay hold one record."""

import asyncio

import pytest

from lanfox.actions import Leave
from tests.simulator.world import run
from tests.tournament.room import Room


async def evening(world):
    random, gone = world.random, []
    world.wifi.latency = random.choice([0.003, 0.05, 0.2])
    room = Room(world, random.randint(4, 6), format=random.choice(["swiss", "knockout"]))
    for laptop in room.laptops:
        laptop.think.seconds, laptop.work.seconds = random.choice([0.5, 2]), random.choice([0.001, 0.02])
    random.choice(room.but("Ada")).station.firewalled = random.random() < 0.3
    await room.start()
    for _ in range(3):
        await asyncio.sleep(random.expovariate(1 / 3))
        if any(laptop.replica.ledger.over for laptop in room.laptops):
            break
        laptop = random.choice(room.but(*gone))
        match random.choice(["crash", "crash", "part", "leave", "die"]):
            case "crash":
                await laptop.lose_power()
                await asyncio.sleep(random.choice([0, 3, 15]))
                room.resume(laptop)
                await asyncio.sleep(0.5)
            case "part":
                world.wifi.part([laptop.station], [other.station for other in room.but(laptop.name)])
                await asyncio.sleep(random.choice([3, 15]))
                world.wifi.mend()
            case "leave" if not gone:
                gone.append(laptop.name)
                laptop.face.act(Leave())
            case "die" if not gone:
                gone.append(laptop.name)
                await laptop.lose_power()
    return await room.finish(room.but(*gone))


@pytest.mark.parametrize("seed", range(4))
def test_nobody_is_disqualified_by_bad_luck(duel, tmp_path, seed):
    assert not run(evening, tmp_path, seed).history.disqualified
