"""Home, as a numbered list."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import TypeVar

from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.games.game import Game
from lanfox.table.past import read_past_game
from lanfox.table.ports import Hall, Listing, StoredGame, Table, TablePlan
from lanfox.ui.household import Errand, Household
from lanfox.ui.notices import FIREWALL, NO_TABLES, WHO_ELSE, describe_listing, describe_stored
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.replay import replay
from lanfox.ui.plain.visit import PlainVisit
from lanfox.ui.practice.tutor import lesson_in
from lanfox.ui.sitting import OpenTable, practice

T = TypeVar("T")


async def ask_name(console: Console, hall: Hall) -> None:
    while hall.name is None:
        console.say("What should the other players call you?")
        if (name := await console.read()) is None:
            raise LanfoxError("The input ended before you gave a name: type one, or add --name NAME.")
        hall.remember_name(name)


class Home:
    def __init__(self, console: Console, hall: Hall, household: Household) -> None:
        self._console, self._hall, self._household = console, hall, household
        self._nearby: Sequence[Listing] = ()

    async def stay(self) -> None:
        while errand := await self._choose():
            try:
                await errand()
            except LanfoxError as error:
                self._console.say(str(error))

    async def visit(self, sit: OpenTable) -> None:
        self._console.say("Getting to the table.")
        await self._pay(self._household.with_hints(sit, plain=True))

    async def learn(self, game: Game) -> None:
        sit = lesson_in(game, self._hall.name or "", self._household.progress, plain=True)
        await self._pay(sit, lesson=True)

    async def _attend(self, chosen: Listing | StoredGame | None = None) -> None:
        from lanfox.ui.tournament.plain import menu

        if self._household.clubhouse:
            await menu(self._console, self._household.clubhouse(), chosen, self._household)

    async def _pay(self, sit: OpenTable, lesson: bool = False) -> None:
        async with sit() as table:
            await PlainVisit(self._console, table, lesson).pay()

    async def _choose(self) -> Errand | None:
        """None is to quit."""
        self._nearby = ()
        browsing = asyncio.create_task(self._browse())
        try:
            return await self._ask()
        finally:
            browsing.cancel()
            await asyncio.wait([browsing])

    async def _browse(self) -> None:
        try:
            async for nearby in self._hall.nearby():
                known = {listing.table for listing in self._nearby}
                for listing in nearby:
                    if listing.table not in known:
                        self._console.say(
                            listing.closed or f"Nearby: {listing.table}, {describe_listing(listing)}."
                        )
                self._nearby = nearby
        except LanfoxError as error:
            self._console.say(str(error))

    async def _ask(self) -> Errand | None:
        ways: dict[str, Callable[[], Awaitable[Errand | None]]] = {
            "Join a table nearby": partial(self._to_a_table, self._hall.join),
            "Host a table": self._host,
            "Practise against bots": self._practise,
            "Learn a game, in a minute or two": self._learn,
            "Tournaments": self._tournaments,
            "Address: join by typing one": self._join_address,
            "Watch a table nearby": partial(self._to_a_table, self._hall.watch),
            "Resume a game": self._resume,
            "Past games": self._past_games,
            "Rules": self._rules,
        }
        labels = [*ways, "Quit"]
        while True:
            index = await self._console.choose(f"Hello, {self._hall.name}. Type a number or a word.", labels)
            if index == len(ways) or (index is None and self._console.ended):
                return None
            if index is not None and (errand := await ways[labels[index]]()):
                return errand

    async def _pick(
        self, question: str, things: Sequence[T], label: Callable[[T], str], none: str
    ) -> T | None:
        if not things:
            self._console.say(none)
            return None
        index = await self._console.choose(question, [label(thing) for thing in things])
        return None if index is None else things[index]

    async def _game(self) -> Game | None:
        return await self._pick("Which game?", [*GAMES.values()], lambda g: f"{g.title}: {g.blurb}", "")

    def _going(
        self, enter: Callable[[T], AbstractAsyncContextManager[Table]], where: T | None
    ) -> Errand | None:
        return partial(self.visit, partial(enter, where)) if where else None

    async def _to_a_table(
        self, enter: Callable[[Listing], AbstractAsyncContextManager[Table]]
    ) -> Errand | None:
        table = await self._pick(
            "Which table?", self._nearby, lambda t: f"{t.table}: {describe_listing(t)}", NO_TABLES
        )
        if table and table.tournament and enter == self._hall.join:
            return partial(self._attend, table)
        return self._going(enter, table)

    async def _tournaments(self) -> Errand:
        return self._attend

    async def _host(self) -> Errand | None:
        if game := await self._game():
            self._console.say(FIREWALL)
        return self._going(self._hall.host, TablePlan(game) if game else None)

    async def _practise(self) -> Errand | None:
        game, company = await self._game(), ""
        if game and game.shared_laptop:
            self._console.say(f"{WHO_ELSE} An empty line is for nobody.")
            company = await self._console.read() or ""
        return self._going(self._hall.solo, practice(game, company) if game else None)

    async def _learn(self) -> Errand | None:
        game = await self._game()
        return partial(self.learn, game) if game else None

    async def _join_address(self) -> Errand | None:
        self._console.say("Type the address that the host's lobby shows.")
        return self._going(self._hall.join, await self._console.read())

    async def _resume(self) -> Errand | None:
        tournaments = self._household.interrupted_tournaments()
        game = await self._pick(
            "Which one?",
            [*tournaments, *self._hall.interrupted()],
            lambda game: "Tournament: " * (game in tournaments) + describe_stored(game),
            "There is no interrupted game.",
        )
        if game in tournaments:
            return partial(self._attend, game)
        return self._going(self._hall.resume, game)

    async def _past_games(self) -> Errand | None:
        game = await self._pick("Replay which one?", self._hall.past_games(), describe_stored, "None yet.")
        if game is None:
            return None
        return partial(replay, self._console, partial(read_past_game, game.path, self._household.folder))

    async def _rules(self) -> Errand | None:
        if game := await self._game():
            self._console.say(*game.rules.splitlines())
        return None
