"""Keeps a mesh linked: answers, advertises, and dials every member at every address known for it."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from lanfox.net.address import Address
from lanfox.net.ports import MAX_ADDRESSES, Advert, Link, Network, Unreachable
from lanfox.p2p.frames import MAX_LAPTOPS, Hello, endpoints_of
from lanfox.p2p.greeting import (
    MAX_ADVERTS,
    SEEKING,
    IncomingLinks,
    advertised_key,
    greet,
    seated_at,
    watching,
)
from lanfox.p2p.mesh import Mesh
from lanfox.tasks import Signal, now

FIRST_RETRY, LAST_RETRY = 0.25, 3.0  # seconds between dials to one node, doubling
GIVE_WAY = 0.3  # seconds that the higher key waits, so that dials seldom cross
CALL_SEEKERS_EVERY = 2.0  # seconds
MAX_SEEKERS = 32


class Dialler:
    def __init__(
        self,
        mesh: Mesh[Any],
        network: Network,
        incoming: IncomingLinks,
        port: int,
        known: Mapping[bytes, Sequence[Address]],
    ) -> None:
        self._mesh, self._network, self._incoming = mesh, network, incoming
        self.port = port
        self._known = {key: tuple(addresses) for key, addresses in known.items()}
        self._adverts: Sequence[Advert] = ()
        self._dialling: set[bytes] = set()
        self._calling: set[str] = set()
        self._record: Mapping[str, str] | None = None
        self._moved = Signal()
        mesh.post(endpoints=endpoints_of(network.addresses()))

    def addresses_of(self, key: bytes) -> list[Address]:
        table = self._mesh.table.hex()
        advertised = [
            address
            for advert in self._adverts
            if advert.record.get("table") == table and advertised_key(advert) == key
            for address in advert.addresses
        ]
        posted = [endpoint.address for endpoint in self._mesh.board[key].endpoints]
        return list(dict.fromkeys([*posted, *self._known.get(key, ()), *advertised]))

    async def run(self) -> None:
        mesh = self._mesh
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._incoming.run(self._hello, self._answer))
            tasks.create_task(self._browse())
            tasks.create_task(self._follow_moves())
            while True:
                self._advertise()
                for key in self._wanted():
                    if key not in self._dialling and key not in mesh.neighbours:
                        self._dialling.add(key)
                        tasks.create_task(self._dial(key))
                for advert in self._seekers():
                    if advert.name not in self._calling:
                        self._calling.add(advert.name)
                        tasks.create_task(self._call(advert))
                await mesh.changed.wait()

    def _advertise(self) -> None:
        mesh, record = self._mesh, None
        if not mesh.watching:
            record = seated_at(mesh.table, mesh.key)
        elif not mesh.neighbours:
            record = watching(mesh.table)
        if record != self._record:
            self._record = record
            if record:
                self._network.advertise(record)
            else:
                self._network.withdraw()

    def _hello(self) -> Hello:
        mesh = self._mesh
        keys = mesh.board.reachable() & mesh.members if mesh.posts_links else mesh.members
        present = [mesh.board[key] for key in sorted(keys)]
        laptops = tuple(
            (each.key[:8], each.endpoints[0]) for each in present if each.endpoints and not each.gone
        )
        return Hello(mesh.table, mesh.info, mesh.board.mine.endpoints, mesh.watching, laptops[:MAX_LAPTOPS])

    def _wanted(self) -> list[bytes]:
        mesh = self._mesh
        if mesh.watching and mesh.neighbours:
            return []
        adverts = [
            a for a in self._adverts if mesh.dials_strangers and a.record.get("table") == mesh.table.hex()
        ]
        strangers = [key for a in adverts if (key := advertised_key(a)) and key not in mesh.wanted]
        return [key for key in (*mesh.wanted, *strangers[-mesh.traffic.max_strangers :]) if key != mesh.key]

    def _seekers(self) -> list[Advert]:
        """Only the host calls on those who seek a seat: a guest that can't reach it is no use to them."""
        mesh, records = self._mesh, list[Mapping[str, str]]()
        if mesh.info and mesh.info.host == mesh.key:
            records.append(SEEKING)
        if mesh.welcomes_watchers:
            records.append(watching(mesh.table))
        return [advert for advert in self._adverts if advert.record in records][-MAX_SEEKERS:]

    async def _answer(self, link: Link, hello: Hello) -> None:
        await self._carry(link, hello, dialled=False)

    async def _carry(self, link: Link, hello: Hello | None, *, dialled: bool) -> None:
        mesh = self._mesh
        if hello is None or hello.table != mesh.table:
            link.close()
        elif hello.watching:
            await mesh.carry_watcher(link)
        else:
            await mesh.carry(link, dialled=dialled)

    async def _dial(self, key: bytes) -> None:
        mesh, pause, tried = self._mesh, FIRST_RETRY, 0
        if mesh.key > key and mesh.neighbours:
            await asyncio.sleep(GIVE_WAY)
        while key not in mesh.neighbours and key in self._wanted():
            if addresses := self.addresses_of(key):
                # Stale or false adverts may outnumber what one dial tries, so each gets its turn.
                start = tried % len(addresses)
                tried += MAX_ADDRESSES
                with suppress(Unreachable):
                    link = await self._network.dial(
                        (addresses[start:] + addresses[:start])[:MAX_ADDRESSES], key
                    )
                    linked_at = now()
                    await self._use(link)
                    if now() > linked_at + LAST_RETRY:  # it was no refusal
                        pause = FIRST_RETRY
            await self._moved.wait(pause)
            pause = min(2 * pause, LAST_RETRY)
        self._dialling.remove(key)
        mesh.changed.fire()

    async def _use(self, link: Link) -> None:
        mesh, hello = self._mesh, await greet(link, self._hello())
        if hello and hello.table == mesh.table and link.key in mesh.members:
            self._known[link.key] = (link.address,)
        await self._carry(link, hello, dialled=True)

    async def _call(self, seeker: Advert) -> None:
        with suppress(Unreachable):
            link = await self._network.dial(seeker.addresses)
            hello = await greet(link, self._hello())
            await self._carry(link, hello if hello and hello.watching else None, dialled=True)
        await asyncio.sleep(CALL_SEEKERS_EVERY)
        self._calling.remove(seeker.name)
        self._mesh.changed.fire()

    async def _browse(self) -> None:
        async for adverts in self._network.browse():
            self._adverts = adverts[-MAX_ADVERTS:]
            self._mesh.changed.fire()

    async def _follow_moves(self) -> None:
        while True:
            await self._network.moved()
            self._mesh.post(endpoints=endpoints_of(self._network.addresses()))
            self._moved.fire()
