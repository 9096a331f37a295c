"""Fetches one game for a node without a seat, from one neighbour's gallery at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from lanfox import wire
from lanfox.table.frames import Cue, GameFrame, Item, Peek, Roll
from lanfox.table.mesh import Mesh, Neighbour
from lanfox.table.runner import Runner, Stopped
from lanfox.table.timing import Pulse, now

PEEK_EVERY = 1.0  # seconds, once it has caught up
USELESS_AFTER = 8.0  # seconds for which a source says nothing, or is itself cut off; then another is tried


class Onlooker:
    def __init__(self, mesh: Mesh, roll: Roll, runner: Runner, cued: Callable[[Cue, bool], None]) -> None:
        """`cued` is given each cue that left nothing out, and whether our Node is where the source's was."""
        self._mesh, self._roll, self._runner, self._cued = mesh, roll, runner, cued
        self._source: Neighbour | None = None
        self._cue: Cue | None = None
        self._heard = Pulse()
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
        if isinstance(frame, Item):
            with suppress(Stopped):
                await self._runner.feed(lambda node: node.receive(frame.item, neighbour.link.key))
        elif isinstance(frame, Cue):
            self._cue = frame
            self._heard.fire()
        self._heard_at = now()

    def _find_source(self) -> Neighbour | None:
        mesh = self._mesh
        sources = [n for key, n in mesh.neighbours.items() if mesh.watching or key in self._roll.keys]
        if self._source not in sources:
            self._source, self._useful_at = next(iter(sources), None), now()
        return self._source

    async def _peek(self) -> Cue | None:
        source, position, self._cue = self._source, await self._position(), None
        assert source
        source.link.send(wire.encode(Peek(self._roll.round, position)))
        while not await self._heard.until(lambda: self._cue, PEEK_EVERY):
            if now() >= self._heard_at + PEEK_EVERY and not self._runner.busy:
                break
        cue: Cue | None = self._cue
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
