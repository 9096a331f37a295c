"""A session without a seat. Its Node has no signer and no secret, and checks all that it is given."""

from lanfox.table.events import CaughtUp, Clock, Reach
from lanfox.table.frames import Cue, GameFrame, Peek, Roll
from lanfox.table.mesh import Mesh, Neighbour
from lanfox.table.onlooker import Onlooker
from lanfox.table.players import Laptop
from lanfox.table.runner import Runner
from lanfox.table.session import Session
from lanfox.table.timing import Spawn


class Spectating(Session):
    def __init__(
        self, laptop: Laptop, mesh: Mesh, roll: Roll, runner: Runner, spawn: Spawn, live: bool
    ) -> None:
        """`live` if the game has only just started, so that there is nothing to retell."""
        super().__init__(laptop, mesh, roll, runner, spawn)
        self._onlooker = Onlooker(mesh, roll, runner, self._take_cue)
        self._live, self._caught_up = live, False
        spawn(self._onlooker.run())

    async def deliver(self, neighbour: Neighbour, frame: GameFrame) -> None:
        if not isinstance(frame, Peek):
            await self._onlooker.deliver(neighbour, frame)
        elif self._caught_up:
            await super().deliver(neighbour, frame)

    def catch_up(self) -> None:
        if not self._caught_up:
            self._caught_up = True
            self._feed.emit(CaughtUp())

    def _begin(self) -> None:
        super()._begin()
        live, self._live, self._caught_up = self._live, False, False
        if live:
            self.catch_up()

    def _take_cue(self, cue: Cue, level: bool) -> None:
        clock = Clock(None if cue.tenths is None else cue.tenths / 10, cue.paused)
        if level and self._timer and self._timer.follow(clock):
            self._feed.emit(self._clock)
        if cue.ended and not self.ending:  # it was closed before its last step, which no item says
            self.runner.order(lambda node: node.give_up())
        self.catch_up()

    def _tell_reach(self) -> None:
        if not self.ending:
            reachable, roster = self._mesh.posts.reachable(), self.players.roster
            silent = [c.name for c in self._charter.chairs if c.name in roster and c.key not in reachable]
            self._feed.update(Reach(tuple(silent), cut_off=not self._mesh.neighbours, relied_on=()))
