"""Home, as a numbered list."""

import asyncio
from collections.abc import Sequence
from functools import partial

from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.games.game import Game
from lanfox.table.ports import Hall, Listing, Plan
from lanfox.ui.notices import FIREWALL, NO_TABLES, WHO_ELSE, describe_listing, describe_stored
from lanfox.ui.plain.console import Console
from lanfox.ui.sitting import Sit, practice


async def ask_name(console: Console, hall: Hall) -> None:
    while hall.name is None:
        console.say("What should the other players call you?")
        if (name := await console.read()) is None:
            raise LanfoxError("The input ended before you gave a name: type one, or add --name NAME.")
        hall.remember_name(name)


async def choose_table(console: Console, hall: Hall) -> Sit | None:
    """None is to quit."""
    home = _Home(console, hall)
    browsing = asyncio.create_task(home.browse())
    try:
        return await home.ask()
    finally:
        browsing.cancel()
        await asyncio.wait([browsing])


class _Home:
    def __init__(self, console: Console, hall: Hall) -> None:
        self._console, self._hall = console, hall
        self._nearby: Sequence[Listing] = ()

    async def browse(self) -> None:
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

    async def ask(self) -> Sit | None:
        ways = {
            "Join a table nearby": self._join,
            "Host a table": self._host,
            "Practise against bots": self._practise,
            "Address: join by typing one": self._join_address,
            "Resume a game": self._resume,
            "Past games": self._past_games,
            "Rules": self._rules,
        }
        labels = [*ways, "Quit"]
        while True:
            index = await self._console.choose(f"Hello, {self._hall.name}. Type a number or a word.", labels)
            if index == len(ways) or (index is None and self._console.ended):
                return None
            if index is not None and (sit := await ways[labels[index]]()):
                return sit

    async def _game(self) -> Game | None:
        games = list(GAMES.values())
        index = await self._console.choose("Which game?", [f"{game.title}: {game.blurb}" for game in games])
        return None if index is None else games[index]

    async def _join(self) -> Sit | None:
        nearby = self._nearby
        if not nearby:
            self._console.say(NO_TABLES)
            return None
        index = await self._console.choose(
            "Which table?", [f"{t.table}: {describe_listing(t)}" for t in nearby]
        )
        return None if index is None else partial(self._hall.join, nearby[index])

    async def _host(self) -> Sit | None:
        if game := await self._game():
            self._console.say(FIREWALL)
        return partial(self._hall.host, Plan(game)) if game else None

    async def _practise(self) -> Sit | None:
        game, company = await self._game(), ""
        if game and game.shared_laptop:
            self._console.say(f"{WHO_ELSE} An empty line is for nobody.")
            company = await self._console.read() or ""
        return partial(self._hall.solo, practice(game, company)) if game else None

    async def _join_address(self) -> Sit | None:
        self._console.say("Type the address that the host's lobby shows.")
        address = await self._console.read()
        return partial(self._hall.join, address) if address else None

    async def _resume(self) -> Sit | None:
        games = self._hall.interrupted()
        if not games:
            self._console.say("There is no interrupted game.")
            return None
        index = await self._console.choose("Which one?", [describe_stored(game) for game in games])
        return None if index is None else partial(self._hall.resume, games[index])

    async def _past_games(self) -> Sit | None:
        lines = [f"{describe_stored(game)}: {game.path}" for game in self._hall.past_games()]
        self._console.say(*lines or ["None yet."])
        return None

    async def _rules(self) -> Sit | None:
        if game := await self._game():
            self._console.say(*game.rules.splitlines())
        return None
