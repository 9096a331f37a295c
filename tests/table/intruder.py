"""A modified program, which speaks the table's frames by hand."""

from contextlib import asynccontextmanager, suppress

from lanfox import wire
from lanfox.net.address import Address
from lanfox.net.ports import LinkClosed
from lanfox.table.frames import Hello
from lanfox.table.greeting import greet
from lanfox.table.mesh import Mesh


@asynccontextmanager
async def intruding(laptop, victim):
    """A link from `laptop` into the victim's table, and a mesh with which to sign posts."""
    async with laptop.station.connect(laptop.signer) as network:
        address = [Address(victim.station.host)]
        table = (await greet(await network.dial(address), Hello())).table
        link = await network.dial(address)
        await greet(link, Hello(table))
        yield link, Mesh(table, laptop.signer)


def post(link, mesh, **changes):
    mesh.post(**changes)
    link.send(wire.encode(mesh.posts.all_signed()[0]))


async def hung_up_on(link):
    """The frames that came first."""
    frames = []
    with suppress(LinkClosed):
        while True:
            frames.append(await link.receive())
    return frames
