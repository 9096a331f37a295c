"""One laptop's time at a table: lobby, game, result, and round again."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from lanfox.actions import Action, Leave, Say
from lanfox.errors import LanfoxError, Refused
from lanfox.events import Error, Event
from lanfox.table.actions import Rematch
from lanfox.table.chat import Chat
from lanfox.table.dialler import Dialler
from lanfox.table.files import Files, Header
from lanfox.table.frames import Roll, spots
from lanfox.table.guest import Guest
from lanfox.table.host import Host
from lanfox.table.keeping import keep_game
from lanfox.table.mesh import Mesh
from lanfox.table.players import Laptop
from lanfox.table.rematch import Regrouping
from lanfox.table.roll import lobby_of, poster_of
from lanfox.table.timing import background

LINGER = 8.0  # seconds, at most, for neighbours who haven't seen the end yet
PARTING_TIME = 30.0  # seconds, at most, from closing the table to being gone
REVIEW_EVERY = 1.0  # seconds


class Sitting:
    def __init__(self, laptop: Laptop, mesh: Mesh, files: Files, dialler: Dialler | None) -> None:
        """Without a dialler it is a solo table."""
        self._laptop, self._feed, self._mesh = laptop, laptop.feed, mesh
        self._files, self._dialler = files, dialler
        self._chat = Chat(mesh, laptop.feed)
        self._handle: Callable[[Action], None] = _not_now
        self._chatting = True  # through posts; in a game the Node carries the chat
        self._seated = self._leaving = self._going = False

    def events(self) -> AsyncIterator[Event]:
        return self._feed.events()

    def act(self, action: Action) -> None:
        try:
            if isinstance(action, Leave):
                self._leaving = self._going = True
            elif isinstance(action, Say) and self._chatting:
                self._chat.say(action.text)
            else:
                self._handle(action)
        except LanfoxError as refusal:
            self._feed.emit(Error(str(refusal)))
        self._mesh.changed.fire()

    @asynccontextmanager
    async def seated(self, start: Host | Guest | tuple[Header, Path]) -> AsyncIterator["Sitting"]:
        """Entered once we have a seat. What goes wrong after that is raised from `events`."""
        task = asyncio.create_task(self._run(start))
        try:
            await self._mesh.changed.until(lambda: self._seated or self._feed.closed)
            if not self._seated:
                raise await task or LanfoxError("The table closed.")
            yield self
            self._going = True
            self._feed.close()
            self._mesh.changed.fire()
            await asyncio.wait([task], timeout=PARTING_TIME)
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _run(self, start: Host | Guest | tuple[Header, Path]) -> Exception | None:
        failure = None
        try:
            async with background() as spawn:
                spawn(self._laptop.desk.run())
                if self._dialler:
                    spawn(self._mesh.run())
                    spawn(self._dialler.run())
                try:
                    side = await self._play(*start) if isinstance(start, tuple) else start
                    while side and (roll := await self._gather(side)):
                        side = await self._play(self._header(roll), None)
                finally:
                    self._mesh.post(gone=True)
                    self._mesh.gossip()
        except Exception as error:
            failure = error
        self._feed.close(failure)
        self._mesh.changed.fire()
        return failure

    async def _gather(self, side: Host | Guest) -> Roll | None:
        """The lobby. Returns the roll once the game has started, or None if we go first."""
        mesh, known, roll = self._mesh, self._mesh.members, None
        self._handle = side.act
        self._feed.forget_states()
        # After Leave, a charter that we have just completed must still be played, if only to sign the leave.
        while not (roll := side.review()) or roll.stage != "started":
            if self._going:
                return None
            mesh.admit((*known, *(roll.keys if roll else ())), visitors=True)
            if roll:
                mesh.poster = poster_of(roll)
                self._feed.update(lobby_of(roll, mesh))
                self._chat.show(roll)
                self._sit()
            await self._next_change()
        return roll

    async def _play(self, header: Header, resumed: Path | None) -> Host | Guest | None:
        """A game and its aftermath. Returns our side of the next lobby, or None if we go."""
        mesh, roll = self._mesh, header.roll
        self._handle, self._chatting = _not_now, False
        mesh.poster = poster_of(roll)
        mesh.admit(roll.keys, visitors=False)
        mesh.post(lines=())  # or a laptop that resumes would take the lobby's chat for news
        if roll.host == mesh.key:
            mesh.post(lobby=roll)
        async with keep_game(self._laptop, mesh, self._files, header, resumed) as game:
            session = game.session
            self._handle = session.players.act
            self._sit()
            await mesh.changed.until(lambda: session.ending or self._going)
            if not session.ending:
                if self._leaving:
                    await game.give_up_seats()
                return None
            self._feed.emit(await game.store(session.ending))
            side = await self._regroup(roll)
            if side is None:
                self._feed.close()
            await session.courier.linger(LINGER)
            return side

    async def _regroup(self, played: Roll) -> Host | Guest | None:
        regrouping = Regrouping(self._mesh, self._feed, self._laptop.machine.fresh, played)

        def handle(action: Action) -> None:
            if not isinstance(action, Rematch):
                raise Refused("The game is over.")
            regrouping.wanted = True

        self._handle, self._chatting = handle, True
        self._mesh.admit(played.keys, visitors=True)
        while not self._going:
            self._chat.show(played)
            try:
                if side := regrouping.review():
                    return side
            except Refused as refusal:
                self._feed.emit(Error(str(refusal)))
            await self._next_change()
        return None

    def _header(self, roll: Roll) -> Header:
        dialler, mesh = self._dialler, self._mesh
        places = tuple(spots(dialler.addresses_of(key) if dialler else ()) for key in roll.keys)
        seed = self._laptop.machine.fresh(32)
        return Header(mesh.table, roll, mesh.key, seed, dialler.port if dialler else None, places)

    def _sit(self) -> None:
        if not self._seated:
            self._seated = True
            self._mesh.changed.fire()

    async def _next_change(self) -> None:
        await self._mesh.changed.wait(REVIEW_EVERY)
        await self._feed.room()


def _not_now(action: Action) -> None:
    raise Refused("That can't be done just now.")
