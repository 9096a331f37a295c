"""Which entrants to link to. Each node keeps a few links, so that a room of 64 doesn't need two thousand."""

from collections.abc import Collection, Sequence
from typing import Any

from lanfox.p2p.mesh import Mesh
from lanfox.tasks import now

STRIDES = (1, 3, 9, 27)  # round the ring of voters, each way
ENOUGH = 3  # of those links
SHORT_TIME = 8.0  # seconds with fewer, or without word from a majority; then we dial everyone


def ring(keys: Sequence[bytes], me: bytes) -> list[bytes]:
    """Our neighbours. Someone who has no vote stands where their key would."""
    circle = sorted({*keys, me})
    place = circle.index(me)
    around = (circle[(place + way * stride) % len(circle)] for stride in STRIDES for way in (1, -1))
    return [key for key in dict.fromkeys(around) if key != me]


class Overlay:
    """For one round, since the ring may do again once that is sealed."""

    def __init__(self, mesh: Mesh[Any], entrants: Collection[bytes]) -> None:
        self._mesh, self._entrants = mesh, entrants
        self._well_at, self._dials_everyone = now(), False
        mesh.admit(entrants, mesh.wanted)

    def review(self, voters: Sequence[bytes], table: Collection[bytes], *, cut_off: bool) -> None:
        """Keep links round the ring and to our table, and close those that we made for another reason."""
        mesh, usual = self._mesh, ring(voters, self._mesh.key)
        if well := not cut_off and sum(key in mesh.neighbours for key in usual) >= min(ENOUGH, len(usual)):
            self._well_at = now()
        self._dials_everyone |= now() > self._well_at + SHORT_TIME
        mesh.admit(self._entrants, (*table, *usual, *(voters if self._dials_everyone else ())))
        for key, neighbour in mesh.neighbours.items() if well else ():
            if neighbour.dialler == mesh.key and key not in mesh.wanted:
                neighbour.link.close()
