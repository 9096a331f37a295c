"""The commands and their flags. Scripts rely on every name here."""

import argparse
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import Any, NoReturn

from lanfox import __version__
from lanfox.errors import UsageError
from lanfox.games import GAMES
from lanfox.log.charter import MAX_GRACE
from lanfox.text import MAX_NAME, clean, listed

MAX_WAIT = 600  # seconds that `tables` may be asked to look for

# Each with the function that runs it, in this package.
COMMANDS = {
    "solo": ("playing.solo", "practise against bots, with no network"),
    "host": ("playing.host", "open a table"),
    "join": ("playing.join", "sit down at a table"),
    "resume": ("playing.resume", "take your seat again in an interrupted game"),
    "tables": ("nearby.tables", "list the tables nearby"),
    "verify": ("verify.verify", "check a game's transcript"),
    "rules": ("rules.rules", "read a game's rules"),
    "doctor": ("doctor.doctor", "find out why you can't see each other"),
}
_SHARED_DEFAULTS = {
    "name": [None],
    "auto": False,
    "plain": False,
    "json": False,
    "interface": None,
    "port": None,
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)  # a new flag could break a script's abbreviation

    def error(self, message: str) -> NoReturn:
        message = clean(message).replace("the following arguments are required:", "you must give")
        if message.startswith("argument "):  # "argument --port: must be ..."
            message = message.removeprefix("argument ").replace(":", "", 1)
        raise UsageError(f"{message[0].upper()}{message[1:]} (see `{self.prog} --help`).")


def parse(typed: Sequence[str]) -> argparse.Namespace:
    parser = _build()
    arguments, extra = parser.parse_known_args(_forgive(list(typed)))
    if extra:
        command = f"lanfox {arguments.command or ''}".strip()
        raise UsageError(f'`{command}` doesn\'t take "{clean(extra[0], 40)}" (see `{command} --help`).')
    # Left out until now, so that these may come before the command as well as after it.
    arguments = argparse.Namespace(**_SHARED_DEFAULTS | vars(arguments))
    if arguments.plain and arguments.json:
        raise UsageError("Choose either --plain or --json.")
    arguments.name, *company = arguments.name
    arguments.company = tuple(company)
    if company and arguments.command not in ("solo", "host"):
        raise UsageError("Give one --name here: others at this laptop can be added in the lobby.")
    given = {key.removeprefix("setting "): value for key, value in vars(arguments).items() if " " in key}
    arguments.settings = {name: value for name, value in given.items() if value is not None}
    return arguments


def _forgive(typed: list[str]) -> list[str]:
    if not typed or typed[0].startswith("-"):
        return typed
    command, rest = typed[0].casefold(), typed[1:]
    if command == "help":
        return [*_forgive(rest[:1]), "--help"]
    if command in COMMANDS:
        return [command, *rest]
    if command in GAMES:
        raise UsageError(f"To play it, type `lanfox host {command}` or `lanfox solo {command}`.")
    close = get_close_matches(command, COMMANDS, n=1)
    advice = f"did you mean `lanfox {close[0]}`?" if close else f"choose {listed(COMMANDS, 'or')}."
    raise UsageError(f'There is no command "{clean(typed[0], 40)}": {advice}')


def _build() -> _Parser:
    parser = _Parser(
        prog="lanfox",
        description="Party games for laptops on one Wi-Fi. With no command, opens the home screen.",
        epilog=f"GAME is {listed(GAMES, 'or')}. Exit status: 0 done, 1 failed or invalid, 2 wrong usage.",
    )
    parser.add_argument("--version", action="version", version=f"lanfox {__version__}")
    parser.set_defaults(run="playing.home")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    command = {}
    for name, (function, summary) in COMMANDS.items():
        command[name] = subparsers.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        command[name].set_defaults(run=function)

    for name in ("solo", "host", "rules"):
        command[name].add_argument("game", metavar="GAME", nargs="?", help=listed(GAMES, "or"))
    _number(command["solo"], "--players", "N", range(1, 1000), "the number of seats, yours included")
    _number(command["host"], "--players", "N", range(1, 1000), "start once N seats are filled, bots included")
    _number(command["host"], "--bots", "K", range(1000), "seat K bots, run by this laptop")
    command["join"].add_argument(
        "table", metavar="TABLE", nargs="*", help="its name, or HOST[:PORT]; without it, the only one nearby"
    )
    _number(command["tables"], "--wait", "SECONDS", range(1, MAX_WAIT + 1), "how long to look (default: 3)")
    command["verify"].add_argument("file", metavar="FILE", help="a transcript")
    command["doctor"].add_argument("address", metavar="HOST[:PORT]", nargs="?", help="also try this laptop")

    for playing in (parser, command["solo"], command["host"], command["join"], command["resume"]):
        _add_shared(playing, *_SHARED_DEFAULTS)
    _add_shared(command["tables"], "json", "interface")
    _add_shared(command["verify"], "json")
    _add_shared(command["doctor"], "interface")
    _add_settings(command["solo"])
    _add_settings(command["host"])
    return parser


def _add_shared(parser: argparse.ArgumentParser, *names: str) -> None:
    flags: dict[str, dict[str, Any]] = {
        "name": {"type": _name, "action": "append", "help": "your name at this table"},
        "auto": {"action": "store_true", "help": "a bot plays your seat, at full speed and with no screen"},
        "plain": {"action": "store_true", "help": "lines of text, for screen readers and odd consoles"},
        "json": {"action": "store_true", "help": "lines of JSON, for programs"},
        "interface": {"help": "use only this network interface, given by its name or its address"},
        "port": {"type": _within(range(65536)), "metavar": "P", "help": "listen on this port (0: on any)"},
    }
    for name in names:
        parser.add_argument(f"--{name}", default=argparse.SUPPRESS, **flags[name])


def _add_settings(parser: argparse.ArgumentParser) -> None:
    _number(
        parser,
        "--grace",
        "SECONDS",
        range(1, MAX_GRACE + 1),
        "how long to wait for a silent laptop (default: 60)",
    )
    seen = set()
    for game in GAMES.values():
        group = parser.add_argument_group(f"options of {game.name}")
        for setting in (setting for setting in game.settings if setting.name not in seen):
            seen.add(setting.name)
            group.add_argument(
                f"--{setting.name}",
                dest=f"setting {setting.name}",
                metavar="VALUE" if setting.parse else "|".join(setting.suggestions),
                help=f"{setting.help.rstrip('.')} (default: {setting.default})".replace("%", "%%"),
            )


def _number(parser: argparse.ArgumentParser, flag: str, metavar: str, allowed: range, help: str) -> None:
    parser.add_argument(flag, type=_within(allowed), metavar=metavar, help=help)


def _within(allowed: range) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if typed.strip().isdecimal() and len(typed) < 10 and int(typed) in allowed:
            return int(typed)
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
        raise argparse.ArgumentTypeError(f'must be {wanted}, not "{clean(typed, 20)}"')

    return read


def _name(typed: str) -> str:
    if name := clean(typed, MAX_NAME):
        return name
    raise argparse.ArgumentTypeError("must not be empty")
