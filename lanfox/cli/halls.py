"""Where the shell is wired to the real network and disk."""

import asyncio
from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib import import_module
from typing import TypeVar

from lanfox.cli.folder import data_folder
from lanfox.crypto.signing import Signer
from lanfox.net import interfaces
from lanfox.net.ports import Network
from lanfox.table.hall import LanHall
from lanfox.table.ports import Hall

T = TypeVar("T")


def open_hall(arguments: Namespace) -> Hall:
    return wired(LanHall, arguments, arguments.name)


def wired(shell: Callable[..., T], arguments: Namespace, name: str | None) -> T:
    @asynccontextmanager
    async def connect(signer: Signer) -> AsyncIterator[Network]:
        # A solo game never needs it, and the home screen is drawn and answers keys while it loads.
        await asyncio.to_thread(import_module, "lanfox.net.lan")
        from lanfox.net.lan import Lan

        async with Lan(signer, arguments.interface) as network:
            yield network

    if arguments.interface is not None:
        interfaces.require(arguments.interface)  # a wrong one is reported before a screen opens
    paced = not (arguments.auto or arguments.json)
    return shell(data_folder(), connect, name, auto=arguments.auto, paced=paced, port=arguments.port)
