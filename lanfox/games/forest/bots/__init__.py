"""Bots at three levels. Each knows only the events of its own seat."""

from collections.abc import Callable
from random import Random

from lanfox.events import Seat
from lanfox.games.forest.bots.bot import ForestBot, RandomBot
from lanfox.games.forest.bots.searching import SearchingBot
from lanfox.games.forest.bots.sensible import SensibleBot

LEVELS: dict[str, Callable[[Seat, int, Random], ForestBot]] = {
    "easy": RandomBot,
    "medium": SensibleBot,
    "hard": SearchingBot,
}
