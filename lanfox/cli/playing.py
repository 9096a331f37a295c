"""The commands that sit down at a table: `lanfox` itself, `learn`, `join` and `resume`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from lanfox.cli import console
from lanfox.cli.firewall import explain_firewall
from lanfox.cli.flags import add_game, add_shared
from lanfox.cli.halls import open_hall
from lanfox.cli.running import run
from lanfox.errors import LanfoxError, UsageError
from lanfox.games import GAMES, find_game
from lanfox.games.game import Game
from lanfox.storage.folder import data_folder
from lanfox.table.ports import Hall
from lanfox.text import listed
from lanfox.ui.household import Household
from lanfox.ui.sitting import OpenTable

if TYPE_CHECKING:
    from lanfox.tournament.ports import Clubhouse


def declare_learn(parser: ArgumentParser) -> None:
    add_game(parser)
    add_shared(parser, "name", "plain")
    parser.set_defaults(run=learn)


def declare_join(parser: ArgumentParser) -> None:
    where = "its name, or HOST[:PORT]; without it, the only one nearby"
    parser.add_argument("table", metavar="TABLE", nargs="*", help=where)
    add_shared(parser)
    parser.set_defaults(run=join)


def declare_resume(parser: ArgumentParser) -> None:
    add_shared(parser)
    parser.set_defaults(run=resume)


def home(arguments: Namespace) -> None:
    if _is_screenless(arguments):
        raise UsageError("With --auto or --json, give a command too: solo, host, join or resume.")
    play(arguments, lambda _: None)


def learn(arguments: Namespace) -> None:
    if _is_screenless(arguments):
        raise UsageError("A lesson is for people, so it can't go with --auto or --json.")
    game = chosen_game(arguments)
    play(arguments, lambda _: game)


def join(arguments: Namespace) -> None:
    from lanfox.cli import nearby

    async def only_table(hall: Hall) -> OpenTable | None:
        if _is_screenless(arguments):
            return partial(hall.join, nearby.only_table(await nearby.search(hall, nearby.SCRIPT_PATIENCE)))
        print("Looking for tables...", file=sys.stderr)
        with suppress(LanfoxError):
            return partial(hall.join, nearby.only_table(await nearby.search(hall, nearby.PATIENCE)))
        return None  # the home screen lists them, and keeps looking

    where = " ".join(arguments.table).strip()
    play(arguments, (lambda hall: partial(hall.join, where)) if where else only_table)


def resume(arguments: Namespace) -> None:
    tournaments, tables = (
        Household(data_folder()).interrupted_tournaments(),
        open_hall(arguments).interrupted(),
    )
    if tournaments and not (tables and tables[0].when > tournaments[0].when):
        from lanfox.cli import tournament

        tournament.resume(arguments, tournaments[0])
    elif tables:
        play(arguments, lambda hall: partial(hall.resume, tables[0]))
    else:
        raise LanfoxError("There is no interrupted game to resume.")


def chosen_game(arguments: Namespace) -> Game:
    if arguments.game is None:
        raise UsageError(f"Say which game to play: {listed(GAMES, 'or')}.")
    return find_game(arguments.game)


def _is_screenless(arguments: Namespace) -> bool:
    return bool(arguments.auto or arguments.json)


def play(
    arguments: Namespace, choose: Callable[[Hall], OpenTable | Game | Awaitable[OpenTable | None] | None]
) -> None:
    async def evening() -> None:
        sit = choose(hall)
        await _show(arguments, hall, await sit if isinstance(sit, Awaitable) else sit)

    hall = open_hall(arguments)
    if arguments.command not in ("solo", "learn"):
        explain_firewall(
            arguments.interface, pause=console.is_interactive() and not _is_screenless(arguments)
        )
    run(evening())


async def _show(arguments: Namespace, hall: Hall, sit: OpenTable | Game | None) -> None:
    def clubhouse() -> "Clubhouse":
        from lanfox.cli.tournament import open_clubhouse

        return open_clubhouse(arguments, hall.name)

    resuming, household = arguments.command == "resume", Household(data_folder(), clubhouse)
    if callable(sit) and arguments.json:
        from lanfox.ui import json_lines

        # A job in the background would be stopped for reading the terminal.
        await json_lines.run(sit, None if arguments.auto and sys.stdin.isatty() else sys.stdin.fileno())
    elif callable(sit) and arguments.auto:
        from lanfox.ui import auto

        await auto.run(sit)
    elif arguments.plain or not console.has_full_screen():
        from lanfox.ui import plain

        await plain.run(hall, sit, resuming=resuming, household=household)
    else:
        from lanfox.ui import screen

        await screen.run(hall, sit, resuming=resuming, household=household)
