"""Outfoxed!, in which one team hunts a thief that no laptop knows."""

from functools import partial
from importlib.resources import files

from lanfox.dealer import Script
from lanfox.errors import UsageError
from lanfox.events import Seat
from lanfox.games.game import Game, Setting, Settings
from lanfox.games.outfoxed.bot import Sleuth
from lanfox.games.outfoxed.script import investigate
from lanfox.text import MAX_NAME, clean, fold, listed, match

BY_LOT = "by lot"


def _tidy_first(typed: str) -> str:
    return BY_LOT if fold(typed) in ("", "nobody", BY_LOT) else clean(typed, MAX_NAME)


def _script(settings: Settings, seats: tuple[Seat, ...]) -> Script:
    named = settings["first"]
    first = None if named == BY_LOT else match(named, seats)
    if named != BY_LOT and first is None:
        raise UsageError(f'"{named}" can\'t begin: --first can be {listed([*seats, BY_LOT], "or")}.')
    return partial(investigate, seats=seats, fox_speed=int(settings["fox-speed"]), first=first)


OUTFOXED = Game(
    name="outfoxed",
    title="Outfoxed!",
    blurb="Find the pie thief together, before it slips away. Good with small children.",
    rules=files(__name__).joinpath("rules.txt").read_text(encoding="utf-8"),
    players=range(2, 5),
    usual_players=2,
    settings=(
        Setting("fox-speed", "steps that the fox runs after a failed roll", "3", ("2", "3", "4", "5")),
        Setting(
            "first", "who last ate pie, and so begins", BY_LOT, (BY_LOT,), _tidy_first, names_a_seat=True
        ),
    ),
    script=_script,
    bot=lambda seat, settings, random: Sleuth(),
    shared_laptop=True,
)
