"""Where the shell is wired to the real network and disk."""

from argparse import Namespace
from contextlib import AbstractAsyncContextManager

from lanfox.cli.folder import data_folder
from lanfox.crypto.signing import Signer
from lanfox.net import interfaces
from lanfox.net.ports import Network
from lanfox.table.hall import LanHall
from lanfox.table.ports import Hall


def open_hall(arguments: Namespace) -> Hall:
    def connect(signer: Signer) -> AbstractAsyncContextManager[Network]:
        from lanfox.net.lan import Lan  # a solo game never needs it

        return Lan(signer, arguments.interface)

    if arguments.interface is not None:
        interfaces.require(arguments.interface)  # a wrong one is reported before a screen opens
    return LanHall(
        data_folder(),
        connect,
        arguments.name,
        auto=arguments.auto,
        paced=not (arguments.auto or arguments.json),
        port=arguments.port,
    )
