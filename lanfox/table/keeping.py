"""A session with its files: the journal that it starts from, and the transcript that it leaves."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.events import Result
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Ended
from lanfox.storage.journal import Journal, create
from lanfox.table.files import FINISHED, GameFiles, GameHeader
from lanfox.table.frames import Seating
from lanfox.table.mesh import Mesh
from lanfox.table.play.players import Laptop
from lanfox.table.play.runner import NodeRunner
from lanfox.table.play.session import GameSession
from lanfox.table.runtime import Runtime
from lanfox.table.spectate.client import SpectatorSession
from lanfox.table.transcripts import script_for
from lanfox.tasks import Spawn, background

S = TypeVar("S", bound=GameSession)


@dataclass(frozen=True)
class KeptGame:
    session: GameSession
    _journal: Journal
    _files: GameFiles
    _runtime: Runtime

    async def store(self, ending: Ended) -> Result:
        """The transcript comes first: until it is safe, the game can be resumed to make it again."""
        write = partial(self._files.write_transcript, self._journal.path, await self.session.transcript())
        path = await self._runtime.work(write)
        await self._finish()
        return Result(ending.winners, ending.digest.hex(), str(path), ending.verdict)

    async def give_up_seats(self) -> None:
        await self.session.leave()
        await self._finish()

    async def _finish(self) -> None:
        await self._runtime.work(partial(self._journal.close, self._journal.path.with_suffix(FINISHED)))


@dataclass(frozen=True)
class WatchedGame:
    session: SpectatorSession
    _roll: Seating
    _files: GameFiles
    _runtime: Runtime

    async def store(self, ending: Ended) -> Result:
        """Nothing depends on a watcher's transcript, so it goes on without one if the disk fails."""
        name, path = self._files.journal_of(self._roll.charter, seat=0), ""
        write = partial(self._files.write_transcript, name, await self.session.transcript())
        with suppress(LanfoxError):
            path = str(await self._runtime.work(write))
        return Result(ending.winners, ending.digest.hex(), path, ending.verdict)


@asynccontextmanager
async def keep_game(
    laptop: Laptop, mesh: Mesh, files: GameFiles, header: GameHeader, resumed: Path | None
) -> AsyncIterator[KeptGame]:
    """Run a new game, or the one in the journal `resumed`, for as long as the context lasts."""
    runtime, roll = laptop.runtime, header.roll
    path = resumed or files.new_journal(header)
    if not resumed:
        await runtime.work(partial(create, path, wire.encode(header), runtime.sync))
    journal = Journal(path, runtime.sync)

    def restore() -> Node:
        saved = journal.recover()[1:]
        return runtime.node(roll.signed, script_for(roll.charter), mesh.signer, header.seed, saved)

    try:
        runner = NodeRunner(
            await runtime.work(restore),
            journal,
            runtime.work,
            alone=header.port is None and len(roll.keys) == 1,
        )
        async with _running(laptop, mesh, partial(GameSession, laptop, mesh, roll, runner)) as session:
            yield KeptGame(session, journal, files, runtime)
    finally:
        await asyncio.shield(runtime.work(journal.close))


@asynccontextmanager
async def watch_game(
    laptop: Laptop, mesh: Mesh, files: GameFiles, roll: Seating, live: bool
) -> AsyncIterator[WatchedGame]:
    runtime = laptop.runtime
    node = await runtime.work(
        partial(runtime.node, roll.signed, script_for(roll.charter), None, bytes(32), ())
    )
    runner = NodeRunner(node, None, runtime.work, alone=False)
    async with _running(
        laptop, mesh, partial(SpectatorSession, laptop, mesh, roll, runner, live=live)
    ) as session:
        yield WatchedGame(session, roll, files, runtime)


@asynccontextmanager
async def _running(laptop: Laptop, mesh: Mesh, begin: Callable[[Spawn], S]) -> AsyncIterator[S]:
    async with background() as spawn:
        session = begin(spawn)
        spawn(session.play())
        spawn(session.keep_time())
        mesh.deliver = session.deliver
        try:
            yield session
        finally:
            mesh.deliver = None
            session.runner.stop()
            laptop.prompts.clear()
