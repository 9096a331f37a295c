"""The real Hall: it wires an identity, the network and the data folder into a table."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, asynccontextmanager
from pathlib import Path

from lanfox.errors import LanfoxError, UsageError
from lanfox.net.address import Address
from lanfox.net.ports import Connect
from lanfox.storage.identity import passing_identity
from lanfox.table import plans
from lanfox.table.dialler import Dialler
from lanfox.table.feed import Feed
from lanfox.table.files import GameFiles, GameHeader, read_header
from lanfox.table.greeting import IncomingLinks, listen
from lanfox.table.guest import Guest
from lanfox.table.host import Host
from lanfox.table.mesh import Mesh
from lanfox.table.play.players import Laptop
from lanfox.table.ports import Listing, StoredGame, Table, TablePlan
from lanfox.table.prompts import OpenPrompts
from lanfox.table.roll import why_unplayable
from lanfox.table.runtime import Runtime
from lanfox.table.search import find_table
from lanfox.table.seeker import FoundTable, TableFinder
from lanfox.table.sitting import Late, Scene, Sitting
from lanfox.text import MAX_NAME, clean, distinct_names

Whereabouts = Mapping[bytes, Sequence[Address]]
Opening = Callable[[Mesh, Feed], Scene]


def _whereabouts(table: FoundTable) -> Whereabouts:
    return {table.answers[0].info.host: ()} | {answer.key: answer.addresses for answer in table.answers}


class TableService:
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
    ) -> None:
        """With `auto`, bots play the people's seats. Unless `paced`, bots play at full speed."""
        self._home, self._connect, self._port = home, connect, port
        self._auto, self._paced = auto, paced and not auto
        self._runtime = runtime or Runtime()
        self._files = GameFiles(home, self._runtime.sync)
        self._name = clean(name or "", MAX_NAME) or self._files.name()

    @property
    def name(self) -> str | None:
        return self._name

    def remember_name(self, name: str) -> None:
        if name := clean(name, MAX_NAME):
            self._name = name
            self._files.remember_name(name)

    async def nearby(self) -> AsyncIterator[Sequence[Listing]]:
        async with (
            self._connect(passing_identity()) as network,
            aclosing(TableFinder(network).follow()) as news,
        ):
            async for tables in news:
                yield tables

    def host(self, plan: TablePlan) -> AbstractAsyncContextManager[Table]:
        return self._hosted(plan, {})

    def solo(self, plan: TablePlan) -> AbstractAsyncContextManager[Table]:
        return self._hosted(plans.for_solo(plan), None)

    @asynccontextmanager
    async def join(self, where: Listing | str) -> AsyncIterator[Table]:
        table = await self._find(where)
        if table.closed:
            raise LanfoxError(table.closed)
        info, names = table.answers[0].info, self._people()

        def opening(mesh: Mesh, feed: Feed) -> Scene:
            if info.started:
                return Late(names)
            return Guest(mesh, feed, self._runtime.fresh, info.host, names, info.round)

        async with self._sit(table.answers[0].table, opening, _whereabouts(table)) as sitting:
            yield sitting

    @asynccontextmanager
    async def watch(self, where: Listing | str) -> AsyncIterator[Table]:
        """With a passing key and any port, so that it is in the way of no seat at this laptop."""
        table, signer = await self._find(where), passing_identity()
        if not table.answers:
            raise LanfoxError(table.closed)
        mesh, known, incoming = Mesh(table.answers[0].table, signer), _whereabouts(table), IncomingLinks()
        async with self._connect(signer) as network:
            dialler = Dialler(mesh, network, incoming, await network.listen(incoming.welcome, 0), known)
            mesh.admit(known, visitors=True)
            async with Sitting(self._laptop(Feed()), mesh, self._files, dialler).watched() as watch:
                yield watch

    @asynccontextmanager
    async def resume(self, game: StoredGame) -> AsyncIterator[Table]:
        header = read_header(game.path)
        places = zip(header.roll.keys, header.endpoints, strict=True)
        known = (
            None
            if header.port is None
            else {key: [s.address for s in endpoints] for key, endpoints in places}
        )
        async with self._sit(header.table, lambda *_: (header, game.path), known, header) as sitting:
            yield sitting

    def interrupted(self) -> Sequence[StoredGame]:
        return self._files.interrupted()

    def past_games(self) -> Sequence[StoredGame]:
        return self._files.past_games()

    async def _find(self, where: Listing | str) -> FoundTable:
        async with self._connect(passing_identity()) as network:
            return await find_table(network, where)

    def _laptop(self, feed: Feed) -> Laptop:
        return Laptop(self._runtime, feed, OpenPrompts(feed), self._auto, self._paced)

    def _people(self, *company: str) -> list[str]:
        return distinct_names([self._name or "", *company])

    @asynccontextmanager
    async def _hosted(self, plan: TablePlan, known: Whereabouts | None) -> AsyncIterator[Table]:
        plans.check(plan)

        def opening(mesh: Mesh, feed: Feed) -> Host:
            host = Host(mesh, feed, self._runtime.fresh, plan, self._people(*plan.company))
            if known is None and (reason := why_unplayable(host.roll)):
                raise UsageError(reason)
            return host

        async with self._sit(self._runtime.fresh(16), opening, known) as sitting:
            yield sitting

    @asynccontextmanager
    async def _sit(
        self, table: bytes, opening: Opening, known: Whereabouts | None, before: GameHeader | None = None
    ) -> AsyncIterator[Table]:
        """`known` is None for a solo table, which never touches the network."""
        async with AsyncExitStack() as stack:
            signer = stack.enter_context(self._runtime.identity(self._home, before.key if before else None))
            mesh, feed, dialler = Mesh(table, signer), Feed(), None
            if known is not None:
                network, incoming = await stack.enter_async_context(self._connect(signer)), IncomingLinks()
                port = await listen(network, incoming, self._port, before.port if before else None)
                dialler = Dialler(mesh, network, incoming, port, known)
                mesh.admit(known, visitors=True)
            sitting = Sitting(self._laptop(feed), mesh, self._files, dialler)
            async with sitting.seated(opening(mesh, feed)):
                yield sitting
