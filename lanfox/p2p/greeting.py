"""How a link opens, and how nodes advertise themselves."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.net.ports import Advert, Link, LinkClosed, Network
from lanfox.p2p.frames import MAX_SMALL_FRAME, Hello

GREETING_TIME = 5.0  # seconds
MAX_GREETINGS = 32  # incoming links that haven't said hello yet; the oldest makes way
MAX_ADVERTS = 128  # looked at, of those nearby

SEEKING: Mapping[str, str] = {"seeks": "table"}  # advertised by a seeker, so that a host can dial it


def seated_at(table: bytes, key: bytes) -> Mapping[str, str]:
    """The record advertised by each node at a table."""
    return {"table": table.hex(), "key": key.hex()}


def watching(table: bytes) -> Mapping[str, str]:
    """Advertised by a watcher that has no link, so that a node that refuses connections can dial it."""
    return {"watches": table.hex()}


def advertised_key(advert: Advert) -> bytes | None:
    with suppress(ValueError):
        if len(key := bytes.fromhex(advert.record.get("key", ""))) == 32:
            return key
    return None


async def greet(link: Link, hello: Hello) -> Hello | None:
    """Exchange hellos. If that fails, the link is closed."""
    answer = None
    try:
        link.send(wire.encode(hello))
        with suppress(TimeoutError, LinkClosed, wire.Malformed):
            async with asyncio.timeout(GREETING_TIME):
                data = await link.receive()
                answer = wire.decode(data, Hello) if len(data) <= MAX_SMALL_FRAME else None
    finally:
        if answer is None:
            link.close()
    return answer


class IncomingLinks:
    """Where incoming links wait until they have said hello."""

    def __init__(self) -> None:
        self._waiting: dict[Link, None] = {}
        self._arrivals: list[Link] = []
        self._knocked = asyncio.Event()

    def welcome(self, link: Link) -> None:
        if len(self._waiting) >= MAX_GREETINGS:
            oldest = next(iter(self._waiting))
            del self._waiting[oldest]
            oldest.close()
        self._waiting[link] = None
        self._arrivals = [*self._arrivals[-MAX_GREETINGS:], link]
        self._knocked.set()

    async def run(
        self, hello: Callable[[], Hello], greeted: Callable[[Link, Hello], Coroutine[Any, Any, None]]
    ) -> None:
        async def receive(link: Link) -> None:
            answer = await greet(link, hello())
            self._waiting.pop(link, None)
            if answer:
                await greeted(link, answer)

        async with asyncio.TaskGroup() as tasks:
            while await self._knocked.wait():
                self._knocked.clear()
                while self._arrivals:
                    tasks.create_task(receive(self._arrivals.pop(0)))


async def listen(network: Network, incoming: IncomingLinks, wanted: int | None, former: int | None) -> int:
    """Returns the port. A resumed node is looked for at its `former` one."""
    if former and wanted is None:
        with suppress(LanfoxError):
            return await network.listen(incoming.welcome, former)
    return await network.listen(incoming.welcome, wanted)
