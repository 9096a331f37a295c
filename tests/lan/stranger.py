"""Someone on the virtual LAN who sends junk to one port and floods it, until they are killed."""

import asyncio
import itertools
import random
import sys
from contextlib import suppress

from lanfox.net.address import Address
from lanfox.net.lan import Lan
from lanfox.net.ports import MAX_FRAME, LinkClosed, Unreachable
from lanfox.storage.identity import passing_identity
from lanfox.ui.headless.json_lines import write

chance = random.Random(1)


async def junk(address):
    _, writer = await asyncio.open_connection(address.host, address.port)
    writer.write(chance.randbytes(50_000))
    await writer.drain()
    writer.close()


async def idle(address):
    reader, writer = await asyncio.open_connection(address.host, address.port)
    await reader.read()
    writer.close()


async def junk_with_a_proved_key(address):
    async with Lan(passing_identity()) as lan:
        link = await lan.dial([address])
        link.send(chance.randbytes(chance.choice([1, 100, MAX_FRAME])))
        while True:
            await link.receive()


async def main(address):
    visits = itertools.count(1)

    async def pester(how):
        while True:
            with suppress(OSError, Unreachable, LinkClosed):
                await how(address)
            if (done := next(visits)) % 500 == 0:
                write({"event": "visited", "times": done})
            await asyncio.sleep(0.1)

    await asyncio.gather(*map(pester, [junk_with_a_proved_key, junk, idle] * 15))


if __name__ == "__main__":
    asyncio.run(main(Address.parse(sys.argv[1])))
