"""`lanfox tournament`, and `lanfox resume` for one."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict

from lanfox.cli import console, nearby
from lanfox.cli.firewall import explain_firewall
from lanfox.cli.flags import add_game, add_number, add_settings, add_shared
from lanfox.cli.halls import open_hall, wired
from lanfox.cli.running import run
from lanfox.errors import LanfoxError, UsageError
from lanfox.games import GAMES, find_game
from lanfox.storage.folder import data_folder
from lanfox.table.ports import Hall, Listing, StoredGame
from lanfox.text import listed
from lanfox.tournament.events import Timing
from lanfox.tournament.ports import LEAST, MAX_SECONDS, Clubhouse, Proposal
from lanfox.tournament.scoring.results import MAX_ENTRANTS, MAX_ROUNDS
from lanfox.ui.household import Household
from lanfox.ui.tournament import words
from lanfox.ui.tournament.ways import Way

NONE_FOUND = (
    "No tournament was found nearby: enter by the address on the host's screen, or try `lanfox doctor`."
)


def declare(parser: ArgumentParser) -> None:
    parser.set_defaults(run=lambda arguments: _attend(arguments, None))
    add_shared(parser)
    commands = parser.add_subparsers(dest="action", metavar="COMMAND", title="commands")
    for name, declare_one, summary in (
        ("host", _declare_host, "open a tournament, and enter it"),
        ("join", _declare_join, "enter a tournament"),
        ("standings", _declare_standings, "check a record, and print or export its standings"),
    ):
        declare_one(commands.add_parser(name, help=summary, description=f"{summary.capitalize()}."))


def _declare_host(parser: ArgumentParser) -> None:
    add_game(parser)
    add_number(
        parser, "--players", "N", range(2, MAX_ENTRANTS + 1), "start once N have entered, you included"
    )
    formats = "swiss (the default), round-robin or knockout for forest; league for the others"
    parser.add_argument("--format", metavar="F", help=formats)
    add_number(parser, "--rounds", "R", range(1, MAX_ROUNDS + 1), words.ROUNDS)
    add_number(
        parser, "--table-size", "N", range(2, 21), f"{words.TABLE_SIZE} (default: 12, or 3 for outfoxed)"
    )
    for name, default in asdict(Timing()).items():
        allowed, help = (
            range(getattr(LEAST, name), MAX_SECONDS + 1),
            f"{words.TIMES[name]} (default: {default})",
        )
        add_number(parser, f"--{name.replace('_', '-')}", "SECONDS", allowed, help)
    add_number(
        parser, "--no-shows", "N", range(1, MAX_ROUNDS + 1), "drop an entrant after N no-shows (default: 2)"
    )
    add_shared(parser)
    add_settings(parser, grace="the same as --reconnect")
    parser.set_defaults(run=host)


def _declare_join(parser: ArgumentParser) -> None:
    where = "its host's name, or HOST[:PORT]; without it, the only one nearby"
    parser.add_argument("where", metavar="TOURNAMENT", nargs="*", help=where)
    add_shared(parser)
    parser.set_defaults(run=join)


def _declare_standings(parser: ArgumentParser) -> None:
    def show(arguments: Namespace) -> None:
        from lanfox.cli.records import show_standings

        show_standings(arguments)

    parser.add_argument("file", metavar="FILE", help="a tournament's record")
    parser.add_argument("--csv", metavar="PATH", help="also write them to this file, for a spreadsheet")
    parser.add_argument("--working", action="store_true", help="show each round, and each tie-break's sum")
    add_shared(parser, "json")
    parser.set_defaults(run=show)


def open_clubhouse(arguments: Namespace, name: str | None) -> Clubhouse:
    from lanfox.tournament.service import TournamentService

    return wired(TournamentService, arguments, name)


def host(arguments: Namespace) -> None:
    from lanfox.tournament.consensus.proposals import check

    if arguments.game is None:
        raise UsageError(f"Say which game to play: {listed(GAMES, 'or')}.")
    if arguments.auto and not arguments.players:
        raise UsageError("With --auto nobody is there to start the tournament, so give --players N.")
    times = {name: getattr(arguments, name) for name in asdict(Timing())}
    times["reconnect"] = times["reconnect"] or arguments.grace
    proposal = Proposal(
        find_game(arguments.game),
        arguments.settings,
        arguments.players,
        arguments.format,
        arguments.rounds,
        arguments.table_size,
        arguments.no_shows or Proposal.no_shows,
        Timing(**{name: seconds for name, seconds in times.items() if seconds is not None}),
    )
    check(proposal)  # here, so that a mistake is reported before a screen opens
    _attend(arguments, lambda clubhouse: partial(clubhouse.host, proposal))


def join(arguments: Namespace) -> None:
    where = " ".join(arguments.where).strip()
    _attend(
        arguments, (lambda clubhouse: partial(clubhouse.join, where)) if where else None, search=not where
    )


def resume(arguments: Namespace, stored: StoredGame) -> None:
    _attend(arguments, lambda clubhouse: partial(clubhouse.resume, stored))


async def _only_one(clubhouse: Clubhouse, screenless: bool) -> Listing | None:
    """With a screen, None leads to the list, which keeps looking."""
    if not screenless:
        print("Looking for tournaments...", file=sys.stderr)
    found = await nearby.search(clubhouse, nearby.SCRIPT_PATIENCE if screenless else nearby.PATIENCE)
    candidates = [listing for listing in found if not (listing.closed or listing.started)] or found[:1]
    if len(candidates) == 1:
        return candidates[0]
    if not screenless:
        return None
    names = listed([f"{listing.table} ({listing.address})" for listing in candidates], "or")
    raise LanfoxError(
        f"Several tournaments are open, so say which to enter: {names}." if found else NONE_FOUND
    )


def _attend(arguments: Namespace, way: Way | None, search: bool = False) -> None:
    screenless = bool(arguments.auto or arguments.json)
    if screenless and not (way or search):
        raise UsageError("With --auto or --json, give a command too: host, join or standings.")
    hall = open_hall(arguments)

    def enter() -> Clubhouse:  # only once the player has a name
        return open_clubhouse(arguments, hall.name)

    async def evening() -> None:
        found = await _only_one(enter(), screenless) if search else None
        await _show(arguments, hall, enter, (lambda club: partial(club.join, found)) if found else way)

    explain_firewall(arguments.interface, pause=console.is_interactive() and not screenless)
    run(evening())


async def _show(arguments: Namespace, hall: Hall, enter: Callable[[], Clubhouse], way: Way | None) -> None:
    named, household = arguments.command == "resume", Household(data_folder())
    if way and arguments.json:
        from lanfox.ui.tournament.screenless import run_json

        # A job in the background would be stopped for reading the terminal.
        await run_json(way(enter()), None if arguments.auto and sys.stdin.isatty() else sys.stdin.fileno())
    elif way and arguments.auto:
        from lanfox.ui.tournament.screenless import run_auto

        await run_auto(way(enter()))
    elif arguments.plain or not console.has_full_screen():
        from lanfox.ui.tournament import plain

        await plain.run(None if named else hall, enter, way, household)
    else:
        from lanfox.ui.tournament import screen

        await screen.run(None if named else hall, enter, way, household)
