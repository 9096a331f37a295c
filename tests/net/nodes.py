"""Real nodes on loopback."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

from lanfox.crypto.signing import Signer
from lanfox.net import handshake
from lanfox.net.lan import Lan
from lanfox.storage.identity import passing_identity


@dataclass
class Node:
    signer: Signer
    lan: Lan
    arrivals: asyncio.Queue

    @property
    def address(self):
        return self.lan.addresses()[0]

    async def link_to(self, other):
        """Both ends of a new link."""
        return await self.lan.dial([other.address], other.signer.key), await other.arrivals.get()

    async def bare_tls(self):
        """A connection to this node that has proved nothing, and the greeting that it got."""
        reader, writer = await asyncio.open_connection(
            self.address.host, self.address.port, ssl=handshake.dialling_context(), server_hostname=""
        )
        greeting = await reader.readexactly(int.from_bytes(await reader.readexactly(4), "big"))
        return reader, writer, greeting


@asynccontextmanager
async def node(port=0):
    signer, arrivals = passing_identity(), asyncio.Queue()
    async with Lan(signer, "127.0.0.1") as lan:
        await lan.listen(arrivals.put_nowait, port)
        yield Node(signer, lan, arrivals)


def framed(frame):
    return len(frame).to_bytes(4, "big") + frame


async def hung_up(reader, writer):
    """Wait until the other end closes."""
    try:
        await reader.read()
    except OSError:
        pass
    finally:
        writer.transport.abort()
