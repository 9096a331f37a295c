"""How each game is shown. A game that isn't listed is still playable, as bare questions."""

from collections.abc import Callable
from dataclasses import dataclass

from lanfox.events import Started
from lanfox.games import GAMES
from lanfox.ui.kit.view import View
from lanfox.ui.narrator import Narrator
from lanfox.ui.sitting import TableState


@dataclass(frozen=True)
class Look:
    view: Callable[[Started, TableState], View] = View
    narrator: Callable[[Started], Narrator] = Narrator


def look_of(game: str) -> Look:
    """Imported on demand, so that the home screen opens without them."""
    match game:
        case "chicken":
            from lanfox.ui.games.chicken.narrator import ChickenNarrator
            from lanfox.ui.games.chicken.view import ChickenView

            return Look(ChickenView, ChickenNarrator)
        case "forest":
            from lanfox.ui.games.forest.narrator import ForestNarrator
            from lanfox.ui.games.forest.view import ForestView

            return Look(ForestView, ForestNarrator)
        case "outfoxed":
            from lanfox.ui.games.outfoxed.narrator import OutfoxedNarrator
            from lanfox.ui.games.outfoxed.view import OutfoxedView

            return Look(OutfoxedView, OutfoxedNarrator)
    return Look()


def title_of(game: str) -> str:
    """A table nearby may play a game that this version doesn't have."""
    return GAMES[game].title if game in GAMES else game


def rules_of(game: str) -> list[str]:
    return GAMES[game].rules.splitlines() if game in GAMES else []
