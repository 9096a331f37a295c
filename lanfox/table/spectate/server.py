"""Serves one game to nodes without a seat. They ask, and are told; nothing of theirs reaches the Node."""

from contextlib import suppress

from lanfox import wire
from lanfox.log import records
from lanfox.log.records import Aside, Chat, ClockCall, Pointing, Signed
from lanfox.p2p.mesh import Neighbour
from lanfox.rates import TokenBucket
from lanfox.sealed.holdings import MAX_BATCH_BYTES
from lanfox.table.frames import MAX_TENTHS, ItemFrame, Poll, PollReply
from lanfox.table.play.relay import FAR_BEHIND
from lanfox.table.play.runner import Stopped
from lanfox.table.play.session import GameSession
from lanfox.tasks import Signal, now, throttle

BYTES_PER_SECOND = 1024 * 1024  # in the answers to everyone's polls together, so that new keys earn no more
BYTE_BURST = 4 * 1024 * 1024
LEAST_COST = 32 * 1024  # bytes that an answer counts as
LIVE_FOR = 10.0  # seconds after its last poll that a spectator is still sent each new item
LINGER = 6.0  # seconds, at most, for spectators who haven't been told the end

PUBLIC_REMARKS = (Chat, Pointing, ClockCall)  # any other aside is for the players, though it is encrypted


class SpectatorServer:
    def __init__(self, session: GameSession) -> None:
        self._session, self._game, self._runner = session, session.game_id, session.runner
        self._bucket = TokenBucket(BYTES_PER_SECOND, BYTE_BURST)
        self._live: dict[Neighbour, float] = {}  # those who have caught up, and until when
        self._expecting: dict[Neighbour, float] = {}  # those who have yet to hear the end, and until when
        self._pointers: dict[int, bytes] = {}  # each seat's latest, for whoever comes in mid-talk
        self._answered = Signal()
        session.on_item = self._pass_on

    def _pass_on(self, item: bytes) -> None:
        """An item that is new to this node."""
        record: records.Item = wire.decode(item, records.Item)
        if isinstance(record, Signed) and isinstance(aside := record.statement, Aside):
            if not isinstance(aside.remark, PUBLIC_REMARKS):
                return
            if isinstance(aside.remark, Pointing):
                self._pointers[aside.seat] = item
        for spectator in _unexpired(self._live):
            self._send(spectator, item)

    async def answer(self, spectator: Neighbour, poll: Poll) -> None:
        """Raises Malformed."""
        if not self._session.is_live:
            return
        await throttle(self._bucket, LEAST_COST)
        with suppress(Stopped):
            ended = bool(self._session.ending)  # before the items are taken, so that it is true of them
            items, position = await self._runner.query(lambda n: (n.catch_up(poll.position), n.position()))
            size = sum(map(len, items))
            self._bucket.borrow(now(), size)
            more = len(items) >= FAR_BEHIND or size > MAX_BATCH_BYTES
            if not more:
                items += () if spectator in _unexpired(self._live) else self._pointers.values()
                self._live[spectator] = now() + LIVE_FOR
            for item in items:
                self._send(spectator, item)
            clock = self._session.clock
            tenths = None if clock.seconds is None else min(round(10 * clock.seconds), MAX_TENTHS)
            spectator.send(PollReply(self._game, more, position, ended, tenths, clock.paused))
            _unexpired(self._expecting)[spectator] = now() + (0 if ended and not more else LIVE_FOR)
            self._answered.fire()

    async def linger(self) -> None:
        await self._answered.until(lambda: not _unexpired(self._expecting), LINGER)

    def _send(self, spectator: Neighbour, item: bytes) -> None:
        spectator.send(ItemFrame(self._game, item))


def _unexpired(deadlines: dict[Neighbour, float]) -> dict[Neighbour, float]:
    for spectator in [each for each, until in deadlines.items() if until <= now()]:
        del deadlines[spectator]
    return deadlines
