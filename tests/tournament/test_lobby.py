import asyncio
from random import Random

import pytest

from lanfox import wire
from lanfox.actions import Leave, Say
from lanfox.events import Error, Said
from lanfox.table.actions import ChangeSetting, Start, TurnAway
from lanfox.table.events import Notice
from lanfox.table.frames import Hello
from lanfox.table.greeting import greet
from lanfox.tournament.events import RoundPaired, TournamentLobby, TournamentStarted
from lanfox.tournament.live.frames import Facts, Presence, Presences, SignedPresence
from lanfox.tournament.live.lobby import Candidate
from lanfox.tournament.presence import BURST, MAX_STRANGERS, Register
from tests.simulator.world import simulated
from tests.tournament.forgery import new_signer
from tests.tournament.room import NAMES, Room, bids, until

pytestmark = pytest.mark.usefixtures("duel")


def of(*names):
    return lambda lobby: tuple(entry.name for entry in lobby.entries) == names


async def gathered(world, size, **more):
    room = Room(world, size, **{"players": None} | more)
    await room.open()
    for guest in room.but("Ada"):
        await room.join(guest).sees(TournamentLobby)
    return room


@simulated
async def test_the_host_sets_options_turns_people_away_and_starts(world):
    room = await gathered(world, 4)
    host, ben, cy, dee = (laptop.face for laptop in room.laptops)
    (listing,) = await anext(tables async for tables in world.laptop("Eve").clubhouse().nearby() if tables)
    assert (listing.table, listing.closed) == ("Ada's tournament", None)
    ben.act(Start())
    assert (await ben.sees(Error)).message == "Only the host can do that."
    host.act(ChangeSetting("points", "7"))
    assert "--points can be" in (await host.sees(Error)).message
    ben.act(Say("Short games, please."))
    assert await host.sees(Said) == Said("Ben", "Short games, please.")
    host.act(ChangeSetting("points", "16"))
    host.act(TurnAway("cy"))
    dee.act(Leave())
    assert "turned you away" in await cy.fails()
    await host.sees(TournamentLobby, of("Ada", "Ben"))
    host.act(Start())
    started = await ben.sees(TournamentStarted)
    assert (started.you, started.settings["points"], started.plan.rounds) == ("Ben", "16", 1)


@simulated
async def test_one_alone_cannot_start_and_guests_hear_when_the_host_goes(world):
    room = await gathered(world, 1)
    room["Ada"].face.act(Start())
    assert "for 2 to 64 players, not 1" in (await room["Ada"].face.sees(Error)).message
    await (guest := room.join(world.laptop("ada"))).sees(TournamentLobby, of("Ada", "ada 2"))
    room["Ada"].face.act(Leave())
    assert await guest.fails() == "The host has closed the tournament."


@simulated
async def test_whoever_will_not_sign_has_to_go_and_the_others_pledge_anew(world, monkeypatch):
    room = await gathered(world, 3)
    follow = Candidate._follow
    monkeypatch.setattr(
        Candidate,
        "_follow",
        lambda guest, roll: None if roll.signing and guest.signup.name == "Cy" else follow(guest, roll),
    )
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
    assert "take your place with `lanfox resume`" in await room.join(room["Cy"]).fails()
    (stored,) = room.clubhouse(room["Cy"]).interrupted()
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


@simulated
async def test_a_crowd_of_invented_strangers_is_kept_within_bounds(world):
    own, table, random = world.laptop("Ada").signer, bytes(16), Random(0)
    register, entrant = Register(table, own), Register(table, new_signer(random))
    crowd = [Register(table, new_signer(random)) for _ in range(BURST + 10)]
    taken = [register.accept(each.encoded[each.mine.key], [entrant.mine.key]) for each in (*crowd, entrant)]
    assert taken.count(None) == 10 and taken[-1] == entrant.mine.key
    assert len(register.others) == MAX_STRANGERS + 1
