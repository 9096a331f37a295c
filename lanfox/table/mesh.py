"""The links of one node at one table: one for each peer's key, with posts gossiped over them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.net.ports import Link, LinkClosed
from lanfox.table.bulletin import Bulletin, is_newer
from lanfox.table.frames import MAX_VISITORS, Heartbeat, Item, Poster, SignedPost, read_frame
from lanfox.table.timing import Allowance, Pulse, now

GOSSIP_PAUSE = 0.05  # seconds between rounds of gossip, so that a burst of changes makes one post
CROSSING_TIME = 2.0  # seconds within which two links to one peer count as dialled at the same moment
VISITING_TIME = 30.0  # seconds that a node may stay linked without a seat
FRAMES_PER_SECOND = 500  # read from one link; a longer frame counts once for each FRAME_UNIT
FRAME_BURST = 2000
FRAME_UNIT = 16 * 1024  # bytes
VISITOR_SURCHARGE = 10  # a visitor's frames count this many times


@dataclass(eq=False)
class Neighbour:
    link: Link
    dialler: bytes
    since: float = field(default_factory=now)
    holds: dict[bytes, SignedPost] = field(default_factory=dict)  # the posts that it is known to have


class Mesh:
    def __init__(self, table: bytes, signer: Signer) -> None:
        self.table, self.signer, self.key = table, signer, signer.key
        self.posts = Bulletin(table, signer)
        self.neighbours: dict[bytes, Neighbour] = {}
        self.members: tuple[bytes, ...] = ()
        self.open = True  # to nodes without a seat
        self.poster: Poster | None = None
        self.heard: Poster | None = None  # from the last node that was dialled
        self.changed = Pulse()
        # Given a member's frames, one at a time for each link. It may raise Malformed.
        self.deliver: Callable[[Neighbour, Heartbeat | Item], Awaitable[None]] | None = None
        self._news = asyncio.Event()

    def post(self, **changes: Any) -> None:
        if self.posts.revise(**changes):
            self._announce()

    def admit(self, members: Iterable[bytes], *, visitors: bool) -> None:
        members = tuple(dict.fromkeys(members))
        if (members, visitors) != (self.members, self.open):
            self.members, self.open = members, visitors
            self._announce()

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
            await asyncio.sleep(GOSSIP_PAUSE)

    def gossip(self) -> None:
        """Give each neighbour the posts that it lacks, but for those that their authors give it."""
        if not self.neighbours:
            return
        posts = {signed.post.key: signed for signed in self.posts.all_signed()}
        for peer, neighbour in self.neighbours.items():
            neighbour.holds = {key: held for key, held in neighbour.holds.items() if key in posts}
            direct = set(self.posts[peer].links) - {self.key}
            for key, signed in posts.items():
                if key not in direct and is_newer(signed, neighbour.holds.get(key)):
                    neighbour.holds[key] = signed
                    neighbour.link.send(wire.encode(signed))

    def _has_room_for(self, key: bytes) -> bool:
        visitors = sum(peer not in self.members for peer in self.neighbours if peer != key)
        return key != self.key and (key in self.members or (self.open and visitors < MAX_VISITORS))

    def _supersedes(self, new: Neighbour) -> bool:
        """Of two links that crossed, both ends keep the lower key's. A later one means the old is dead."""
        old = self.neighbours.get(new.link.key)
        return old is None or new.dialler <= old.dialler or new.since > old.since + CROSSING_TIME

    async def _read(self, neighbour: Neighbour) -> None:
        allowance = Allowance(FRAMES_PER_SECOND, FRAME_BURST)
        while True:
            data = await neighbour.link.receive()
            member = neighbour.link.key in self.members
            await allowance.spend((1 + len(data) // FRAME_UNIT) * (1 if member else VISITOR_SURCHARGE))
            frame = read_frame(data)
            if isinstance(frame, SignedPost):
                self._take(neighbour, frame)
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
