"""The games. Each is a folder with its rules, a script, events and a bot, and a line in `GAMES`."""

from lanfox.errors import UsageError
from lanfox.games.chicken import CHICKEN
from lanfox.games.forest import FOREST
from lanfox.games.game import Game
from lanfox.games.outfoxed import OUTFOXED
from lanfox.text import clean, listed, match

GAMES: dict[str, Game] = {game.name: game for game in (CHICKEN, FOREST, OUTFOXED)}


def find_game(typed: str) -> Game:
    """By its name or its title, or the start of either."""
    by_title = {game.title: game for game in GAMES.values()}
    for games in (GAMES, by_title):
        if found := match(typed, list(games)):
            return games[found]
    raise UsageError(f'There is no game "{clean(typed, 40)}": choose {listed(GAMES, "or")}.')
