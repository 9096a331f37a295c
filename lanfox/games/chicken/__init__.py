"""Fox & Chicken: hidden roles for 5 to 20 players. protocol/chicken.md gives its steps."""

from functools import partial
from importlib.resources import files
from textwrap import fill

from lanfox.dealer import Script
from lanfox.events import Seat
from lanfox.games.chicken.bots import Bot
from lanfox.games.chicken.options import SETTINGS, Options
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.script import play
from lanfox.games.chicken.setups import PLAYERS, roles_for
from lanfox.games.game import Game, Settings


def _script(settings: Settings, seats: tuple[Seat, ...]) -> Script:
    roles_for(settings["roles"], len(seats))
    return partial(play, options=Options.of(settings))


def _rules() -> str:
    cards = [
        fill(f"{role.label}: {role.rule}", 76, initial_indent="  ", subsequent_indent="    ") for role in Role
    ]
    return files(__name__).joinpath("rules.txt").read_text(encoding="utf-8") + "\n".join(cards)


CHICKEN = Game(
    name="chicken",
    title="Fox & Chicken",
    blurb="Find the Foxes before they eat the farm.",
    rules=_rules(),
    players=PLAYERS,
    usual_players=7,
    settings=SETTINGS,
    script=_script,
    bot=Bot,
)
