"""Where the shell is wired to the real network and disk."""

import asyncio
import gc
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from importlib import import_module
from typing import Any, TypeVar

from lanfox.crypto.signing import Signer
from lanfox.net import interfaces
from lanfox.net.ports import Network
from lanfox.storage.disk import sync
from lanfox.storage.folder import data_folder
from lanfox.table.files import GameFiles
from lanfox.table.ports import Hall, Listing, StoredGame

T = TypeVar("T")

# Closed connections hold large buffers in cycles. A stranger's would pile up at the pace that suits a start.
COLLECT_EVERY_ONLINE = 700


def open_hall(arguments: Namespace) -> Hall:
    if arguments.interface is not None:
        interfaces.require(arguments.interface)  # a wrong one is reported before a screen opens
    return _Doorstep(arguments)


class _Doorstep:
    """The hall, with the shell behind it loaded only once the home screen has been drawn."""

    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._files = GameFiles(data_folder(), sync)
        self.name: str | None = arguments.name or self._files.name()

    @cached_property
    def _hall(self) -> Hall:
        from lanfox.table.service import TableService

        return wired(TableService, self._arguments, self.name)

    def __getattr__(self, method: str) -> Any:
        return getattr(self._hall, method)

    def remember_name(self, name: str) -> None:
        self._hall.remember_name(name)
        self.name = self._hall.name

    def interrupted(self) -> Sequence[StoredGame]:
        return self._files.interrupted()

    async def nearby(self) -> AsyncIterator[Sequence[Listing]]:
        await _load("lanfox.table.service")
        async for listings in self._hall.nearby():
            yield listings


async def _load(module: str) -> None:
    """In a thread, so that the screen answers keys meanwhile."""
    await asyncio.to_thread(import_module, module)


def wired(shell: Callable[..., T], arguments: Namespace, name: str | None) -> T:
    @asynccontextmanager
    async def connect(signer: Signer) -> AsyncIterator[Network]:
        await _load("lanfox.net.lan")  # a solo game never needs it
        from lanfox.net.lan import Lan

        gc.set_threshold(COLLECT_EVERY_ONLINE)
        async with Lan(signer, arguments.interface) as network:
            yield network

    paced = not (arguments.auto or arguments.json)
    return shell(data_folder(), connect, name, auto=arguments.auto, paced=paced, port=arguments.port)
