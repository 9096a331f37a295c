"""A bare node for the tests of discovery. It prints what it hears, and obeys lines of JSON."""

import asyncio
import json
import sys

from lanfox.net.address import Address
from lanfox.net.lan import Lan
from lanfox.net.ports import LinkClosed, Unreachable
from lanfox.storage.identity import passing_identity
from lanfox.ui.headless.json_lines import write
from lanfox.ui.lines import read_lines


async def browse(lan):
    async for adverts in lan.browse():
        heard = {advert.record.get("name"): sorted(map(str, advert.addresses)) for advert in adverts}
        write({"event": "heard", "adverts": heard, "names": [advert.name for advert in adverts]})


async def dial(lan, addresses):
    try:
        link = await lan.dial([Address.parse(address) for address in addresses])
        write({"event": "linked", "address": str(link.address)})
        await link.receive()
    except Unreachable as error:
        write({"event": "unreachable", "why": str(error)})
    except LinkClosed:
        write({"event": "unlinked", "at": [str(address) for address in lan.addresses()]})


async def main(interface=None):
    async with Lan(passing_identity(), interface) as lan, asyncio.TaskGroup() as tasks:
        await lan.listen(lambda link: None)
        tasks.create_task(browse(lan))
        async for line in read_lines(sys.stdin.fileno(), 1000):
            match json.loads(line):
                case {"advertise": None}:
                    lan.withdraw()
                case {"advertise": name}:
                    lan.advertise({"name": name})
                case {"dial": addresses}:
                    tasks.create_task(dial(lan, addresses))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
