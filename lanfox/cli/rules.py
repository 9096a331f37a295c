"""`lanfox rules`."""

from argparse import Namespace

from lanfox.games import GAMES, find_game


def rules(arguments: Namespace) -> None:
    if arguments.game is not None:
        print(find_game(arguments.game).rules.rstrip())
        return
    for game in GAMES.values():
        print(f"lanfox rules {game.name}\n  {game.title}: {game.blurb}")
