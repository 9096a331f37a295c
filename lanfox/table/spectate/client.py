"""Fetches one game for a node without a seat, from one neighbour's gallery at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from lanfox import wire
from lanfox.table.events import CaughtUp, Clock, Reach
from lanfox.table.frames import GameFrame, ItemFrame, Poll, PollReply, Seating
from lanfox.table.mesh import Mesh, Neighbour
from lanfox.table.play.players import Laptop
from lanfox.table.play.runner import NodeRunner, Stopped
from lanfox.table.play.session import GameSession
from lanfox.tasks import Signal, Spawn, now

PEEK_EVERY = 1.0  # seconds, once it has caught up
USELESS_AFTER = 8.0  # seconds for which a source says nothing, or is itself cut off; then another is tried


class SpectatorClient:
    def __init__(
        self, mesh: Mesh, roll: Seating, runner: NodeRunner, cued: Callable[[PollReply, bool], None]
    ) -> None:
        """`cued` is given each cue that left nothing out, and whether our Node is where the source's was."""
        self._mesh, self._roll, self._runner, self._cued = mesh, roll, runner, cued
        self._source: Neighbour | None = None
        self._cue: PollReply | None = None
        self._heard = Signal()
        self._heard_at = self._useful_at = now()

    async def run(self) -> None:
        with suppress(Stopped):
            while True:
                await self._mesh.changed.until(self._find_source)
                cue = await self._peek()
                if cue and not cue.more:
                    self._cued(cue, cue.position == await self._position())
                    await asyncio.sleep(PEEK_EVERY)

    async def deliver(self, neighbour: Neighbour, frame: GameFrame) -> None:
        if neighbour is not self._source or frame.round != self._roll.round:
            return
        if isinstance(frame, ItemFrame):
            with suppress(Stopped):
                await self._runner.feed(lambda node: node.receive(frame.item, neighbour.link.key))
        elif isinstance(frame, PollReply):
            self._cue = frame
            self._heard.fire()
        self._heard_at = now()

    def _find_source(self) -> Neighbour | None:
        mesh = self._mesh
        sources = [n for key, n in mesh.neighbours.items() if mesh.watching or key in self._roll.keys]
        if self._source not in sources:
            self._source, self._useful_at = next(iter(sources), None), now()
        return self._source

    async def _peek(self) -> PollReply | None:
        source, position, self._cue = self._source, await self._position(), None
        assert source
        source.link.send(wire.encode(Poll(self._roll.round, position)))
        while not await self._heard.until(lambda: self._cue, PEEK_EVERY):
            if now() >= self._heard_at + PEEK_EVERY and not self._runner.busy:
                break
        cue: PollReply | None = self._cue
        if cue and (cue.ended or not self._is_cut_off(source.link.key)):
            self._useful_at = now()
        elif now() > self._useful_at + USELESS_AFTER:
            source.link.close()
        return cue

    def _is_cut_off(self, key: bytes) -> bool:
        posts = self._mesh.posts
        others = {other for other in self._roll.keys if other != key and not posts[other].gone}
        return bool(others) and others.isdisjoint(posts[key].links)

    async def _position(self) -> bytes:
        """Once the Node has dealt with all that it was given."""
        return await self._runner.query(lambda node: node.position())


class SpectatorSession(GameSession):
    def __init__(
        self, laptop: Laptop, mesh: Mesh, roll: Seating, runner: NodeRunner, spawn: Spawn, live: bool
    ) -> None:
        """`live` if the game has only just started, so that there is nothing to retell."""
        super().__init__(laptop, mesh, roll, runner, spawn)
        self._spectator = SpectatorClient(mesh, roll, runner, self._take_cue)
        self._live, self._caught_up = live, False
        spawn(self._spectator.run())

    async def deliver(self, neighbour: Neighbour, frame: GameFrame) -> None:
        if not isinstance(frame, Poll):
            await self._spectator.deliver(neighbour, frame)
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

    def _take_cue(self, cue: PollReply, level: bool) -> None:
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
