"""From what a player typed, or picked from a list, to a table that has answered."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from lanfox.errors import LanfoxError, UsageError
from lanfox.net.address import Address
from lanfox.net.ports import Network, OtherVersion, Unreachable
from lanfox.table.ports import Listing
from lanfox.table.seeker import FoundTable, TableFinder, ask, found
from lanfox.tasks import background
from lanfox.text import clean, fold, listed, match

SEARCH_TIME = 8.0  # seconds, for a table by its name
SETTLING_TIME = 3.0  # seconds more, unless the name was typed in full
CALLBACK_TIME = 4.0  # seconds, for a host that refused our dial to dial us


@asynccontextmanager
async def seeking(network: Network) -> AsyncIterator[TableFinder]:
    seeker = TableFinder(network)
    async with background() as spawn:
        spawn(seeker.run())
        yield seeker


async def find_table(network: Network, where: Listing | str, tournament: bool = False) -> FoundTable:
    """A name is looked for among the one kind, and an address must lead to that kind."""
    table = await _find(network, where, tournament)
    if table.tournament and not tournament:
        raise LanfoxError("That is a tournament: enter it with `lanfox tournament join`.")
    if tournament and table.answers and not table.tournament:
        raise LanfoxError("That is a single table, not a tournament: sit down at it with `lanfox join`.")
    return table


async def _find(network: Network, where: Listing | str, tournament: bool) -> FoundTable:
    if isinstance(where, FoundTable):
        return where
    typed = where.replace("’", "'") if isinstance(where, str) else where.address
    if address := _as_address(typed):
        return await _at_address(network, address)

    def tables() -> list[FoundTable]:
        return [table for table in seeker.tables() if table.tournament == tournament]

    async with seeking(network) as seeker:
        await seeker.changed.until(lambda: _named(typed, tables()), SEARCH_TIME)
        # "Ada" is also the start of "Adam's table", which may merely have answered first.
        await seeker.changed.until(lambda: _called(typed, tables()), SETTLING_TIME)
    if table := _named(typed, tables()) or _named(typed, seeker.tables()):
        return table
    if names := [table.table for table in seeker.tables()]:
        raise LanfoxError(f'"{clean(typed, 40)}" doesn\'t name one table: nearby there is {listed(names)}.')
    raise LanfoxError(f'No table called "{clean(typed, 40)}" is nearby: `lanfox doctor` may say why.')


def _as_address(typed: str) -> Address | None:
    """A single word is the name of a table, not of a computer."""
    folded = fold(typed)
    if folded != "localhost" and not any(mark in folded for mark in ".:"):
        return None
    try:
        return Address.parse(typed)
    except UsageError:
        if not any(character.isalpha() for character in folded) or (":" in folded and " " not in folded):
            raise
        return None


def _called(typed: str, tables: Sequence[FoundTable]) -> list[FoundTable]:
    return [table for table in tables if fold(typed) in (fold(table.host), fold(table.table))]


def _named(typed: str, tables: Sequence[FoundTable]) -> FoundTable | None:
    if len(exact := _called(typed, tables)) == 1:
        return exact[0]
    by_name = {table.table: table for table in tables}
    return by_name.get(match(typed, list(by_name)) or "")


async def _at_address(network: Network, address: Address) -> FoundTable:
    try:
        answer = await ask(network, [address])
    except OtherVersion:
        raise
    except Unreachable:
        with suppress(LanfoxError):
            async with seeking(network) as seeker:
                if await seeker.changed.until(lambda: _calling_from(address, seeker), CALLBACK_TIME):
                    return _calling_from(address, seeker)[0]
        raise
    if answer is None:
        raise LanfoxError(f"lanfox is running at {address}, but isn't at a table.")
    return found([answer])


def _calling_from(address: Address, seeker: TableFinder) -> list[FoundTable]:
    return [table for table in seeker.tables() if any(address in a.addresses for a in table.answers)]
