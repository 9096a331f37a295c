"""A session with its files: the journal that it starts from, and the transcript that it leaves."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lanfox import wire
from lanfox.events import Result
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Ended
from lanfox.table.files import FINISHED, Files, Header
from lanfox.table.journal import Journal, create
from lanfox.table.machine import Machine
from lanfox.table.mesh import Mesh
from lanfox.table.players import Laptop
from lanfox.table.runner import Runner
from lanfox.table.session import Session
from lanfox.table.timing import background
from lanfox.table.transcripts import script_for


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
        runner = Runner(await machine.work(restore), journal, machine.work, alone=len(roll.keys) == 1)
        async with background() as spawn:
            session = Session(laptop, mesh, roll, runner, spawn)
            spawn(session.play())
            spawn(session.keep_time())
            mesh.deliver = session.courier.deliver
            try:
                yield KeptGame(session, journal, files, machine)
            finally:
                mesh.deliver = None
                runner.stop()
                laptop.desk.clear()
    finally:
        await asyncio.shield(machine.work(journal.close))
