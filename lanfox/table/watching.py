"""A stay without a seat: a watcher's, a latecomer's, or for one game that of someone on the bench."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Self

from lanfox.actions import Action
from lanfox.errors import LanfoxError, Refused
from lanfox.table.events import Notice, Watching
from lanfox.table.frames import Seating
from lanfox.table.guest import SEAT_IN_USE, Guest
from lanfox.table.keeping import watch_game
from lanfox.table.lookout import Lookout
from lanfox.table.play.session import GameSession
from lanfox.table.roll import table_name
from lanfox.table.stay import Stay

FINISHING_TIME = 3.0  # seconds for the end of a game to reach us, once the table has gone on


class Watch(Stay):
    def watched(self) -> AbstractAsyncContextManager[Self]:
        async def evening() -> None:
            await self._follow(())

        return self._staying(evening)

    async def _follow(self, names: Sequence[str]) -> Guest | None:
        """Watch until the table closes, or with `names` to seat, until it has a lobby."""
        mesh, lookout = self._mesh, Lookout(self._mesh)
        mesh.set_watching(True)
        self._fall_silent()
        told: Seating | None = None
        while not self._going:
            roll = lookout.review()
            if lookout.closed and names:
                raise LanfoxError("The table closed before there was a seat for you.")
            if lookout.closed:
                self._feed.emit(Notice("The table has closed."))
                break
            if roll and not names and not self._arrived:
                self._feed.emit(Watching(table_name(roll.host_name), next_turn=False))
            if roll and roll.stage == "started":
                await self._follow_game(lookout, roll, names, told is not None and told.round == roll.round)
                continue
            if roll and names and not mesh.posts[roll.host].gone:
                mesh.set_watching(False)
                mesh.admit_also(roll.room)
                return Guest(mesh, self._feed, self._laptop.runtime.fresh, roll.host, names, roll.round)
            if roll:
                self._tell_lobby(told := roll, None)
            await self._next_change()
        return None

    async def _follow_game(self, lookout: Lookout, roll: Seating, names: Sequence[str], live: bool) -> None:
        def is_past() -> bool:
            latest = lookout.review()
            return lookout.closed or (latest is not None and latest.round > roll.round)

        if self._mesh.key in roll.keys:
            raise LanfoxError(SEAT_IN_USE)
        async with self._look_on(roll, is_past, next_turn=bool(names), live=live):
            while not self._going and not is_past():
                self._chat.show(roll)
                await self._next_change()
        self._feed.forget_states()

    @asynccontextmanager
    async def _look_on(
        self, roll: Seating, is_past: Callable[[], bool], *, next_turn: bool, live: bool
    ) -> AsyncIterator[GameSession]:
        """Entered when the game has ended, or we go, or the table has gone on. `live` if we saw it start."""
        self._fall_silent()
        self._before = roll
        if next_turn:
            self._feed.emit(Watching(table_name(roll.host_name), next_turn))
        self._tell_score(roll.score)
        async with watch_game(self._laptop, self._mesh, self._files, roll, live) as game:
            session = game.session
            self._arrive()
            while not (session.ending or self._going or is_past()):
                await self._next_change()
            if not (session.ending or self._going):
                await self._mesh.changed.until(lambda: session.ending, FINISHING_TIME)
                await session.hurry_to_the_end()
            session.catch_up()
            if session.ending:
                await self._tell_result(game, roll)
            yield session

    def _fall_silent(self) -> None:
        def refuse(action: Action) -> None:
            raise Refused("You are watching, so you can't take part.")

        self._handle, self._chatting, self._on_the_way = refuse, False, True
        self._mesh.post(lines=())
