"""A game as the witnesses see it: a Node with no seat, fed with what the players exhibit."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from lanfox import wire
from lanfox.crypto.hashing import digest
from lanfox.events import Seat
from lanfox.log.charter import Charter, SignedCharter
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Awaited
from lanfox.table.runtime import Worker
from lanfox.table.transcripts import script_for
from lanfox.tournament.consensus.facts import Exhibit, Fact
from lanfox.tournament.consensus.round_facts import RoundFacts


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


class WitnessedGame:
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


class WitnessedGames:
    def __init__(self, facts: RoundFacts, check: Worker) -> None:
        self.facts, self._check = facts, check
        self.summonses: dict[int, Summons] = {}  # for each table
        self.positions: dict[int, bytes] = {}
        self._hearings: dict[int, WitnessedGame] = {}
        self._heard: dict[int, int] = {}  # how many of each table's exhibits
        self._expelled: dict[int, list[Seat]] = {}

    @property
    def behind(self) -> list[int]:
        """The tables with exhibits or expulsions that haven't been heard."""
        return [
            table
            for table, all in self.facts.exhibits.items()
            if (len(all), self.facts.expelled(table))
            != (self._heard.get(table, 0), self._expelled.get(table, []))
        ]

    async def catch_up(self) -> None:
        for table in self.behind:
            exhibits = self.facts.exhibits[table][self._heard.get(table, 0) :]
            self._expelled[table] = self.facts.expelled(table)
            self.positions[table], summons = await self._check(partial(self._hear, table, exhibits))
            self._heard[table] = self._heard.get(table, 0) + len(exhibits)
            self.summonses.pop(table, None)
            if summons:
                self.summonses[table] = summons

    def _hear(self, table: int, exhibits: list[Fact[Exhibit]]) -> tuple[bytes, Summons | None]:
        hearing = self._hearings[table] = self._hearings.get(table) or WitnessedGame(
            self.facts.charters[table]
        )
        for exhibit in exhibits:
            hearing.hear(exhibit)
        hearing.expel(self._expelled[table])
        return hearing.position, hearing.summons
