"""The Fox in the Forest."""

from functools import partial
from importlib.resources import files

from lanfox.games.forest.bots import LEVELS
from lanfox.games.forest.script import play_match
from lanfox.games.game import Game, Setting

FOREST = Game(
    name="forest",
    title="The Fox in the Forest",
    blurb="A duel of tricks for two, in which greed loses",
    rules=files(__name__).joinpath("rules.txt").read_text(encoding="utf-8"),
    players=range(2, 3),
    usual_players=2,
    settings=(
        Setting("points", "the score that ends the match", "21", ("16", "21", "35")),
        Setting("level", "how well bots play", "hard", tuple(LEVELS)),
        Setting("review", "whether finished tricks may be looked at again", "off", ("off", "on")),
    ),
    script=lambda settings, seats: partial(play_match, seats=seats, goal=int(settings["points"])),
    bot=lambda seat, settings, random: LEVELS[settings["level"]](seat, int(settings["points"]), random),
)
