"""What sitting at a table and watching it have in common: the face's side, and the tasks that keep links."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Self

from lanfox.actions import Action, Choose, Leave, Say
from lanfox.errors import LanfoxError, Refused
from lanfox.events import Error, Event
from lanfox.table.actions import Rematch
from lanfox.table.chat import RoomChat
from lanfox.table.dialler import Dialler
from lanfox.table.files import GameFiles
from lanfox.table.frames import Scoresheet, Seating
from lanfox.table.keeping import KeptGame, WatchedGame
from lanfox.table.mesh import Mesh
from lanfox.table.play.players import Laptop
from lanfox.table.roll import lobby_of
from lanfox.table.score import score_of, sheet_after
from lanfox.tasks import background

PARTING_TIME = 30.0  # seconds, at most, from closing the table to being gone
REVIEW_EVERY = 1.0  # seconds


class Stay:
    def __init__(self, laptop: Laptop, mesh: Mesh, files: GameFiles, dialler: Dialler | None) -> None:
        """Without a dialler it is a solo table."""
        self._laptop, self._feed, self._mesh = laptop, laptop.feed, mesh
        self._files, self._dialler = files, dialler
        self._chat = RoomChat(mesh, laptop.feed)
        self._handle: Callable[[Action], None] = not_now
        self._chatting = True  # through posts; in a game the Node carries the chat
        self._on_the_way = False  # to the next game, so that asking for a rematch changes nothing
        self._before: Seating | None = None  # the last game
        self._arrived = self._leaving = self._going = False

    def events(self) -> AsyncIterator[Event]:
        return self._feed.events()

    def act(self, action: Action) -> None:
        try:
            if isinstance(action, Leave):
                self._leaving = self._going = True
            elif isinstance(action, Say) and self._chatting:
                self._chat.say(action.text)
            elif not (isinstance(action, Rematch) and self._on_the_way):
                self._handle(action)
        except LanfoxError as refusal:
            self._feed.emit(Error(str(refusal)))
        self._mesh.changed.fire()

    def _act_in_lobby(self, act: Callable[[Action], None], action: Action) -> None:
        if isinstance(action, Choose):
            self._laptop.prompts.choose(action.id, action.option)
        else:
            act(action)

    @asynccontextmanager
    async def _staying(self, evening: Callable[[], Coroutine[Any, Any, None]]) -> AsyncIterator[Self]:
        """Entered once we have arrived. What goes wrong after that is raised from `events`."""
        task = asyncio.create_task(self._run(evening))
        try:
            await self._mesh.changed.until(lambda: self._arrived or self._feed.closed)
            if not self._arrived:
                raise await task or LanfoxError("The table closed.")
            yield self
            self._going = True
            self._feed.close()
            self._mesh.changed.fire()
            await asyncio.wait([task], timeout=PARTING_TIME)
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _run(self, evening: Callable[[], Coroutine[Any, Any, None]]) -> Exception | None:
        failure = None
        try:
            async with background() as spawn:
                spawn(self._laptop.prompts.run())
                if self._dialler:
                    spawn(self._mesh.run())
                    spawn(self._dialler.run())
                try:
                    await evening()
                finally:
                    self._mesh.post(gone=True)
                    self._mesh.gossip()
        except Exception as error:
            failure = error
        self._feed.close(failure)
        self._mesh.changed.fire()
        return failure

    def _tell_lobby(self, roll: Seating, before: Seating | None) -> None:
        self._tell_score(roll.score)
        self._feed.update(lobby_of(roll, self._mesh, before))
        self._chat.show(roll)
        self._arrive()

    def _tell_score(self, sheet: Scoresheet) -> None:
        if sheet.games:
            self._feed.update(score_of(sheet))

    async def _tell_result(self, game: KeptGame | WatchedGame, roll: Seating) -> None:
        assert game.session.ending
        result = await game.store(game.session.ending)
        self._tell_score(sheet_after(roll, game.session.ending))
        self._feed.emit(result)

    def _arrive(self) -> None:
        if not self._arrived:
            self._arrived = True
            self._mesh.changed.fire()

    async def _next_change(self) -> None:
        await self._mesh.changed.wait(REVIEW_EVERY)
        await self._feed.room()


def not_now(action: Action) -> None:
    raise Refused("That can't be done just now.")
