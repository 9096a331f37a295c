"""How each game is shown. A game that isn't listed is still playable, as bare questions."""

from collections.abc import Callable
from dataclasses import dataclass

from lanfox.events import Started
from lanfox.ui.kit.view import View
from lanfox.ui.narrator import Narrator
from lanfox.ui.sitting import Sitting


@dataclass(frozen=True)
class Look:
    view: Callable[[Started, Sitting], View] = View
    narrator: Callable[[Started], Narrator] = Narrator


LOOKS: dict[str, Look] = {}


def look_of(game: str) -> Look:
    return LOOKS.get(game, Look())
