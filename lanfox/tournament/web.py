"""A tournament's links. Each node keeps a few, so that a room of 64 doesn't need two thousand."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from lanfox.crypto.signing import Signer
from lanfox.net.address import Address
from lanfox.net.ports import Network
from lanfox.table.dialler import Dialler
from lanfox.table.greeting import IncomingLinks
from lanfox.table.mesh import Mesh, Neighbour
from lanfox.tasks import now
from lanfox.tournament.presence import MAX_STRANGERS, Register

STRIDES = (1, 3, 9, 27)  # round the ring of voters, each way
ENOUGH = 3  # of those links
SHORT_TIME = 8.0  # seconds with fewer, or without word from a majority; then we dial everyone


def ring(keys: Sequence[bytes], me: bytes) -> list[bytes]:
    """Our neighbours. Someone who has no vote stands where their key would."""
    circle = sorted({*keys, me})
    place = circle.index(me)
    around = (circle[(place + way * stride) % len(circle)] for stride in STRIDES for way in (1, -1))
    return [key for key in dict.fromkeys(around) if key != me]


class Traffic(Protocol):
    async def serve(self, neighbour: Neighbour) -> None:
        """Read a link until it closes."""

    async def run(self) -> None: ...

    def spread(self) -> None: ...


class Web(Mesh):
    """The links of a mesh, with other frames on them. `members` are those that it dials."""

    def __init__(self, table: bytes, signer: Signer) -> None:
        super().__init__(table, signer)
        self.register = Register(table, signer)
        self.entered: Collection[bytes] = ()
        self.stirred = asyncio.Event()  # there may be something to do
        self.traffic: Traffic
        self._well_at, self._desperate = now(), False

    def weave(self, voters: Sequence[bytes], table: Collection[bytes], *, cut_off: bool) -> None:
        """Keep links round the ring and to our table, and close those that we made for another reason."""
        usual = ring(voters, self.key)
        if well := not cut_off and sum(key in self.neighbours for key in usual) >= min(ENOUGH, len(usual)):
            self._well_at = now()
        self._desperate |= now() > self._well_at + SHORT_TIME
        self.admit((*table, *usual, *(voters if self._desperate else ())), visitors=False)
        if well:
            for key, neighbour in self.neighbours.items():
                if neighbour.dialler == self.key and key not in self.members:
                    neighbour.link.close()

    def calm_down(self) -> None:
        """A round has been sealed, so see whether the ring will do again."""
        self._well_at, self._desperate = now(), False

    async def run(self) -> None:
        await self.traffic.run()

    def post(self, **changes: Any) -> None:
        """What a table's node would post, such as its addresses and its chat, goes into our presence."""
        super().post(**changes)
        self.register.revise(**changes)

    def relays(self) -> dict[bytes, Address]:
        return self.register.relays

    def gossip(self) -> None:
        self.traffic.spread()

    def _has_room_for(self, key: bytes) -> bool:
        strangers = [peer for peer in self.neighbours if peer not in self.entered and peer != key]
        if key not in self.entered and len(strangers) >= MAX_STRANGERS:
            self.neighbours[strangers[0]].link.close()
        return key != self.key

    async def _read(self, neighbour: Neighbour) -> None:
        await self.traffic.serve(neighbour)

    def _relink(self) -> None:
        self._announce()

    def _announce(self) -> None:
        self.changed.fire()
        self.stirred.set()


class WebDialler(Dialler):
    def __init__(
        self,
        web: Web,
        network: Network,
        incoming: IncomingLinks,
        port: int,
        known: Mapping[bytes, Sequence[Address]],
    ) -> None:
        super().__init__(web, network, incoming, port, known)
        self._register = web.register

    def addresses_of(self, key: bytes) -> list[Address]:
        posted = [endpoint.address for endpoint in self._register[key].endpoints]
        return list(dict.fromkeys([*posted, *super().addresses_of(key)]))
