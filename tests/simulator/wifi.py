"""A Wi-Fi in memory, on the event loop's clock. It stands in for lanfox.net at its ports."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager
from random import Random

from lanfox.errors import LanfoxError
from lanfox.net.address import DEFAULT_PORT, Address
from lanfox.net.ports import MAX_ADDRESSES, MAX_BACKLOG, MAX_FRAME, Advert, LinkClosed, Unreachable
from lanfox.tasks import Signal, now

SILENCE = 10.0  # seconds after which a link gives up on its peer
DIAL_TIME = 3.0
LONGEST_DELAY = 2.0  # of one frame; longer ones come from cuts
_END = b""


class Station:
    """One laptop's radio."""

    def __init__(self, wifi, host):
        self.wifi, self.host = wifi, host
        self.firewalled = False  # it refuses incoming connections
        self.tamper = lambda link, frame: frame  # for a modified program
        self.networks = []
        self.links = []
        self.moved = Signal()

    @asynccontextmanager
    async def connect(self, signer):
        network = SimNetwork(self, signer.key)
        self.networks.append(network)
        try:
            yield network
        finally:
            if network in self.networks:
                network.withdraw()
                self.networks.remove(network)
                for link in [link for link in self.links if link.network is network]:
                    link.close()

    def vanish(self):
        """Without a word: peers notice only the silence, and the adverts stay in their caches."""
        self.networks.clear()
        for link in list(self.links):
            link.snap(noticed_after=SILENCE)

    def move(self, host):
        for link in list(self.links):
            link.snap(noticed_after=SILENCE)
        self.host = host
        for network in self.networks:
            if network.record:
                network.advertise(network.record)
        self.moved.fire()


class SimLink:
    def __init__(self, network, key, address, random):
        self.network, self.station, self.key, self.address = network, network.station, key, address
        self.peer = None
        self.closed = False
        self._random = random  # its own, so that the order in which links close changes nothing else
        self._flying, self._arrived = deque(), deque()
        self._last_arrival, self._backlog = 0.0, 0
        self._news = asyncio.Event()
        self.station.links.append(self)

    def send(self, frame):
        assert 0 < len(frame) <= MAX_FRAME
        if self.closed or not (frame := self.station.tamper(self, frame)):
            return
        self.station.wifi.tap(self, frame)
        self._backlog += len(frame)
        if self._backlog > MAX_BACKLOG:
            self.snap()
        else:
            self._launch(frame)

    async def receive(self):
        while not self._arrived:
            if self.closed:
                raise LinkClosed
            self._news.clear()
            await self._news.wait()
        self.peer._backlog -= len(self._arrived[0])
        return self._arrived.popleft()

    def close(self):
        if not self.closed:
            self._launch(_END)
            self._shut()

    def snap(self, noticed_after=0.0):
        """What was under way is lost."""
        self._flying.clear()
        self._shut()
        asyncio.get_running_loop().call_later(noticed_after, self.peer._shut)

    def land(self):
        while self._flying and self._flying[0][0] <= now() + 1e-5:
            if self.station.wifi.is_cut(self.station, self.peer.station):
                return
            frame = self._flying.popleft()[1]
            if frame == _END:
                self.peer._shut()
            elif not self.peer.closed:
                self.peer._arrived.append(frame)
                self.peer._news.set()

    def _launch(self, frame):
        arrival = round(now() + self.station.wifi.delay(self._random), 5)
        self._last_arrival = max(self._last_arrival, arrival)
        self._flying.append((self._last_arrival, frame))
        asyncio.get_running_loop().call_at(self._last_arrival, self.land)

    def _shut(self):
        if not self.closed:
            self.closed = True
            self.station.links.remove(self)
            self._news.set()


class SimNetwork:
    def __init__(self, station, key):
        self.station, self.key, self._wifi = station, key, station.wifi
        self.port = self.welcome = self.record = None
        self._name = f"{self._wifi.random.getrandbits(48):x}"

    async def listen(self, welcome, port=None):
        taken = [network.port for network in self.station.networks]
        if port and port in taken:
            raise LanfoxError(f"Port {port} is in use.")
        first = DEFAULT_PORT if port is None else port or 50000
        self.port, self.welcome = next(p for p in range(first, 65536) if p not in taken), welcome
        return self.port

    async def dial(self, addresses, key=None):
        assert 0 < len(addresses) <= MAX_ADDRESSES
        random = Random(self._wifi.random.getrandbits(64))
        await asyncio.sleep(2 * self._wifi.delay(random))
        for address in addresses:
            other = self._wifi.listener_at(address, self.station)
            if other and key in (None, other.key) and self in self.station.networks:
                ours = SimLink(self, other.key, address, random)
                theirs = SimLink(other, self.key, Address(self.station.host, 1), Random(random.random()))
                ours.peer, theirs.peer = theirs, ours
                other.welcome(theirs)
                return ours
        await asyncio.sleep(DIAL_TIME)
        raise Unreachable(f"Nothing answers at {addresses[0]}.")

    def addresses(self):
        return (Address(self.station.host, self.port),) if self.port else ()

    async def moved(self):
        await self.station.moved.wait()

    def advertise(self, record):
        self.record = record
        if self._wifi.multicast:
            self._wifi.adverts[self._name] = Advert(self._name, self.addresses(), record)
            self._wifi.advertised.fire()

    def withdraw(self):
        self.record = None
        self._wifi.adverts.pop(self._name, None)
        self._wifi.advertised.fire()

    async def browse(self):
        def others():
            return [advert for name, advert in self._wifi.adverts.items() if name != self._name]

        while True:
            yield (shown := others())
            await self._wifi.advertised.until(lambda: others() != shown)


class Wifi:
    def __init__(self, random):
        self.random = random
        self.stations = []
        self.multicast = True
        self.latency = 0.01  # seconds, typically
        self.adverts, self.advertised = {}, Signal()
        self.tap = lambda link, frame: None  # sees each frame as it is sent
        self._cuts = {}

    def station(self):
        self.stations.append(Station(self, f"10.0.0.{len(self.stations) + 1}"))
        return self.stations[-1]

    def delay(self, random):
        spike = 20 if random.random() < 0.01 else 1
        return min(0.001 + self.latency * random.expovariate(1) * spike, LONGEST_DELAY)

    def listener_at(self, address, dialler):
        for station in self.stations:
            barred = station.firewalled and station is not dialler
            cut = self.is_cut(dialler, station) or self.is_cut(station, dialler)
            if station.host == address.host and not barred and not cut:
                return next((n for n in station.networks if n.port == address.port), None)
        return None

    def is_cut(self, sender, receiver):
        return (sender, receiver) in self._cuts

    def cut(self, sender, receiver):
        """One way only. Frames wait, as in TCP, until it is mended or the link gives up."""

        def give_up():
            for link in [*sender.links, *receiver.links]:
                if {link.station, link.peer.station} == {sender, receiver}:
                    link.snap(noticed_after=SILENCE)

        if not self.is_cut(sender, receiver):
            # From the receiver's end, since the sender may have closed its own.
            links = [link.peer for link in receiver.links if link.peer.station is sender]
            self._cuts[sender, receiver] = asyncio.get_running_loop().call_later(SILENCE, give_up), links

    def part(self, some, others):
        for one in some:
            for other in others:
                self.cut(one, other)
                self.cut(other, one)

    def mend(self):
        cuts, self._cuts = self._cuts, {}
        for giving_up, links in cuts.values():
            giving_up.cancel()
            for link in links:
                link.land()
