"""Opens, enters and resumes tournaments, with a table's wiring."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial

from lanfox.p2p.finder import Listing
from lanfox.storage.folder import StoredGame
from lanfox.table.feed import Table
from lanfox.table.runtime import Worker, WorkerThread
from lanfox.table.service import TableService
from lanfox.tournament.consensus.proposals import Proposal, check_proposal
from lanfox.tournament.consensus.replica import Replica
from lanfox.tournament.live import files
from lanfox.tournament.live.files import TournamentFolder, read_tournament_header
from lanfox.tournament.live.frames import TOURNAMENT_TRAFFIC
from lanfox.tournament.live.lobby import TournamentHost
from lanfox.tournament.live.shell import TournamentShell


class TournamentService:
    """Entering raises LanfoxError if a place can't be had."""

    def __init__(
        self, tables: TableService, check: Worker | None = None, replica: Callable[..., Replica] = Replica
    ) -> None:
        """Other tables' games are checked on `check`, so that our own never waits for them."""
        self._tables = tables
        self._shell = partial(TournamentShell, check=check or WorkerThread(), replica=replica)

    @asynccontextmanager
    async def host(self, proposal: Proposal) -> AsyncIterator[Table]:
        check_proposal(proposal)
        async with self._tables.wired(None, TOURNAMENT_TRAFFIC, {}) as wiring:
            shell = self._shell(wiring, self._tables.people()[0], ())
            shell.room.open(TournamentHost(wiring.node, wiring.mesh.table, proposal))
            async with shell.entered():
                yield shell

    def join(self, where: Listing | str) -> AbstractAsyncContextManager[Table]:
        """During round 1 it asks for late entry."""
        name = self._tables.people()[0]
        return self._tables.joined(
            where, TOURNAMENT_TRAFFIC, lambda wiring, known: self._shell(wiring, name, known), tournament=True
        )

    @asynccontextmanager
    async def resume(self, stored: StoredGame) -> AsyncIterator[Table]:
        header, folder = read_tournament_header(stored.path), TournamentFolder(stored.path.parent)
        seating = header.signed_charter.seating
        known = {key: [endpoint.address for endpoint in endpoints] for key, endpoints in header.endpoints}
        async with self._tables.wired(
            seating.charter.table, TOURNAMENT_TRAFFIC, known, header.key, header.port
        ) as wiring:
            shell = self._shell(wiring, self._tables.people()[0], (), resumed=(header, folder))
            shell.room.resume(seating)
            async with shell.entered():
                yield shell

    def interrupted(self) -> Sequence[StoredGame]:
        return files.interrupted(self._tables.home)

    def records(self) -> Sequence[StoredGame]:
        return files.records(self._tables.home)
