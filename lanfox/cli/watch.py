"""`lanfox watch`: following a table with no seat, on a laptop or on the room's television."""

from argparse import ArgumentParser, Namespace
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from lanfox.cli import console, nearby
from lanfox.cli.firewall import explain_firewall
from lanfox.cli.flags import add_shared
from lanfox.cli.halls import open_hall
from lanfox.cli.running import run
from lanfox.errors import LanfoxError, UsageError
from lanfox.table.ports import Hall, Listing, Table
from lanfox.tasks import first_of
from lanfox.text import listed
from lanfox.ui.sitting import OpenTable
from lanfox.ui.stage.teller import read_aloud
from lanfox.ui.stage.voice import SystemVoice, find_voice


def declare(parser: ArgumentParser) -> None:
    where = "its name, or HOST[:PORT]; without it, the only one nearby"
    parser.add_argument("table", metavar="TABLE", nargs="*", help=where)
    parser.add_argument("--stage", action="store_true", help="large type, for a television across the room")
    parser.add_argument("--speak", action="store_true", help="read the story aloud, in the system's voice")
    add_shared(parser, "plain", "json", "interface")
    parser.set_defaults(run=watch)


def watch(arguments: Namespace) -> None:
    if arguments.stage and (arguments.plain or arguments.json):
        raise UsageError("Choose just one of --stage, --plain and --json.")
    if arguments.stage and not console.has_full_screen():
        raise LanfoxError("The stage needs a terminal that can show a full screen: here, use --plain.")
    voice = SystemVoice(find_voice()) if arguments.speak else None
    hall, where = open_hall(arguments), " ".join(arguments.table).strip()
    # The television is often switched on before anyone has opened a table.
    patience = nearby.MAX_WAIT if arguments.stage else nearby.SCRIPT_PATIENCE

    @asynccontextmanager
    async def sit() -> AsyncIterator[Table]:
        async with hall.watch(where or _only(await nearby.search(hall, patience))) as table:
            yield table

    explain_firewall(arguments.interface, pause=console.is_interactive() and not arguments.json)
    run(_with_voice(arguments, hall, sit, voice) if voice else _show(arguments, hall, sit, None))


def _only(listings: Sequence[Listing]) -> Listing:
    if len(listings) > 1:
        names = listed([f"{listing.table} ({listing.address})" for listing in listings], "or")
        raise LanfoxError(f"There are several tables, so say which to watch: {names}.")
    return nearby.only_table(listings)


async def _with_voice(arguments: Namespace, hall: Hall, sit: OpenTable, voice: SystemVoice) -> None:
    await first_of(_show(arguments, hall, sit, voice), voice.run())


async def _show(arguments: Namespace, hall: Hall, sit: OpenTable, voice: SystemVoice | None) -> None:
    if arguments.stage:
        from lanfox.ui import stage

        await stage.run(sit, voice)
        return
    sit = read_aloud(sit, voice) if voice else sit
    if arguments.json:
        from lanfox.ui import json_lines

        await json_lines.run(sit, None)
    elif arguments.plain or not console.has_full_screen():
        from lanfox.ui import plain

        await plain.run(hall, sit, resuming=True)
    else:
        from lanfox.ui import screen

        await screen.run(hall, sit, resuming=True)
