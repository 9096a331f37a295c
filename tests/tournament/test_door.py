"""Entrants who come from one address."""

import asyncio

import pytest

from lanfox.actions import Choose
from lanfox.events import Prompt
from lanfox.table.actions import Start
from lanfox.table.events import Notice, PromptClosed
from lanfox.tournament.events import TournamentLobby, TournamentStarted
from tests.simulator.world import simulated
from tests.tournament.room import Room

pytestmark = pytest.mark.usefixtures("duel")


def marks(terms):
    return {entry.name: entry.same_address_as for entry in terms.entries if entry.same_address_as}


async def crowded(world, players):
    """The host, four who are in, and a fifth from their address."""
    room, station = Room(world, 1, players=players), world.wifi.station()
    await room.open()
    for number in range(1, 6):
        face = room.join(world.laptop(f"M{number}", auto=True, station=station))
        told = await face.sees(TournamentLobby | Notice)
    assert "Waiting for the host" in told.text
    return room, room["Ada"].face, face


@pytest.mark.parametrize("answer", ["admit", "refuse"])
@simulated
async def test_a_fifth_waits_for_the_hosts_answer(world, answer):
    room, host, fifth = await crowded(world, players=6)
    prompt = await host.sees(Prompt)
    await asyncio.sleep(100)
    assert (prompt.default, prompt.seconds, len(fifth.events)) == ("refuse", None, 1)
    assert marks(room["M1"].face.all(TournamentLobby)[-1]) == dict.fromkeys(["M2", "M3", "M4"], "M1")
    host.act(Choose(prompt.id, answer))
    if answer == "admit":
        assert marks(await fifth.sees(TournamentStarted)) == dict.fromkeys(["M2", "M3", "M4", "M5"], "M1")
    else:
        assert "removed you" in await fifth.fails()


@simulated
async def test_it_starts_without_one_who_waits(world):
    _, host, _ = await crowded(world, players=None)
    prompt = await host.sees(Prompt)
    host.act(Start())
    assert await host.sees(PromptClosed) == PromptClosed(prompt.id, None)
    assert len((await host.sees(TournamentStarted)).entries) == 5


@simulated
async def test_a_relayed_entrant_counts_for_the_laptop_that_relays_it(world):
    room = Room(world, 3, players=None)
    await room.open()
    await room.join(room["Ben"]).sees(TournamentLobby)
    world.wifi.part([room["Ada"].station], [room["Cy"].station])
    assert marks(await room.join(room["Cy"], at=room["Ben"]).sees(TournamentLobby)) == {"Cy": "Ben"}
