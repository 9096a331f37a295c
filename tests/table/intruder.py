"""A modified program, which speaks the table's frames by hand."""

from contextlib import asynccontextmanager, suppress

from lanfox import wire
from lanfox.net.address import Address
from lanfox.net.ports import LinkClosed
from lanfox.p2p.frames import Hello, Presences
from lanfox.p2p.greeting import greet
from lanfox.p2p.mesh import Mesh
from lanfox.table.frames import GameFrame
from lanfox.table.room.states import Phase
from lanfox.table.room.status import Request, RoomStatus
from lanfox.table.room.table_shell import TABLE_TRAFFIC


@asynccontextmanager
async def intruding(laptop, victim):
    """A link from `laptop` into the victim's table, and a mesh with which to sign presences."""
    async with laptop.station.connect(laptop.signer) as network:
        address = [Address(victim.station.host)]
        table = (await greet(await network.dial(address), Hello())).table
        link = await network.dial(address)
        await greet(link, Hello(table))
        yield link, Mesh(table, laptop.signer, bytes(8), TABLE_TRAFFIC)


def read_frame(data):
    return wire.decode(data, Presences | GameFrame)


def post(link, mesh, **changes):
    mesh.post(**changes)
    link.send(wire.encode(Presences((mesh.board.encoded()[mesh.key],))))


def asking(host, name):
    """The status of a laptop that wants a place in this one's lobby."""
    request = Request(host.signer.key, host.face.table.room.seating.attempt, bytes(32))
    return RoomStatus(Phase.GUEST, (name,), request=request)


async def hung_up_on(link):
    """The frames that came first."""
    frames = []
    with suppress(LinkClosed):
        while True:
            frames.append(await link.receive())
    return frames
