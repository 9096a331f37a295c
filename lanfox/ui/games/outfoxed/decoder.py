"""The clues, drawn large enough to match with a suspect's pictures without reading."""

from lanfox.games.outfoxed.case import Case
from lanfox.games.outfoxed.cast import Accessory
from lanfox.ui.games.outfoxed.art import colour, draw_item
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import DOUBLE, Canvas

DECODER_WIDTH, DECODER_HEIGHT = 80, 5

_YES_WIDTH = 25  # for three things, which leaves room for the other nine
_MARKS = {
    True: ["    ██", "██ ██", " ███"],
    False: ["██  ██", "  ██", "██  ██"],
    None: [" ▀▀█▄", "  █▀", "  ▄"],
}
_STYLES = {True: theme.BAD, False: theme.GOOD, None: theme.STRONG}  # red is "the thief has it"
_TITLES = {True: "YES: the thief has", False: "NO: the thief does not have", None: "Does the thief have"}


def draw_decoder(canvas: Canvas, case: Case) -> None:
    newest = case.markers.get(case.found or "")
    for worn, box in ((True, canvas.part(0, 0, _YES_WIDTH)), (False, canvas.part(_YES_WIDTH, 0))):
        items = [item for item in case.clues if case.clues[item] == worn]
        style = _STYLES[worn] if items else theme.FAINT
        inside = box.box(_TITLES[worn], style)
        inside.art(1, 0, _MARKS[worn], style)
        for index, item in enumerate(items):
            spot = inside.part(9 + 5 * index, 0)
            spot.put(0, 0, "new" * (item == newest), theme.STRONG)
            _draw_named(spot.part(0, 1), item)


def draw_new_clue(canvas: Canvas, item: Accessory, worn: bool | None) -> None:
    """`worn` is None until the decoder has answered."""
    inside = canvas.middle(35, 7).box(_TITLES[worn], _STYLES[worn], DOUBLE).middle(16, 3)
    inside.art(0, 0, _MARKS[worn], _STYLES[worn])
    _draw_named(inside.part(12, 1), item)


def _draw_named(canvas: Canvas, item: Accessory) -> None:
    draw_item(canvas, 0, 0, item)
    canvas.put(0, 1, item, colour(item))
