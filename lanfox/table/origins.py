"""The address that each laptop comes from, and which people share one."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from lanfox.net.address import Address
from lanfox.table.frames import AddressGroups, Person
from lanfox.table.mesh import Mesh
from lanfox.tasks import now

HERE = "here"  # loopback, and each of this laptop's own addresses
SETTLING_TIME = 5.0  # seconds for a relayed laptop to link to us, before it counts as its relay's


def _origin(address: Address, mesh: Mesh) -> str:
    ip, own = address.ip, [endpoint.address.ip for endpoint in mesh.posts.mine.endpoints]
    return HERE if ip and (ip.is_loopback or ip in own) else address.host


def linked_from(mesh: Mesh) -> dict[bytes, str]:
    """What our own links show."""
    return {mesh.key: HERE} | {key: _origin(each.link.address, mesh) for key, each in mesh.neighbours.items()}


def grouped(origins: Mapping[bytes, str]) -> AddressGroups:
    groups: dict[str, list[bytes]] = {}
    for key, origin in origins.items():
        groups.setdefault(origin, []).append(key)
    return tuple(tuple(keys) for keys in groups.values() if keys[1:])


def same_address(people: Sequence[Person], groups: Iterable[Collection[bytes]]) -> dict[str, str]:
    """For each person but the first from an address, that first one. Groups that overlap are one."""
    first = {wish.key: place for place, wish in reversed(list(enumerate(people)))}
    for group in groups:
        joined = {first[key] for key in group if key in first}
        first = {key: min(joined) if place in joined else place for key, place in first.items()}
    return {wish.name: people[first[wish.key]].name for n, wish in enumerate(people) if first[wish.key] != n}


class Origins:
    """A host's notes. They outlast a link, so that nobody is taken for a relay's while one is mended."""

    def __init__(self, mesh: Mesh, known: Iterable[bytes]) -> None:
        """Those `known` from the last game have had their time to link."""
        self._mesh, self._known = mesh, set(known)
        self._since: dict[bytes, float] = {}
        self.direct: dict[bytes, str] = {}
        self.settled: dict[bytes, str] = {}  # the relayed too

    def note(self, keys: Iterable[bytes]) -> None:
        """All other laptops are forgotten."""
        mesh = self._mesh
        self._since = {key: self._since.get(key, now()) for key in (mesh.key, *keys)}
        relayed = {
            key: _origin(address, mesh)
            for key, address in mesh.relays().items()
            if key in self._known or now() > self._since.get(key, now()) + SETTLING_TIME
        }
        direct = self.direct | linked_from(mesh)
        settled = relayed | self.settled | direct
        self.direct = {key: direct[key] for key in self._since if key in direct}
        self.settled = {key: settled[key] for key in self._since if key in settled}
