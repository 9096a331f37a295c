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
from lanfox.table.files import FINISHED, Files, Header
from lanfox.table.frames import Roll
from lanfox.table.journal import Journal, create
from lanfox.table.machine import Machine
from lanfox.table.mesh import Mesh
from lanfox.table.players import Laptop
from lanfox.table.runner import Runner
from lanfox.table.session import Session
from lanfox.table.spectating import Spectating
from lanfox.table.timing import Spawn, background
from lanfox.table.transcripts import script_for

S = TypeVar("S", bound=Session)


@dataclass(frozen=True)
class KeptGame:
    session: Session
    _journal: Journal
    _files: Files
    _machine: Machine

    async def store(self, ending: Ended) -> Result:
        """The transcript comes first: until it is safe, the game can be resumed to make it again."""
        write = partial(self._files.write_transcript, self._journal.path, await self.session.transcript())
        path = await self._machine.work(write)
        await self._finish()
        return Result(ending.winners, ending.digest.hex(), str(path), ending.verdict)

    async def give_up_seats(self) -> None:
        await self.session.leave()
        await self._finish()

    async def _finish(self) -> None:
        await self._machine.work(partial(self._journal.close, self._journal.path.with_suffix(FINISHED)))


@dataclass(frozen=True)
class WatchedGame:
    session: Spectating
    _roll: Roll
    _files: Files
    _machine: Machine

    async def store(self, ending: Ended) -> Result:
        """Nothing depends on a watcher's transcript, so it goes on without one if the disk fails."""
        name, path = self._files.journal_of(self._roll.charter, seat=0), ""
        write = partial(self._files.write_transcript, name, await self.session.transcript())
        with suppress(LanfoxError):
            path = str(await self._machine.work(write))
        return Result(ending.winners, ending.digest.hex(), path, ending.verdict)


@asynccontextmanager
async def keep_game(
    laptop: Laptop, mesh: Mesh, files: Files, header: Header, resumed: Path | None
) -> AsyncIterator[KeptGame]:
    """Run a new game, or the one in the journal `resumed`, for as long as the context lasts."""
    machine, roll = laptop.machine, header.roll
    path = resumed or files.new_journal(header)
    if not resumed:
        await machine.work(partial(create, path, wire.encode(header), machine.sync))
    journal = Journal(path, machine.sync)

    def restore() -> Node:
        saved = journal.recover()[1:]
        return machine.node(roll.signed, script_for(roll.charter), mesh.signer, header.seed, saved)

    try:
        runner = Runner(
            await machine.work(restore),
            journal,
            machine.work,
            alone=header.port is None and len(roll.keys) == 1,
        )
        async with _running(laptop, mesh, partial(Session, laptop, mesh, roll, runner)) as session:
            yield KeptGame(session, journal, files, machine)
    finally:
        await asyncio.shield(machine.work(journal.close))


@asynccontextmanager
async def watch_game(
    laptop: Laptop, mesh: Mesh, files: Files, roll: Roll, live: bool
) -> AsyncIterator[WatchedGame]:
    machine = laptop.machine
    node = await machine.work(
        partial(machine.node, roll.signed, script_for(roll.charter), None, bytes(32), ())
    )
    runner = Runner(node, None, machine.work, alone=False)
    async with _running(laptop, mesh, partial(Spectating, laptop, mesh, roll, runner, live=live)) as session:
        yield WatchedGame(session, roll, files, machine)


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
            laptop.desk.clear()
