"""The logs of a tournament's games. Each is fetched from one neighbour, judged once, and kept on disk."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Lock

from lanfox.errors import LanfoxError
from lanfox.log.charter import Charter
from lanfox.storage.disk import trouble, write_whole
from lanfox.table.runtime import Runtime, Worker
from lanfox.tasks import Signal
from lanfox.tournament.consensus.facts import PIECE
from lanfox.tournament.consensus.judging import MAX_LOG, BadLog, Judged, judge, log_id, log_of
from lanfox.tournament.consensus.replica import Replica
from lanfox.tournament.consensus.round_facts import Need
from lanfox.tournament.live.frames import Piece, Want
from lanfox.tournament.live.peers import Peer

PIECE_TIME = 30.0  # seconds for a neighbour to send one piece
FIRST_REFUSAL = 5.0  # seconds that one neighbour has a log to itself; then another is asked too


class GameLogStore:
    def __init__(self, replica: Replica, folder: Path, runtime: Runtime, check: Worker) -> None:
        self._replica, self._folder, self._sync, self._work, self._check = (
            replica,
            folder,
            runtime.sync,
            runtime.work,
            check,
        )
        self._fetching: set[Need] = set()
        self._judging: set[Need] = set()
        self._liars: set[tuple[int, bytes | None]] = set()  # who passed on a false log, and in which round
        self._moved = Signal()
        self._storing = Lock()  # our own log and our opponent's copy of it are stored on different workers

    def read(self, log: bytes) -> bytes:
        """Raises LanfoxError."""
        with suppress(OSError):
            if log_id(data := self._path(log).read_bytes()) == log:
                return data
        raise LanfoxError(
            f"A game's file in {self._folder} is missing or damaged, so there can be no record."
        )

    async def piece(self, want: Want) -> Piece:
        """An empty one if we haven't got it."""

        def read() -> bytes:
            with suppress(OSError), self._path(want.log).open("rb") as file:
                file.seek(min(want.piece * PIECE, MAX_LOG))
                return file.read(PIECE)
            return b""

        return Piece(want.log, want.piece, await self._work(read))

    async def add_own(self, transcript: bytes) -> tuple[bytes, Judged] | None:
        def job() -> tuple[bytes, Judged] | None:
            if (found := log_of(transcript)) is None:
                return None
            self._store(found[0])
            return log_id(found[0]), found[1]

        return await self._work(job)  # not behind the checking of other tables' games

    async def obtain(self, need: Need, peer: Peer | None) -> None:
        """Judge a log of the open round. Raises BadLog if it can't be had from the disk or that neighbour."""
        facts, source = self._replica.facts, (self._replica.ledger.round, peer.link.key if peer else None)
        await self._moved.until(lambda: need not in self._fetching, FIRST_REFUSAL)
        await self._moved.until(lambda: need not in self._judging)
        if need in facts.judged or facts is not self._replica.facts or source in self._liars:
            return
        with self._marking(self._fetching, need):
            log = await self._work(partial(self._stored, need[1])) or await self._fetch(need[1], peer)
            await self._moved.until(lambda: need not in self._judging)
            if need not in facts.judged:
                with self._marking(self._judging, need):
                    try:
                        facts.judged[need] = await self._check(
                            partial(self._judge, facts.charters[need[0]], log)
                        )
                    except BadLog:
                        self._liars.add(source)

    @contextmanager
    def _marking(self, busy: set[Need], need: Need) -> Iterator[None]:
        busy.add(need)
        try:
            yield
        finally:
            busy.discard(need)
            self._moved.fire()

    async def _fetch(self, id: bytes, peer: Peer | None) -> bytes:
        pieces: list[bytes] = []
        while peer and len(pieces) * PIECE <= MAX_LOG and (not pieces or len(pieces[-1]) == PIECE):
            peer.piece = None
            peer.send(Want(id, len(pieces)))
            await peer.answered.until(lambda: peer.piece, PIECE_TIME)
            if (piece := peer.piece) is None:
                break
            pieces.append(piece.data)
        if len(log := b"".join(pieces)) > MAX_LOG or log_id(log) != id:
            raise BadLog("didn't arrive")
        return log

    def _stored(self, log: bytes) -> bytes | None:
        with suppress(LanfoxError):
            return self.read(log)
        return None

    def _judge(self, charter: Charter, log: bytes) -> Judged:
        judged = judge(charter, log)
        self._store(log)
        return judged

    def _store(self, log: bytes) -> None:
        try:
            with self._storing:
                write_whole(self._path(log_id(log)), log, self._sync)
        except OSError as error:
            raise LanfoxError(
                f"A game can't be saved in {self._folder} ({trouble(error)}). "
                "Fix that, then run `lanfox resume`."
            ) from None

    def _path(self, log: bytes) -> Path:
        return self._folder / log.hex()
