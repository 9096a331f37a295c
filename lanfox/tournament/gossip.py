"""Spreads presences, facts and quorums to every neighbour that may lack them. Logs are asked for."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from lanfox import wire
from lanfox.sealed.allowance import Allowance
from lanfox.table.mesh import FRAME_BURST, FRAME_UNIT, FRAMES_PER_SECOND, GOSSIP_PAUSE, Mesh, Neighbour
from lanfox.table.timing import Pulse, Spawn, background, pay
from lanfox.tournament.charter import Founding
from lanfox.tournament.club import Club
from lanfox.tournament.docket import Need
from lanfox.tournament.facts import Quorum
from lanfox.tournament.frames import (
    PIECE,
    Facts,
    Frame,
    Piece,
    Presences,
    Status,
    Tunnelled,
    Want,
)
from lanfox.tournament.judging import BadLog
from lanfox.tournament.library import Library
from lanfox.tournament.peers import Peer, Tunnel
from lanfox.tournament.web import Web

IDLE_STEP = 1.0  # seconds between steps while nothing comes
STRANGER_SURCHARGE = 4  # the frames of a node that hasn't entered count this many times
BATCHED = 4  # facts or presences that count as one frame


class Gossip:
    def __init__(self, web: Web) -> None:
        self._web, self._register = web, web.register
        self.peers: list[Peer] = []
        self.founding: Founding | None = None  # the first that is signed by all in it, the host first
        self.host: bytes | None = None
        self._club: Club | None = None
        self._library: Library | None = None
        self._table: tuple[int, Mesh, Spawn] | None = None
        self._round: int | None = None  # as far as it is durable
        self.step: Callable[[], Awaitable[None]] | None = None  # what to do before each round of gossip
        self.stepped = Pulse()
        self._spawn: Spawn | None = None  # while it runs
        web.traffic = self

    def begin(self, club: Club, library: Library) -> None:
        self._club, self._library, self.founding = club, library, club.founding

    def open_table(self, round: int, mesh: Mesh, spawn: Spawn) -> None:
        """Link a game's mesh to those of its players who are our neighbours, now and later."""
        self._table = round, mesh, spawn
        for peer in self.peers:
            self._tell_status(peer)

    def close_table(self) -> None:
        self._table = None
        for peer in self.peers:
            self._tell_status(peer)

    def has_passed_on(self) -> bool:
        """Whether the open round's facts have gone to every neighbour who still votes."""
        assert self._club
        club, voters = self._club, self._club.docket.voters
        staying = [peer for peer in self.peers if club.ledger.number_of(peer.link.key) in voters]
        told = all(peer.news is club.news and peer.sent == len(peer.news) for peer in staying)
        return told and bool(staying or not voters - {club.me})

    def has_stragglers(self) -> bool:
        rounds = [peer.status.round for peer in self._entrants if peer.status]
        return any(round is not None and round < (self._round or 0) for round in rounds)

    @property
    def _entrants(self) -> list[Peer]:
        return [peer for peer in self.peers if peer.link.key in self._web.entered]

    async def run(self) -> None:
        async with background() as spawn:
            self._spawn = spawn
            try:
                while True:
                    await self._take_step()
            finally:
                self._spawn = None

    async def _take_step(self) -> None:
        self._web.stirred.clear()
        if self.step:
            await self.step()
        self.spread()
        self.stepped.fire()
        await asyncio.sleep(GOSSIP_PAUSE)
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_STEP):
                await self._web.stirred.wait()

    def spread(self) -> None:
        """Nothing of the club's leaves until all that it has signed is durable."""
        register, club = self._register, self._club
        if not self.step or (club and club.saves):  # without a step, its journal is closing
            club = None
        if club:
            self._round = club.ledger.round
        news, register.news = register.news, set()
        for peer in self.peers:
            self._tell_status(peer)
            peer.send_presences(register.encoded, news)
            if club and peer.status:
                self._bring_up_to_date(peer, peer.status.round, club)

    def _bring_up_to_date(self, peer: Peer, round: int | None, club: Club) -> None:
        if round is None:
            if not peer.has_charter:
                peer.has_charter = True
                peer.send(club.founding)
            return
        for quorum in club.quorums_for(round):
            if peer.quorums.get(quorum.seal.round) != quorum:
                peer.quorums[quorum.seal.round] = quorum
                peer.send(quorum)
        if round == club.ledger.round:
            if peer.send_facts(club.news):
                self._web.stirred.set()

    def _tell_status(self, peer: Peer) -> None:
        """A tunnel is open while both ends have said that they are playing in one round."""
        status = Status(self._round, self._table[0] if self._table else None)
        if peer.told != status:
            peer.told = status
            peer.send(status)
        if not (self._table and peer.status and peer.status.playing == status.playing):
            peer.close_tunnel()
        elif not peer.tunnel and peer.link.key in (mesh := self._table[1]).members:
            peer.tunnel = Tunnel(peer.link)
            self._table[2](mesh.carry(peer.tunnel, dialled=mesh.key < peer.link.key))

    async def serve(self, neighbour: Neighbour) -> None:
        if self._spawn is None:
            return
        link, allowance = neighbour.link, Allowance(2 * FRAMES_PER_SECOND, 2 * FRAME_BURST)
        self.peers.append(peer := Peer(link, set(self._register.encoded)))
        # Not in a task group of its own: one that ends in an error, as a link does, can lose a cancellation.
        fetching = self._spawn(self._fetch_for(peer))
        try:
            while True:
                frame: Frame = wire.decode(data := await link.receive(), Frame)
                cost = 1 + len(data) // FRAME_UNIT + _burden(frame)
                await pay(allowance, cost * (1 if link.key in self._web.entered else STRANGER_SURCHARGE))
                await self._take(peer, frame)
        finally:
            fetching.cancel()
            self.peers.remove(peer)
            peer.close_tunnel()

    async def _take(self, peer: Peer, frame: Frame) -> None:
        club = self._club
        match frame:
            case Tunnelled(inner):
                if peer.tunnel:
                    await peer.tunnel.deliver(inner)
                return
            case Presences(signed):
                for data in signed:
                    self._hear_presence(peer, data)
            case Status():
                peer.status = frame
                self._tell_status(peer)
            case Founding(charter) if not self.founding:
                if (charter.table, charter.keys[0]) != (self._web.table, self.host) or not frame.is_valid():
                    raise wire.Malformed("a false charter")
                self.founding = frame
            case Facts(facts) if club:
                peer.follow(club.news)
                for fact in facts:
                    self._hear(peer, club, partial(club.hear, fact))
                    if club.knows(fact):
                        peer.holds.add(fact)
            case Quorum() if club:
                if frame.phase == "commit":
                    peer.quorums[frame.seal.round] = frame
                self._hear(peer, club, partial(club.hear_quorum, frame))
            case Want() if self._library:
                peer.send(await self._library.piece(frame))
            case Piece():
                peer.piece = frame
                peer.answered.fire()
        self._web.stirred.set()

    def _hear_presence(self, peer: Peer, data: bytes) -> None:
        repeated = self._register.is_current(data)
        if key := self._register.accept(data, self._web.entered):
            for other in () if repeated else self.peers:
                other.has_heard.discard(key)
            if key != self._web.key:
                peer.has_heard.add(key)
                self._register.relays.setdefault(key, peer.link.address)

    def _hear(self, peer: Peer, club: Club, hear: Callable[[], list[Need]]) -> None:
        if hear():
            try:
                peer.waiting.put_nowait((club.ledger.round, hear))
            except asyncio.QueueFull:
                raise wire.Malformed("more reports than a round has") from None

    async def _fetch_for(self, peer: Peer) -> None:
        """An honest neighbour passes on only what it has judged and stored, so it can be held to that."""
        with suppress(BadLog, wire.Malformed):
            while True:
                round, hear_again = await peer.waiting.get()
                assert self._club and self._library
                for need in hear_again():  # it may have come to nothing while it waited
                    if round == self._club.ledger.round:
                        await self._library.obtain(need, peer)
                hear_again()
                self._web.stirred.set()
        peer.link.close()


def _burden(frame: Frame) -> int:
    """What it may cost us besides its size."""
    match frame:
        case Facts(batch) | Presences(batch):
            return len(batch) // BATCHED
        case Quorum(signatures=batch) | Founding(signatures=batch):
            return len(batch) // BATCHED
        case Want():
            return PIECE // FRAME_UNIT
    return 0
