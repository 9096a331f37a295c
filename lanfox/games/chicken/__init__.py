"""Fox & Chicken: hidden roles for 5 to 20 players. protocol/chicken.md gives its steps."""

from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from textwrap import fill

from lanfox.dealer import Script
from lanfox.events import Event, Seat
from lanfox.games.chicken.bots import ChickenBot
from lanfox.games.chicken.events import GameEnded
from lanfox.games.chicken.league import LEAGUE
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


def _not_shown(story: Sequence[Event]) -> list[Seat]:
    endings = [event for event in story if isinstance(event, GameEnded)]
    return [seat for ending in endings for seat, card in ending.cards.items() if card is None]


CHICKEN = Game(
    name="chicken",
    title="Fox & Chicken",
    blurb="Find the Foxes before they eat the farm.",
    rules=_rules(),
    players=PLAYERS,
    usual_players=7,
    settings=SETTINGS,
    script=_script,
    bot=ChickenBot,
    tournament=LEAGUE,
    not_shown=_not_shown,
)
