"""`lanfox rules`."""

from argparse import ArgumentParser, Namespace

from lanfox.cli.flags import add_game
from lanfox.games import GAMES, find_game


def declare(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.set_defaults(run=rules)


def rules(arguments: Namespace) -> None:
    if arguments.game is not None:
        print(find_game(arguments.game).rules.rstrip())
        return
    for game in GAMES.values():
        print(f"lanfox rules {game.name}\n  {game.title}: {game.blurb}")
