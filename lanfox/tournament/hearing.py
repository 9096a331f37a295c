"""A game as the witnesses see it: a Node with no seat, fed with what the players exhibit."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from lanfox import wire
from lanfox.crypto.hashing import digest
from lanfox.events import Seat
from lanfox.log.charter import Charter, SignedCharter
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Awaited
from lanfox.table.transcripts import script_for
from lanfox.tournament.facts import Exhibit, Fact


@dataclass(frozen=True)
class Summons:
    """A player is waiting, and the log that the witnesses hold bears it out."""

    awaited: Awaited
    roster: tuple[Seat, ...]
    by: frozenset[int]


def show(node: Node, exhibit: Fact[Exhibit]) -> None:
    """What can't be read accuses nobody, and changes nothing."""
    for item in exhibit.claim.items:
        with suppress(wire.Malformed):
            node.receive(item, digest("exhibitor", exhibit.author))


class Hearing:
    def __init__(self, charter: Charter) -> None:
        self._node = Node(SignedCharter(charter, ()), script_for(charter), None, bytes(32))
        self._summoned: dict[int, int] = {}  # by each player, for which step

    def hear(self, exhibit: Fact[Exhibit]) -> None:
        show(self._node, exhibit)
        self._work()
        if exhibit.claim.summons is not None:
            self._summoned[exhibit.author] = max(exhibit.claim.summons, self._summoned.get(exhibit.author, 0))

    def expel(self, seats: Iterable[Seat]) -> None:
        self._node.expel(seats)
        self._work()

    def _work(self) -> None:
        while self._node.work() is not None:
            pass

    @property
    def position(self) -> bytes:
        return self._node.position()

    @property
    def summons(self) -> Summons | None:
        """It lapses as soon as the step is answered."""
        awaited = self._node.awaited
        by = frozenset(number for number, step in self._summoned.items() if awaited and step == awaited.step)
        return Summons(awaited, self._node.roster, by) if awaited and by else None
