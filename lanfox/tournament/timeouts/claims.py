"""Summons whoever keeps this player waiting, and answers a summons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lanfox import wire
from lanfox.events import Seat
from lanfox.log.records import DropVote, Item, Position, Signed
from lanfox.p2p.frames import MAX_BATCH
from lanfox.p2p.mesh import Mesh
from lanfox.sealed.outputs import Awaited
from lanfox.table.play.session import GameSession
from lanfox.tasks import now
from lanfox.tournament.consensus.facts import PIECE, Exhibit
from lanfox.tournament.events import Timing
from lanfox.tournament.timeouts.clocks import Clocks
from lanfox.tournament.timeouts.exhibits import WitnessedGames, show

LINKING_TIME = 3.0  # seconds without a route to the others, before the witnesses are asked to be one
WORKING_TIME = 10.0  # seconds for a step of a duel that asks its player nothing
THINKING_TIME = 2.0  # seconds for any move, once half of a clock has gone
PATIENT_CLOCKS = 2  # once a duel has lasted longer, every wait is shown to the witnesses
DROPPING_TIME = 60.0  # seconds past the grace, in which a league's table drops a silent seat by itself


class TimeoutClaims:
    def __init__(
        self,
        session: GameSession,
        mesh: Mesh[Any],
        witnessed: WitnessedGames,
        table: int,
        timing: Timing,
        clocks: Clocks | None,
        declare: Callable[[Exhibit], None],
    ) -> None:
        self._session, self._mesh, self._witnessed, self._table = session, mesh, witnessed, table
        self._timing, self._clocks, self._declare = timing, clocks, declare
        self._charter = witnessed.facts.charters[table]
        self._seat = session.players.seats[0]
        self._shown: set[bytes] = set()
        self._expelled: list[Seat] = []
        self._read = 0  # of the table's exhibits
        self._summoned: int | None = None
        self._step, self._step_began, self._linked_at = -1, now(), now()
        self._patient_until = now() + PATIENT_CLOCKS * timing.clock

    async def review(self) -> None:
        runner, exhibits = self._session.runner, self._witnessed.facts.exhibits.get(self._table, [])
        unread, self._read = exhibits[self._read :], len(exhibits)
        for exhibit in unread:
            await runner.feed(partial(show, exhibit=exhibit))
        if (expelled := self._witnessed.facts.expelled(self._table)) and expelled != self._expelled:
            self._expelled = expelled
            await runner.feed(lambda node: node.expel(expelled))
        awaited, summons = self._session.players.awaited, self._witnessed.summonses.get(self._table)
        step = awaited.step if awaited and self._is_tired(awaited) else None
        # To the witnesses, a seat that hides its answer for good would be stalling too.
        if awaited and awaited.masked and now() > self._step_began + self._timing.clock:
            runner.order(lambda node: node.unmask() if node.awaited == awaited else None)
        if step is not None or (summons and self._seat in summons.awaited.seats):
            start = wire.encode(Position(self._charter.id, self._charter.id, ()))
            position = self._witnessed.positions.get(self._table, start)
            self._exhibit(await runner.query(lambda node: node.catch_up(position)), step)

    def _exhibit(self, items: list[bytes], step: int | None) -> None:
        batch, size = list[bytes](), 0
        for item in items:
            if item not in self._shown and not self._is_anothers_vote(item):
                if batch and (size + len(item) > PIECE or len(batch) == MAX_BATCH):
                    self._declare(Exhibit(tuple(batch), None))
                    batch, size = [], 0
                self._shown.add(item)
                batch, size = [*batch, item], size + len(item)
        if batch or step not in (None, self._summoned):
            self._summoned = self._summoned if step is None else step
            self._declare(Exhibit(tuple(batch), step))

    def _is_anothers_vote(self, data: bytes) -> bool:
        """A seat can sign any number of them, and would use up our allowance."""
        item: Item = wire.decode(data, Item)
        vote = item.statement if isinstance(item, Signed) else None
        return isinstance(vote, DropVote) and self._charter.names[vote.seat] != self._seat

    def _is_tired(self, awaited: Awaited) -> bool:
        if awaited.step != self._step:
            self._step, self._step_began = awaited.step, now()
        waited, timing, roster = now() - self._step_began, self._timing, self._session.players.roster
        if 2 * len(self._within_reach(roster) - set(awaited.leaving)) > len(roster):
            self._linked_at = now()
        if not (others := [seat for seat in awaited.seats if seat != self._seat]):
            return False
        if now() > self._linked_at + LINKING_TIME:
            return True
        if self._clocks is None:
            return waited > (timing.clock if awaited.prompt else timing.reconnect + DROPPING_TIME)
        if now() > self._patient_until:
            return True
        if awaited.prompt:
            return waited > THINKING_TIME and self._clocks.used(others[0]) > timing.clock / 2
        return waited > WORKING_TIME

    def _within_reach(self, roster: tuple[Seat, ...]) -> set[Seat]:
        reachable = self._mesh.board.reachable()
        return {
            chair.name for chair in self._charter.chairs if chair.key in reachable and chair.name in roster
        }
