"""The real Clubhouse: it wires an identity, the network and the data folder into a tournament."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from lanfox.errors import LanfoxError
from lanfox.net.address import Address
from lanfox.net.ports import Connect
from lanfox.storage.identity import passing_identity
from lanfox.table.feed import Feed
from lanfox.table.files import GameFiles
from lanfox.table.greeting import IncomingLinks, listen
from lanfox.table.play.players import Laptop
from lanfox.table.ports import Listing, StoredGame, Table
from lanfox.table.prompts import OpenPrompts
from lanfox.table.runtime import Runtime, Worker, WorkerThread
from lanfox.table.search import find_table
from lanfox.table.seeker import TableFinder
from lanfox.text import distinct_names
from lanfox.tournament.consensus import proposals
from lanfox.tournament.consensus.replica import Replica
from lanfox.tournament.live import files
from lanfox.tournament.live.files import TournamentFolder, TournamentHeader
from lanfox.tournament.live.lobby import Candidate, Convener
from lanfox.tournament.live.reporter import TournamentFeed
from lanfox.tournament.live.shell import Attendance
from lanfox.tournament.ports import Proposal
from lanfox.tournament.web import ENOUGH, Web, WebDialler

Whereabouts = Mapping[bytes, Sequence[Address]]
Opening = Callable[[Web, Feed], Convener | Candidate | tuple[TournamentHeader, TournamentFolder]]


class TournamentService:
    def __init__(
        self,
        home: Path,
        connect: Connect,
        name: str | None = None,
        *,
        auto: bool = False,
        paced: bool = True,
        port: int | None = None,
        runtime: Runtime | None = None,
        check: Worker | None = None,
        replica: Callable[..., Replica] = Replica,
    ) -> None:
        """As `LanHall`. Other tables' games are checked on `check`, so that our own never waits for them."""
        self._home, self._connect, self._port = home, connect, port
        self._auto, self._paced = auto, paced and not auto
        self._runtime, self._check, self._replica = runtime or Runtime(), check or WorkerThread(), replica
        self._name = distinct_names([name or GameFiles(home, self._runtime.sync).name() or ""])[0]

    async def nearby(self) -> AsyncIterator[Sequence[Listing]]:
        async with (
            self._connect(passing_identity()) as network,
            aclosing(TableFinder(network).follow()) as news,
        ):
            async for tables in news:
                yield [table for table in tables if table.tournament]

    @asynccontextmanager
    async def host(self, proposal: Proposal) -> AsyncIterator[Table]:
        proposals.check(proposal)

        def opening(web: Web, feed: Feed) -> Convener:
            return Convener(web, feed, self._runtime.fresh, self._name, self._auto, proposal)

        async with self._attend(self._runtime.fresh(16), opening, {}) as attendance:
            yield attendance

    @asynccontextmanager
    async def join(self, where: Listing | str) -> AsyncIterator[Table]:
        async with self._connect(passing_identity()) as network:
            found = await find_table(network, where, tournament=True)
        if found.closed:
            raise LanfoxError(found.closed)
        host, answers = found.answers[0].info.host, found.answers[:ENOUGH]
        known = {host: ()} | {answer.key: answer.addresses for answer in answers}

        def opening(web: Web, feed: Feed) -> Candidate:
            web.admit(known, visitors=False)
            return Candidate(web, feed, self._runtime.fresh, self._name, self._auto, host)

        async with self._attend(answers[0].table, opening, known) as attendance:
            yield attendance

    @asynccontextmanager
    async def resume(self, stored: StoredGame) -> AsyncIterator[Table]:
        header, folder = files.read_header(stored.path), TournamentFolder(stored.path.parent)
        known = {key: [endpoint.address for endpoint in endpoints] for key, endpoints in header.endpoints}
        async with self._attend(
            header.signed_charter.charter.table, lambda *_: (header, folder), known, header
        ) as attendance:
            yield attendance

    def interrupted(self) -> Sequence[StoredGame]:
        return files.interrupted(self._home)

    def records(self) -> Sequence[StoredGame]:
        return files.records(self._home)

    @asynccontextmanager
    async def _attend(
        self, table: bytes, opening: Opening, known: Whereabouts, before: TournamentHeader | None = None
    ) -> AsyncIterator[Table]:
        with self._runtime.identity(self._home, before.key if before else None) as signer:
            async with self._connect(signer) as network:
                web, incoming = Web(table, signer), IncomingLinks()
                feed = TournamentFeed(web)
                port = await listen(network, incoming, self._port, before.port if before else None)
                laptop = Laptop(
                    self._runtime, feed, OpenPrompts(feed), self._auto, self._paced, witnessed=True
                )
                dialler = WebDialler(web, network, incoming, port, known)
                web.admit((), visitors=False)
                attendance = Attendance(laptop, web, self._home, dialler, self._check, self._replica)
                async with attendance.entered(opening(web, feed)):
                    yield attendance
