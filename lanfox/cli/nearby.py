"""Looking for tables: `lanfox tables`, and `lanfox join` with no argument."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING

from lanfox.cli.firewall import explain_firewall
from lanfox.cli.flags import add_number, add_shared
from lanfox.cli.halls import open_hall
from lanfox.cli.running import run
from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.table.ports import Hall, Listing
from lanfox.text import listed
from lanfox.ui import json_lines

if TYPE_CHECKING:
    from lanfox.tournament.ports import Clubhouse

LISTING_SECONDS = 3
MAX_WAIT = 600  # seconds that `tables` may be asked to look for
PATIENCE = 5.0  # seconds to look for the only table, before offering a list
SCRIPT_PATIENCE = 30.0  # with no screen, the host may well have been started in the same instant
SETTLING = 1.5  # seconds after one open table answers, for a second to answer too
NO_TABLES = "No table was found nearby: join by the address in the host's lobby, or try `lanfox doctor`."


def declare(parser: ArgumentParser) -> None:
    add_number(parser, "--wait", "SECONDS", range(1, MAX_WAIT + 1), "how long to look (default: 3)")
    add_shared(parser, "json", "interface")
    parser.set_defaults(run=tables)


def tables(arguments: Namespace) -> None:
    hall = open_hall(arguments)
    explain_firewall(arguments.interface, pause=False)
    listings = run(search(hall, arguments.wait or LISTING_SECONDS, hurry=False))
    for listing in listings:
        if arguments.json:
            json_lines.write({"event": "table"} | {f.name: getattr(listing, f.name) for f in fields(Listing)})
        else:
            title = GAMES[listing.game].title if listing.game in GAMES else "A table"
            seats = f"{listing.table} has {listing.seated} of {listing.capacity} seats taken."
            playing = " Its game is under way." * listing.started
            print(f"{title}, at {listing.address}: {listing.closed or seats + playing}")
    if not listings and not arguments.json:
        print(NO_TABLES)


async def search(hall: "Hall | Clubhouse", seconds: float, hurry: bool = True) -> Sequence[Listing]:
    """The tables nearby after `seconds`, or in a hurry, soon after the first has answered."""
    listings: Sequence[Listing] = ()
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline) as timer:
            async for listings in hall.nearby():
                if listings and hurry and not timer.expired():
                    all_closed = all(listing.closed or listing.started for listing in listings)
                    deadline = min(deadline, clock() + (PATIENCE if all_closed else SETTLING))
                    timer.reschedule(deadline)
    return listings


def only_table(listings: Sequence[Listing]) -> Listing:
    """The one that is open, in its lobby for choice. If none is, one that will say why not."""
    listings = [listing for listing in listings if not listing.tournament] or listings
    unclosed = [listing for listing in listings if not listing.closed]
    candidates = [listing for listing in unclosed if not listing.started] or unclosed
    if len(candidates) > 1:
        names = listed([f"{listing.table} ({listing.address})" for listing in candidates], "or")
        raise LanfoxError(f"Several tables are open, so say which to join: {names}.")
    if not listings:
        raise LanfoxError(NO_TABLES)
    return (candidates or listings)[0]
