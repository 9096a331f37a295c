"""Everything that shows a game: a folder for each, and a line in `GAME_UIS`."""

from lanfox.ui.games.chicken import CHICKEN_UI
from lanfox.ui.games.forest import FOREST_UI
from lanfox.ui.games.outfoxed import OUTFOXED_UI
from lanfox.ui.kit.game_ui import GameUI

GAME_UIS = {
    "chicken": CHICKEN_UI,
    "forest": FOREST_UI,
    "outfoxed": OUTFOXED_UI,
}


def ui_of(game: str) -> GameUI:
    return GAME_UIS.get(game) or GameUI()
