"""What goes wrong at a party. Each mishap is over, or final, when it returns."""

import asyncio

from lanfox.actions import Leave
from lanfox.events import Result


class NetworkMishaps:
    def __init__(self, world, grace):
        self._wifi, self._random, self._grace = world.wifi, world.random, grace

    async def snap_links(self, laptop):
        for link in list(laptop.station.links):
            if self._random.random() < 0.7:
                link.snap(noticed_after=self._random.choice([0, 10]))

    async def cut_one_way(self, laptop):
        outgoing = self._random.random() < 0.5
        for other in self._some_but(laptop):
            self._wifi.cut(*(laptop.station, other) if outgoing else (other, laptop.station))
        await self._a_while()
        self._wifi.mend()

    async def partition(self, laptop):
        others = self._some_but(laptop)
        self._wifi.part(others, [station for station in self._wifi.stations if station not in others])
        await self._a_while()
        self._wifi.mend()

    async def shut_lid(self, laptop):
        self._wifi.part(
            [laptop.station], [each for each in self._wifi.stations if each is not laptop.station]
        )
        await self._a_while()
        self._wifi.mend()

    async def change_address(self, laptop):
        if self._wifi.multicast:  # otherwise two that move at once may never find each other again
            laptop.station.move(f"10.0.{self._random.randint(1, 250)}.{laptop.station.host.split('.')[-1]}")

    def _some_but(self, laptop):
        others = [station for station in self._wifi.stations if station is not laptop.station]
        return self._random.sample(others, self._random.randint(1, len(others)))

    async def _a_while(self):
        """Shorter than a link's patience, about as long as a drop takes, or longer."""
        drop = 10 + self._grace
        least, most = self._random.choice([(0.01, 3), (0.01, 3), (drop - 2, drop + 3), (drop, drop + 20)])
        await asyncio.sleep(self._random.uniform(least, most))


class Mishaps(NetworkMishaps):
    """During one game."""

    def __init__(self, world, referee, grace):
        super().__init__(world, grace)
        self._referee, self._down = referee, []

    def pick(self):
        weighted = {
            self.snap_links: 2,
            self.cut_one_way: 2,
            self.partition: 3,
            self.change_address: 1,
            self.crash: 4,
            self.fill_disk: 2,
            self.crash_all: 1,
            self.vanish: 3,
            self.leave: 3,
        }
        return self._random.choices(list(weighted), list(weighted.values()))[0]

    async def crash(self, laptop):
        self._down.append(laptop)
        await laptop.lose_power()
        await self._a_while()
        laptop.disk.full = False
        if laptop.tables.interrupted():
            laptop.resume()
        else:  # it had stored its result already
            self._referee.absent.append(laptop)
        self._down.remove(laptop)

    async def fill_disk(self, laptop):
        """It stops between writing a message and making it durable."""
        self._down.append(laptop)
        laptop.disk.full = True
        await asyncio.wait([laptop.face.task], timeout=self._grace)
        self._down.remove(laptop)
        await self.crash(laptop)

    async def crash_all(self, laptop):
        await asyncio.gather(*map(self.crash, self.playing()))

    async def vanish(self, laptop):
        self._referee.absent.append(laptop)
        if self._random.random() < 0.5:  # so that its last words reach only some
            for other in self._some_but(laptop):
                self._wifi.cut(laptop.station, other)
            await asyncio.sleep(self._random.uniform(0.01, 2))
        await laptop.lose_power()
        self._wifi.mend()

    async def leave(self, laptop):
        self._referee.absent.append(laptop)
        laptop.face.act(Leave())

    def playing(self):
        return [
            laptop
            for laptop in self._referee.honest
            if laptop not in (*self._down, *self._referee.absent)
            and laptop.face.table
            and not laptop.face.all(Result)
        ]
