"""The links of one node at one table: one for each peer's key, with posts gossiped over them."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.net.address import Address
from lanfox.net.ports import Link, LinkClosed
from lanfox.rates import TokenBucket
from lanfox.table.bulletin import Bulletin, is_newer
from lanfox.table.frames import (
    MAX_ROOM,
    MAX_SMALL_FRAME,
    MAX_VISITORS,
    GameFrame,
    Poll,
    Seating,
    Showing,
    SignedPost,
    TableInfo,
    read_frame,
)
from lanfox.tasks import Signal, now, throttle

GOSSIP_PAUSE = 0.05  # seconds between rounds of gossip, so that a burst of changes makes one post
CROSSING_TIME = 2.0  # seconds within which two links to one peer count as dialled at the same moment
VISITING_TIME = 30.0  # seconds that a node may stay linked without a seat
FRAMES_PER_SECOND = 500  # read from one link; a longer frame counts once for each FRAME_UNIT
FRAME_BURST = 2000
FRAME_UNIT = 16 * 1024  # bytes
VISITOR_SURCHARGE = 10  # a visitor's frames count this many times
MAX_WATCHERS = 8  # at one node
PEEKS_PER_SECOND = 10  # read from one watcher


@dataclass(eq=False)
class Neighbour:
    link: Link
    dialler: bytes
    since: float = field(default_factory=now)
    holds: dict[bytes, SignedPost] = field(default_factory=dict)  # the posts that it is known to have
    shown: Seating | None = None  # on a watcher's link


def _give(neighbour: Neighbour, posts: Mapping[bytes, SignedPost], but_for: Collection[bytes]) -> None:
    neighbour.holds = {key: held for key, held in neighbour.holds.items() if key in posts}
    for key, signed in posts.items():
        if key not in but_for and is_newer(signed, neighbour.holds.get(key)):
            neighbour.holds[key] = signed
            neighbour.link.send(wire.encode(signed))


class Mesh:
    def __init__(self, table: bytes, signer: Signer) -> None:
        self.table, self.signer, self.key = table, signer, signer.key
        self.posts = Bulletin(table, signer)
        self.neighbours: dict[bytes, Neighbour] = {}
        self.watchers: list[Neighbour] = []  # they are told things, but are on nobody's map
        self.watching = False  # then our one neighbour has us as a watcher
        self.members: tuple[bytes, ...] = ()
        self.open = True  # to nodes without a seat
        self.info: TableInfo | None = None
        self.roll: Seating | None = None  # that watchers are shown; without one, there are none
        self.heard: TableInfo | None = None  # from the last node that was dialled
        self.changed = Signal()
        # Given a member's frames and a watcher's peeks, one at a time for each link. It may raise Malformed.
        self.deliver: Callable[[Neighbour, GameFrame], Awaitable[None]] | None = None
        self._news = asyncio.Event()

    def post(self, **changes: Any) -> None:
        if self.posts.revise(**changes):
            self._announce()

    def admit(self, members: Iterable[bytes], *, visitors: bool) -> None:
        members = tuple(dict.fromkeys(members))
        if (members, visitors) != (self.members, self.open):
            self.members, self.open = members, visitors
            self._announce()

    def admit_also(self, members: Iterable[bytes]) -> None:
        """Between games: the latest members stay too, as far as there is room, so that nobody is lost."""
        self.admit(list(dict.fromkeys([*members, *self.members]))[: 2 * MAX_ROOM], visitors=True)

    def show(self, roll: Seating | None) -> None:
        if roll != self.roll:
            self.roll = roll
            self._announce()

    def set_watching(self, watching: bool) -> None:
        """A link is of one kind or the other from its hello on, so all are made anew."""
        if watching != self.watching:
            self.watching, self.roll, self.info, self.heard = watching, None, None, None
            for neighbour in self.neighbours.values():
                neighbour.link.close()
            self.neighbours.clear()
            self._relink()

    def relays(self) -> dict[bytes, Address]:
        """For each node, the address of the neighbour through which it comes."""
        return {key: self.neighbours[hop].link.address for key, hop in self.posts.first_hops().items()}

    @property
    def welcomes_watchers(self) -> bool:
        return self.roll is not None and len(self.watchers) < MAX_WATCHERS

    async def carry_watcher(self, link: Link) -> None:
        """Nothing is taken from a watcher but peeks."""
        if not self.welcomes_watchers:
            link.close()
            return
        self.watchers.append(watcher := Neighbour(link, link.key))
        self._news.set()
        bucket = TokenBucket(PEEKS_PER_SECOND, PEEKS_PER_SECOND)
        try:
            with suppress(LinkClosed, wire.Malformed):
                while len(data := await link.receive()) <= MAX_SMALL_FRAME:
                    await throttle(bucket, 1)
                    peek: Poll = wire.decode(data, Poll)
                    if self.deliver:
                        await self.deliver(watcher, peek)
        finally:
            link.close()
            self.watchers.remove(watcher)

    async def carry(self, link: Link, *, dialled: bool) -> None:
        """Use a link whose peer has named this table, until it closes or a better one replaces it."""
        neighbour = Neighbour(link, self.key if dialled else link.key)
        try:
            if self._has_room_for(link.key) and self._supersedes(neighbour):
                if old := self.neighbours.get(link.key):
                    old.link.close()
                self.neighbours[link.key] = neighbour
                self._relink()
                with suppress(LinkClosed, wire.Malformed):
                    await self._read(neighbour)
        finally:
            link.close()
            if self.neighbours.get(link.key) is neighbour:
                del self.neighbours[link.key]
                self._relink()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(VISITING_TIME / 2):
                    await self._news.wait()
            self._news.clear()
            self.gossip()
            for key, neighbour in self.neighbours.items():
                if key not in self.members and (not self.open or now() > neighbour.since + VISITING_TIME):
                    neighbour.link.close()
            for watcher in () if self.roll else self.watchers:
                watcher.link.close()
            await asyncio.sleep(GOSSIP_PAUSE)

    def gossip(self) -> None:
        """Give each neighbour the posts that it lacks, but for those that their authors give it."""
        if self.watching or not (self.neighbours or self.watchers):
            return
        posts = {signed.post.key: signed for signed in self.posts.all_signed()}
        for peer, neighbour in self.neighbours.items():
            _give(neighbour, posts, but_for=set(self.posts[peer].links) - {self.key})
        for watcher in self.watchers:
            _give(watcher, posts, but_for=posts.keys() - {self.key, *self.members})
            if self.roll and watcher.shown != self.roll:
                watcher.shown = self.roll
                watcher.link.send(wire.encode(Showing(self.roll)))

    def _has_room_for(self, key: bytes) -> bool:
        if self.watching:
            return not self.neighbours
        visitors = sum(peer not in self.members for peer in self.neighbours if peer != key)
        return key != self.key and (key in self.members or (self.open and visitors < MAX_VISITORS))

    def _supersedes(self, new: Neighbour) -> bool:
        """Of two links that crossed, both ends keep the lower key's. A later one means the old is dead."""
        old = self.neighbours.get(new.link.key)
        return old is None or new.dialler <= old.dialler or new.since > old.since + CROSSING_TIME

    async def _read(self, neighbour: Neighbour) -> None:
        bucket = TokenBucket(FRAMES_PER_SECOND, FRAME_BURST)
        while True:
            data = await neighbour.link.receive()
            member = neighbour.link.key in self.members
            await throttle(bucket, (1 + len(data) // FRAME_UNIT) * (1 if member else VISITOR_SURCHARGE))
            frame = read_frame(data)
            if isinstance(frame, SignedPost):
                self._take(neighbour, frame)
            elif isinstance(frame, Showing):
                neighbour.shown = frame.roll
                self.changed.fire()
            elif member and self.deliver:
                await self.deliver(neighbour, frame)

    def _take(self, neighbour: Neighbour, signed: SignedPost) -> None:
        key = signed.post.key
        if self.open or key in self.members:
            if is_newer(signed, neighbour.holds.get(key)):
                neighbour.holds[key] = signed
            if self.posts.accept(signed):
                self.posts.forget_visitors(self.members)
                self._announce()

    def _relink(self) -> None:
        self.posts.revise(links=tuple(sorted(self.neighbours)))
        self._announce()

    def _announce(self) -> None:
        self._news.set()
        self.changed.fire()
