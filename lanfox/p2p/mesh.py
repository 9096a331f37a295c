"""The links of one node in one room: one for each peer's key, with presences gossiped over them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.net.ports import Link, LinkClosed
from lanfox.net.words import key_words
from lanfox.p2p.frames import Presences, TableInfo
from lanfox.p2p.presence import PresenceBoard
from lanfox.rates import TokenBucket
from lanfox.tasks import Signal, now, throttle

logger = logging.getLogger(__name__)

S = TypeVar("S")

GOSSIP_PAUSE = 0.05  # seconds between rounds of gossip, so that a burst of changes makes one presence
RENEW_EVERY = 30.0  # seconds, at most, between one node's presences
CROSSING_TIME = 2.0  # seconds within which two links to one peer count as dialled at the same moment
FRAMES_PER_SECOND, FRAME_BURST = 1000, 4000  # read from one link
FRAME_UNIT = 16 * 1024  # bytes that count as one more frame
BATCHED = 4  # presences, or signatures of any other kind, that count as one more frame
STRANGER_SURCHARGE = 10  # a stranger's frames count this many times
PRESENCES_IN_A_FRAME = 24  # so that the largest fit
MAX_WATCHERS = 8  # at one node


@dataclass(eq=False)
class Neighbour:
    link: Link
    dialler: bytes
    watcher: bool = False  # it is told things, but is on nobody's map
    since: float = field(default_factory=now)
    holds: dict[bytes, bytes] = field(default_factory=dict)  # the presences that it is known to have
    bucket: TokenBucket = field(default_factory=lambda: TokenBucket(FRAMES_PER_SECOND, FRAME_BURST))

    def send(self, frame: wire.Record) -> None:
        self.link.send(wire.encode(frame))


@dataclass(frozen=True)
class Traffic:
    """What one kind of room sends over its links."""

    status: Any  # the type of a presence's status
    frames: Any  # the type of every frame but `Presences`
    max_strangers: int  # links and presences of keys that aren't members


async def _ignore(neighbour: Neighbour, frames: AsyncIterator[Any]) -> None:
    async for _ in frames:
        pass


class Mesh(Generic[S]):
    def __init__(self, table: bytes, signer: Signer, run: bytes, traffic: Traffic) -> None:
        self.table, self.signer, self.key, self.traffic = table, signer, signer.key, traffic
        self.board = PresenceBoard[S](table, signer, run, traffic.status, traffic.max_strangers)
        self.neighbours: dict[bytes, Neighbour] = {}
        self.watchers: list[Neighbour] = []
        self.watching = False  # then our one neighbour has us as a watcher
        self.members: frozenset[bytes] = frozenset()
        self.wanted: tuple[bytes, ...] = ()  # the nodes to dial
        self.dials_strangers = False  # who advertise this table, and may be unable to dial us
        self.posts_links = True  # without that, no node has a map of the others
        self.info: TableInfo | None = None
        self.changed = Signal()
        # Reads one link's frames, other than presences. It may raise Malformed.
        self.serve: Callable[[Neighbour, AsyncIterator[Any]], Awaitable[None]] = _ignore
        self._frame_type = Presences | traffic.frames
        self._news = asyncio.Event()

    def post(self, **changes: Any) -> None:
        if self.board.revise(**changes):
            self._announce()

    def renew(self, every: float) -> None:
        """Give a sign of life, if one is due."""
        if now() >= self.board.renewed + every:
            self.board.renew()
            self._news.set()

    def admit(self, members: Iterable[bytes], wanted: Iterable[bytes], *, strangers: bool = False) -> None:
        admitted = frozenset(members), tuple(dict.fromkeys(wanted)), strangers
        if admitted != (self.members, self.wanted, self.dials_strangers):
            self.members, self.wanted, self.dials_strangers = admitted
            self._announce()

    def stop_posting_links(self) -> None:
        """They are most of a presence, which goes to every node."""
        self.posts_links = False
        self.post(links=())

    @property
    def welcomes_watchers(self) -> bool:
        return bool(self.info and not self.info.tournament) and len(self.watchers) < MAX_WATCHERS

    async def carry_watcher(self, link: Link) -> None:
        if not self.welcomes_watchers:
            link.close()
            return
        self.watchers.append(watcher := Neighbour(link, link.key, watcher=True))
        self._news.set()
        try:
            await self._read(watcher)
        finally:
            link.close()
            self.watchers.remove(watcher)

    async def carry(self, link: Link, *, dialled: bool) -> None:
        """Use a link whose peer has named this table, until it closes or a better one replaces it."""
        neighbour = Neighbour(link, self.key if dialled else link.key)
        try:
            if self._supersedes(neighbour) and self._make_room_for(link.key):
                if old := self.neighbours.get(link.key):
                    old.link.close()
                self.neighbours[link.key] = neighbour
                self._relink("linked to", link)
                await self._read(neighbour)
        finally:
            link.close()
            if self.neighbours.get(link.key) is neighbour:
                del self.neighbours[link.key]
                self._relink("lost", link)

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(RENEW_EVERY):
                    await self._news.wait()
            self.renew(RENEW_EVERY)
            self._news.clear()
            self.gossip()
            await asyncio.sleep(GOSSIP_PAUSE)

    def gossip(self) -> None:
        """Give each neighbour the presences that it lacks, but for those that their authors give it."""
        for neighbour in () if self.watching else (*self.neighbours.values(), *self.watchers):
            encoded, holds = self.board.encoded(), neighbour.holds
            direct = () if neighbour.watcher else self.board[neighbour.link.key].links
            lacking = [key for key, data in encoded.items() if holds.get(key) != data]
            lacking = [key for key in lacking if key == self.key or key not in direct]
            neighbour.holds = {key: encoded[key] for key in lacking} | {
                key: data for key, data in holds.items() if encoded.get(key) == data
            }
            for start in range(0, len(lacking), PRESENCES_IN_A_FRAME):
                neighbour.send(
                    Presences(tuple(map(encoded.__getitem__, lacking[start:][:PRESENCES_IN_A_FRAME])))
                )

    async def charge(self, neighbour: Neighbour, frames: int) -> None:
        """Wait, if this takes a link past its rate."""
        await throttle(
            neighbour.bucket, frames * (1 if neighbour.link.key in self.members else STRANGER_SURCHARGE)
        )

    def _supersedes(self, new: Neighbour) -> bool:
        """Of two links that crossed, both ends keep the lower key's. A later one means the old is dead."""
        old = self.neighbours.get(new.link.key)
        return old is None or new.dialler <= old.dialler or new.since > old.since + CROSSING_TIME

    def _make_room_for(self, key: bytes) -> bool:
        if self.watching or key == self.key:
            return key != self.key and not self.neighbours
        strangers = [peer for peer in self.neighbours if peer not in self.members and peer != key]
        if key not in self.members and strangers and len(strangers) >= self.traffic.max_strangers:
            self.neighbours.pop(strangers[0]).link.close()
        return True

    async def _read(self, neighbour: Neighbour) -> None:
        try:
            await self.serve(neighbour, self._frames(neighbour))
        except wire.Malformed:
            logger.warning("%s sent a malformed frame", key_words(neighbour.link.key))
        except LinkClosed:
            pass

    async def _frames(self, neighbour: Neighbour) -> AsyncIterator[Any]:
        while True:
            data = await neighbour.link.receive()
            await self.charge(neighbour, 1 + len(data) // FRAME_UNIT)
            frame: object = wire.decode(data, self._frame_type)
            if not isinstance(frame, Presences):
                yield frame
            elif not neighbour.watcher:
                await self.charge(neighbour, len(frame.signed) // BATCHED)
                for signed in frame.signed:
                    self._take(neighbour, signed)

    def _take(self, neighbour: Neighbour, data: bytes) -> None:
        if self.board.accept(data, neighbour.link.key, self.members, self.neighbours):
            self._announce()
        if author := self.board.author_of(data):
            neighbour.holds[author] = data

    def _relink(self, news: str, link: Link) -> None:
        logger.info("%s %s at %s", news, key_words(link.key), link.address)
        if self.posts_links:
            self.board.revise(links=tuple(sorted(self.neighbours)))
        self._announce()

    def _announce(self) -> None:
        self._news.set()
        self.changed.fire()
