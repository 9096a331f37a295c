"""One laptop's time at a table: lobby, game, result, and round again."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self, TypeAlias

from msgspec.structs import replace

from lanfox.actions import Action
from lanfox.errors import Refused
from lanfox.events import Error
from lanfox.table.actions import Rematch
from lanfox.table.events import Notice
from lanfox.table.files import GameHeader
from lanfox.table.frames import MAX_ROOM, Seating, endpoints
from lanfox.table.guest import Guest, HostLeft, TooLate
from lanfox.table.host import Host
from lanfox.table.keeping import keep_game
from lanfox.table.play.session import GameSession
from lanfox.table.rematch import Regrouping, later_rolls
from lanfox.table.roll import table_info
from lanfox.table.score import sheet_after
from lanfox.table.stay import not_now
from lanfox.table.watching import Watch
from lanfox.tasks import now

LINGER = 8.0  # seconds, at most, for neighbours who haven't seen the end yet
BENCH_PATIENCE = 30.0  # seconds without a link to any player; then it starts over, as a latecomer


@dataclass(frozen=True)
class Late:
    """People who came during a game."""

    names: Sequence[str]


# What comes next. A roll is a game that has just started, and a header with its journal one to resume.
Scene: TypeAlias = Host | Guest | Late | Seating | tuple[GameHeader, Path]


class Sitting(Watch):
    def seated(self, start: Scene) -> AbstractAsyncContextManager[Self]:
        return self._staying(partial(self._spend_evening, start))

    async def _spend_evening(self, scene: Scene | None) -> None:
        while scene:
            if isinstance(scene, Host | Guest):
                scene = await self._gather(scene)
            elif isinstance(scene, Late):
                scene = await self._follow(scene.names)
            elif not isinstance(scene, Seating):
                scene = await self._play(*scene)
            elif self._mesh.key in scene.keys:
                scene = await self._play(self._header(scene), None)
            else:
                scene = await self._sit_out(scene)

    async def _gather(self, side: Host | Guest) -> Scene | None:
        """The lobby. Returns None if we go before the game starts."""
        mesh, known, roll = self._mesh, self._mesh.members[:MAX_ROOM], None
        self._handle, self._chatting, self._on_the_way = partial(self._act_in_lobby, side.act), True, True
        self._feed.forget_states()
        try:
            # After Leave, a charter that we have just completed must be played, if only to sign the leave.
            while not (roll := side.review()) or roll.stage != "started":
                if self._going:
                    return None
                # Those who wait are members too, or their links would time out.
                members = dict.fromkeys([*known, *(roll.room if roll else ()), *side.waiting])
                mesh.admit(list(members)[: 2 * MAX_ROOM], visitors=True)
                if roll:
                    self._publish(roll)
                    self._tell_lobby(roll, self._before)
                if isinstance(side, Host):
                    side.door.ask(self._laptop.prompts, side.roll.host_name)
                elif side.held:
                    self._arrive()
                await self._next_change()
        except TooLate:
            return Late(side.names)
        except HostLeft as left:
            self._feed.emit(Notice(f"{left.roll.host_name} has gone, so the table gets a new host."))
            return await self._regroup(left.roll, side.names, wanted=True)
        finally:
            self._laptop.prompts.clear()
        return roll

    async def _play(self, header: GameHeader, resumed: Path | None) -> Scene | None:
        """A game and its aftermath."""
        self._handle, self._chatting, self._on_the_way = not_now, False, False
        self._close_doors(header.roll)
        async with keep_game(self._laptop, self._mesh, self._files, header, resumed) as game:
            session = game.session
            self._handle = session.players.act
            self._arrive()
            await self._mesh.changed.until(lambda: session.ending or self._going)
            if not session.ending:
                await session.hurry_to_the_end()
            if not session.ending:
                if self._leaving:
                    await game.give_up_seats()
                return None
            await self._tell_result(game, header.roll)
            return await self._stay_on(session, header.roll, wanted=False)

    async def _sit_out(self, roll: Seating) -> Scene | None:
        mesh, linked_at = self._mesh, now()

        def is_over() -> bool:
            return bool(later_rolls(mesh, roll.room, roll.round)) or all(
                mesh.posts[k].gone for k in roll.keys
            )

        def is_past() -> bool:
            nonlocal linked_at
            linked_at = linked_at if mesh.neighbours.keys().isdisjoint(roll.keys) else now()
            return is_over() or now() > linked_at + BENCH_PATIENCE

        self._close_doors(roll)
        async with self._look_on(roll, is_past, next_turn=True, live=True) as session:
            if session.ending or self._going or is_over():
                return await self._stay_on(session, roll, wanted=True)
        return Late(self._names_on(roll))

    async def _stay_on(self, session: GameSession, roll: Seating, *, wanted: bool) -> Scene | None:
        # Only a solo table starts again by itself: a room's host may want to pick another game.
        players = None if self._dialler else roll.players
        self._before = replace(roll, score=sheet_after(roll, session.ending), players=players)
        scene = await self._regroup(self._before, self._names_on(roll), wanted=wanted)
        if scene is None:
            self._feed.close()
        await session.linger(LINGER)
        return scene

    async def _regroup(self, played: Seating, names: Sequence[str], *, wanted: bool) -> Scene | None:
        regrouping = Regrouping(self._mesh, self._feed, self._laptop.runtime.fresh, played, names)
        regrouping.wanted = wanted

        def handle(action: Action) -> None:
            if not isinstance(action, Rematch):
                raise Refused("The game is over." if played.stage == "started" else "Wait for the new host.")
            regrouping.wanted = True

        self._handle, self._chatting, self._on_the_way = handle, True, False
        while not self._going:
            self._chat.show(played)
            try:
                if side := regrouping.review():
                    self._handle, self._on_the_way = not_now, True
                    return side
            except Refused as refusal:
                self._feed.emit(Error(str(refusal)))
            await self._next_change()
        return None

    def _close_doors(self, roll: Seating) -> None:
        mesh = self._mesh
        self._publish(roll)
        mesh.admit(roll.room, visitors=False)
        mesh.post(lines=())  # or a laptop that resumes would take the lobby's chat for news
        if roll.host == mesh.key:
            mesh.post(lobby=roll)

    def _publish(self, roll: Seating) -> None:
        self._mesh.info = table_info(roll)
        self._mesh.show(roll)

    def _names_on(self, roll: Seating) -> list[str]:
        return [wish.name for wish in roll.people if wish.key == self._mesh.key]

    def _header(self, roll: Seating) -> GameHeader:
        dialler, mesh = self._dialler, self._mesh
        places = tuple(endpoints(dialler.addresses_of(key) if dialler else ()) for key in roll.keys)
        seed = self._laptop.runtime.fresh(32)
        return GameHeader(mesh.table, roll, mesh.key, seed, dialler.port if dialler else None, places)
