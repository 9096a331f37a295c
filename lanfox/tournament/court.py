"""The hearings of the open round. They are worked away from the event loop, like the checking of games."""

from functools import partial

from lanfox.events import Seat
from lanfox.table.machine import Worker
from lanfox.tournament.docket import Docket
from lanfox.tournament.facts import Exhibit, Fact
from lanfox.tournament.hearing import Hearing, Summons


class Court:
    def __init__(self, docket: Docket, check: Worker) -> None:
        self.docket, self._check = docket, check
        self.summonses: dict[int, Summons] = {}  # for each table
        self.positions: dict[int, bytes] = {}
        self._hearings: dict[int, Hearing] = {}
        self._heard: dict[int, int] = {}  # how many of each table's exhibits
        self._expelled: dict[int, list[Seat]] = {}

    @property
    def behind(self) -> list[int]:
        """The tables with exhibits or expulsions that haven't been heard."""
        return [
            table
            for table, all in self.docket.exhibits.items()
            if (len(all), self.docket.expelled(table))
            != (self._heard.get(table, 0), self._expelled.get(table, []))
        ]

    async def catch_up(self) -> None:
        for table in self.behind:
            exhibits = self.docket.exhibits[table][self._heard.get(table, 0) :]
            self._expelled[table] = self.docket.expelled(table)
            self.positions[table], summons = await self._check(partial(self._hear, table, exhibits))
            self._heard[table] = self._heard.get(table, 0) + len(exhibits)
            self.summonses.pop(table, None)
            if summons:
                self.summonses[table] = summons

    def _hear(self, table: int, exhibits: list[Fact[Exhibit]]) -> tuple[bytes, Summons | None]:
        hearing = self._hearings[table] = self._hearings.get(table) or Hearing(self.docket.charters[table])
        for exhibit in exhibits:
            hearing.hear(exhibit)
        hearing.expel(self._expelled[table])
        return hearing.position, hearing.summons
