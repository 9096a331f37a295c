"""Opens a game at this laptop, with a seat or without, and stores what it leaves behind."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lanfox.errors import LanfoxError
from lanfox.events import Result
from lanfox.log.charter import Charter, SignedCharter
from lanfox.p2p.mesh import Mesh, Neighbour
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Ended
from lanfox.storage.folder import FINISHED
from lanfox.storage.journal import Journal
from lanfox.table.files import GameFiles, GameHeader
from lanfox.table.frames import GameFrame, Poll
from lanfox.table.play.runner import NodeRunner
from lanfox.table.play.session import GameSession
from lanfox.table.runtime import Laptop, Worker
from lanfox.table.seating import Seating
from lanfox.table.spectate.client import SpectatorSession
from lanfox.table.spectate.server import SpectatorServer
from lanfox.table.transcripts import script_for
from lanfox.tasks import background


@dataclass(frozen=True)
class OpenGame:
    """Once it has ended it goes on answering those who are behind, though its context has closed."""

    seating: Seating[Charter]
    session: GameSession
    server: SpectatorServer
    _files: GameFiles
    _work: Worker
    _journal: Journal | None

    async def deliver(self, neighbour: Neighbour, frame: GameFrame) -> None:
        if isinstance(frame, Poll):
            await self.server.answer(neighbour, frame)
        else:
            await self.session.deliver(neighbour, frame)

    async def serve(self, neighbour: Neighbour, frames: AsyncIterator[GameFrame]) -> None:
        """For a mesh that carries this game alone."""
        async for frame in frames:
            if frame.game == self.session.game_id:
                await self.session.deliver(neighbour, frame)

    async def store(self, ending: Ended) -> Result:
        """The transcript comes first: until it is safe, the game can be resumed to make it again."""
        name = self._journal.path if self._journal else self._files.journal_of(self.seating.charter, None)
        write, path = partial(self._files.write_transcript, name, await self.session.transcript()), ""
        # Nothing depends on a watcher's transcript, so it goes on without one if the disk fails.
        with nullcontext() if self._journal else suppress(LanfoxError):
            path = str(await self._work(write))
        await self._finish_journal()
        return Result(ending.winners, ending.digest.hex(), path, ending.verdict)

    async def give_up_seats(self) -> None:
        await self.session.leave()
        await self._finish_journal()

    async def _finish_journal(self) -> None:
        if self._journal:
            await self._work(partial(self._journal.close, self._journal.path.with_suffix(FINISHED)))


@asynccontextmanager
async def play_game(
    laptop: Laptop, mesh: Mesh[Any], files: GameFiles, header: GameHeader, path: Path
) -> AsyncIterator[OpenGame]:
    """Run the game whose journal is at `path`, for as long as the context lasts."""
    runtime, seating, journal = laptop.runtime, header.seating, Journal(path, laptop.runtime.sync)

    def restore() -> Node:
        signed, saved = SignedCharter(seating.charter, seating.signatures), journal.recover()[1:]
        return runtime.node(signed, script_for(seating.charter), mesh.signer, header.seed, saved)

    try:
        alone = header.port is None and len(seating.keys) == 1
        runner = NodeRunner(await runtime.work(restore), journal, runtime.work, alone=alone)
        async with background() as spawn:
            session = GameSession(laptop, mesh, seating, runner, spawn, mesh.key)
            with session.running():
                yield OpenGame(seating, session, SpectatorServer(session), files, runtime.work, journal)
    finally:
        await asyncio.shield(runtime.work(journal.close))


@asynccontextmanager
async def watch_game(
    laptop: Laptop,
    mesh: Mesh[Any],
    files: GameFiles,
    seating: Seating[Charter],
    sources: Callable[[], Sequence[Neighbour]],
    live: bool,
) -> AsyncIterator[OpenGame]:
    """`live` if the game has only just started, so that there is nothing to retell."""
    runtime, signed = laptop.runtime, SignedCharter(seating.charter, seating.signatures)
    node = await runtime.work(partial(runtime.node, signed, script_for(seating.charter), None, bytes(32), ()))
    runner = NodeRunner(node, None, runtime.work, alone=False)
    async with background() as spawn:
        session = SpectatorSession(laptop, mesh, seating, runner, spawn, sources, live)
        with session.running():
            yield OpenGame(seating, session, SpectatorServer(session), files, runtime.work, None)
