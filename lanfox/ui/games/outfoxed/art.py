"""Little pictures of the foxes and their things."""

from lanfox.games.outfoxed.cast import WARDROBE, Accessory, Outfit
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas

# The decoder's own colours: red is "the thief has it".
WORN = "bg:ansired ansiwhite bold"
NOT_WORN = "bg:ansigreen ansiblack"

FUR = theme.GOLD
FIGURE_HEIGHT = 4

# Any two differ in two of their three cells, in ASCII too.
PICTURES = {
    "hat": "▄█▄",
    "cap": "●▁▁",
    "bow": "►●◄",
    "fez": "▐█\\",
    "tie": "-▼-",
    "bib": "\\_/",
    "bell": "/•\\",
    "boa": "sSs",
    "kite": "◆~~",
    "drum": "(≡)",
    "book": "[|]",
    "lamp": "░★░",
}
_COLOURS = (theme.BLUE, theme.PURPLE, theme.TEAL, theme.PLAIN)
_ON_THE_FIGURE = ((1, 0), (1, 2), (4, 3))  # where each shelf's item goes


def colour(item: Accessory) -> str:
    return next(_COLOURS[shelf.index(item)] for shelf in WARDROBE if item in shelf)


def draw_item(canvas: Canvas, x: int, y: int, item: Accessory) -> None:
    canvas.put(x, y, PICTURES[item], colour(item))


def draw_figure(canvas: Canvas, outfit: Outfit, eyes: str = "o.o", style: str = FUR) -> None:
    """Seven cells wide. Cut to its top two rows, it is a face."""
    canvas.art(0, 0, ["^___^", f"\\{eyes}/", " / \\", " U U"], style)
    for shelf, (x, y) in zip(WARDROBE, _ON_THE_FIGURE, strict=True):
        for item in set(shelf) & set(outfit):
            draw_item(canvas, x, y, item)
