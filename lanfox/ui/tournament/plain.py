"""Tournaments in plain lines: from the home list, and from the command line."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from lanfox.errors import LanfoxError, UsageError
from lanfox.games import GAMES
from lanfox.table.ports import Hall, Listing, StoredGame
from lanfox.text import listed
from lanfox.tournament.ports import Clubhouse, Proposal
from lanfox.ui.household import Household
from lanfox.ui.notices import describe_stored
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.home import ask_name
from lanfox.ui.sitting import OpenTable
from lanfox.ui.tournament import words
from lanfox.ui.tournament.plain_visit import EveningVisit
from lanfox.ui.tournament.proposing import terms_of
from lanfox.ui.tournament.records import CHECKING, read_record
from lanfox.ui.tournament.ways import Way, way_in


async def run(
    hall: Hall | None, enter: Callable[[], Clubhouse], way: Way | None, household: Household
) -> None:
    """`hall` keeps the player's name, which a resumed entrant has already."""
    console = Console()
    if hall:
        await ask_name(console, hall)
    await (_attend(console, way(enter()), household) if way else menu(console, enter(), None, household))


async def menu(
    console: Console,
    clubhouse: Clubhouse,
    chosen: Listing | StoredGame | None = None,
    household: Household | None = None,
) -> None:
    """Enter or resume the tournament that was `chosen` at home, or else offer every way into one."""
    if sit := way_in(clubhouse, chosen) or await _Club(console, clubhouse).choose():
        await _attend(console, sit, household or Household())


async def _attend(console: Console, sit: OpenTable, household: Household) -> None:
    console.say("Getting to the tournament.")
    async with household.with_hints(sit, plain=True)() as table:
        await EveningVisit(console, table).pay()


class _Club:
    def __init__(self, console: Console, clubhouse: Clubhouse) -> None:
        self._console, self._clubhouse = console, clubhouse
        self._nearby: Sequence[Listing] = ()

    async def choose(self) -> OpenTable | None:
        ways: dict[str, Callable[[], Awaitable[OpenTable | None]]] = {
            "Enter one nearby": lambda: self._pick(self._nearby, words.NONE_NEARBY),
            "Host one": self._host,
            "Address: enter by typing one": self._by_address,
            "Resume one": lambda: self._pick(self._clubhouse.interrupted(), "None was interrupted."),
            "Past tournaments": self._tell_records,
        }
        looking = asyncio.create_task(self._look_around())
        try:
            while (
                index := await self._console.choose("Tournaments. An empty line goes back.", [*ways])
            ) is not None:
                if sit := await [*ways.values()][index]():
                    return sit
            return None
        finally:
            looking.cancel()
            await asyncio.wait([looking])

    async def _look_around(self) -> None:
        try:
            async for nearby in self._clubhouse.nearby():
                known = {listing.table for listing in self._nearby}
                self._console.say(*(f"Nearby: {_label(new)}." for new in nearby if new.table not in known))
                self._nearby = nearby
        except LanfoxError as error:
            self._console.say(str(error))

    async def _pick(self, found: Sequence[Listing | StoredGame], none: str) -> OpenTable | None:
        if not found:
            self._console.say(none)
            return None
        index = await self._console.choose("Which one?", [_label(one) for one in found])
        return None if index is None else way_in(self._clubhouse, found[index])

    async def _by_address(self) -> OpenTable | None:
        self._console.say("Type the address that the host's screen shows.")
        address = await self._console.read()
        return partial(self._clubhouse.join, address) if address else None

    async def _tell_records(self) -> None:
        records, console = self._clubhouse.records(), self._console
        if not records:
            console.say("None yet.")
        elif (index := await console.choose("Which one?", [*map(describe_stored, records)])) is not None:
            console.say(f"{CHECKING}.")
            console.say(*await read_record(records[index]))

    async def _host(self) -> OpenTable | None:
        games, console = [*GAMES.values()], self._console
        if (index := await console.choose("Which game?", [game.title for game in games])) is None:
            return None
        proposal = Proposal(games[index])
        while True:
            terms = terms_of(proposal)
            labels = ["Open for entries", *(term.label for term in terms)]
            index = await console.choose("Open it, or change something first.", labels)
            if not index:
                return None if index is None else partial(self._clubhouse.host, proposal)
            term = terms[index - 1]
            such_as = "Such as" if term.open_ended else "Type"
            console.say(f"{term.name}: {term.help.rstrip('.')}. {such_as} {listed(term.suggestions, 'or')}.")
            try:
                proposal = term.set_to(await console.read() or term.value)
            except UsageError as error:
                console.say(str(error))


def _label(found: Listing | StoredGame) -> str:
    if isinstance(found, StoredGame):
        return describe_stored(found)
    return f"{found.table}, {words.describe_listing(found)}"
