"""One neighbour: what it has been told, and the table's link that runs inside ours."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lanfox import wire
from lanfox.net.ports import Link, LinkClosed
from lanfox.p2p.frames import MAX_BATCH
from lanfox.table.seating import Seating
from lanfox.tasks import Signal
from lanfox.tournament.consensus.charter import TournamentCharter
from lanfox.tournament.consensus.facts import PIECE, Quorum
from lanfox.tournament.consensus.round_facts import Need
from lanfox.tournament.live.frames import Facts, GossipFrame, PeerStatus, Piece, Tunnelled

MAX_UNREAD = 64  # frames in a tunnel; then the link's reader waits
MAX_WAITING = 256  # reports and quorums from one neighbour whose logs we haven't judged yet


class Tunnel:
    """A Link."""

    def __init__(self, outer: Link) -> None:
        self._outer, self.key, self.address = outer, outer.key, outer.address
        self._unread: deque[bytes] = deque()
        self._moved = Signal()
        self._closed = False

    def send(self, frame: bytes) -> None:
        if not self._closed:
            self._outer.send(wire.encode(Tunnelled(frame)))

    async def receive(self) -> bytes:
        await self._moved.until(lambda: self._unread or self._closed)
        if not self._unread:
            raise LinkClosed
        self._moved.fire()
        return self._unread.popleft()

    def close(self) -> None:
        self._closed = True
        self._moved.fire()

    async def deliver(self, frame: bytes) -> None:
        if len(self._unread) >= MAX_UNREAD:
            await self._moved.until(lambda: len(self._unread) < MAX_UNREAD or self._closed)
        if not self._closed:
            self._unread.append(frame)
            self._moved.fire()


@dataclass(eq=False)
class Peer:
    link: Link
    status: PeerStatus | None = None
    told: PeerStatus | None = None
    has_charter: bool = False
    offered: Seating[TournamentCharter] | None = None  # the started tournament that it showed us
    quorums: dict[int, Quorum] = field(default_factory=dict)  # the last between us, for each round
    news: Sequence[bytes] = ()  # the facts of the round in which it was last sent any
    sent: int = 0  # of those
    holds: set[bytes] = field(default_factory=set)  # those that it sent us
    tunnel: Tunnel | None = None
    # What it passed on, to be heard again once we have fetched and judged a log.
    waiting: asyncio.Queue[tuple[int, Callable[[], list[Need]]]] = field(
        default_factory=lambda: asyncio.Queue(MAX_WAITING)
    )
    piece: Piece | None = None
    answered: Signal = field(default_factory=Signal)

    def send(self, frame: GossipFrame) -> None:
        self.link.send(wire.encode(frame))

    def send_facts(self, news: Sequence[bytes]) -> bool:
        """One frame of them. Returns whether there are more."""
        self.follow(news)
        batch, size = list[bytes](), 0
        while self.sent < len(news) and len(batch) < MAX_BATCH:
            if (fact := news[self.sent]) not in self.holds:
                if (size := size + len(fact)) > PIECE and batch:
                    break
                batch.append(fact)
            self.sent += 1
        if batch:
            self.send(Facts(tuple(batch)))
        return self.sent < len(news)

    def follow(self, news: Sequence[bytes]) -> None:
        if news is not self.news:
            self.news, self.sent, self.holds = news, 0, set()

    def close_tunnel(self) -> None:
        if self.tunnel:
            self.tunnel.close()
            self.tunnel = None
