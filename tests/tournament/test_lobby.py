import asyncio

import pytest

from lanfox import wire
from lanfox.actions import Leave, Say
from lanfox.events import Error, Said
from lanfox.p2p.frames import Hello, Presence, Presences, SignedPresence
from lanfox.p2p.greeting import greet
from lanfox.table.actions import ChangeSetting, Start, TurnAway
from lanfox.table.events import Notice
from lanfox.tournament.events import RoundPaired, TournamentLobby, TournamentStarted
from lanfox.tournament.live.frames import Facts
from tests.simulator.world import simulated
from tests.tournament.room import NAMES, Room, bids, gathered, until

pytestmark = pytest.mark.usefixtures("duel")


def of(*names):
    return lambda lobby: tuple(entry.name for entry in lobby.entries) == names


@simulated
async def test_the_host_sets_options_turns_people_away_and_starts(world):
    room = await gathered(world, 4)
    host, ben, cy, dee = (laptop.face for laptop in room.laptops)
    (listing,) = await anext(tables async for tables in world.laptop("Eve").tables.nearby() if tables)
    assert (listing.table, listing.closed) == ("Ada's tournament", None)
    ben.act(Start())
    assert (await ben.sees(Error)).message == "Only the host can do that."
    host.act(ChangeSetting("points", "7"))
    assert "Points to win can be" in (await host.sees(Error)).message
    ben.act(Say("Short games, please."))
    assert await host.sees(Said) == Said("Ben", "Short games, please.")
    host.act(ChangeSetting("points", "16"))
    host.act(TurnAway("cy"))
    dee.act(Leave())
    assert "removed you" in await cy.fails()
    await host.sees(TournamentLobby, of("Ada", "Ben"))
    host.act(Start())
    started = await ben.sees(TournamentStarted)
    assert (started.you, started.settings["points"], started.plan.rounds) == ("Ben", "16", 1)


@simulated
async def test_one_alone_cannot_start_and_a_guest_takes_over_when_the_host_goes(world):
    room = await gathered(world, 1)
    room["Ada"].face.act(Start())
    assert "for 2 to 64 players, not 1" in (await room["Ada"].face.sees(Error)).message
    await (guest := room.join(world.laptop("ada"))).sees(TournamentLobby, of("Ada", "ada 2"))
    room["Ada"].face.act(Leave())
    assert (await guest.sees(TournamentLobby, lambda lobby: lobby.hosting)).title == "ada's tournament"


@simulated
async def test_whoever_will_not_sign_has_to_go_and_the_others_pledge_anew(world, monkeypatch):
    room = await gathered(world, 3)
    monkeypatch.setattr(room["Cy"].face.table.room.applicant, "_is_fair", lambda *_: False)
    room["Ada"].face.act(Start())
    assert (await room["Ada"].face.sees(Notice)).text == "Cy didn't agree to start, and had to go."
    await room["Ada"].face.sees(TournamentLobby, of("Ada", "Ben"))
    room["Ada"].face.act(Start())
    assert len((await room.finish(room.but("Cy"))).entries) == 2


@simulated
async def test_an_entrant_who_joins_again_is_sent_to_resume(world):
    room = await Room(world, 3, people=NAMES[:3]).start()
    await room["Cy"].face.sees(RoundPaired)
    await room["Cy"].lose_power()
    assert "run `lanfox resume`" in await room.join(room["Cy"]).fails()
    (stored,) = room.service(room["Cy"]).interrupted()
    assert (stored.game, set(stored.seats)) == ("forest", {"Ada", "Ben", "Cy"})
    data = bytearray(stored.path.read_bytes())
    data[100] ^= 1
    stored.path.write_bytes(data)
    assert "is damaged" in await room.resume(room["Cy"]).fails()


@simulated
async def test_a_stranger_who_sends_nonsense_loses_only_its_own_link(world):
    room = await Room(world, 3, people=NAMES[:3]).start()
    await room["Ada"].face.sees(RoundPaired)
    stranger, ada = world.laptop("Mal"), room["Ada"]
    forged = SignedPresence(Presence(room["Ben"].signer.key, 2**40, gone=True), bytes(64))
    async with stranger.station.connect(stranger.signer) as network:
        for frame in (b"\xc1", Facts((b"junk",)), Presences((wire.encode(forged),))):
            link = await network.dial(ada.station.networks[0].addresses())
            await greet(link, Hello(ada.replica.ledger.charter.table))
            link.send(frame if isinstance(frame, bytes) else wire.encode(frame))
            await asyncio.wait_for(until(lambda link=link: link.closed), 5)
    for laptop in room.laptops:
        laptop.face.answer_with(bids(1))
    assert (await room.finish()).games == 2
