"""Type that can be read across a room, drawn in half blocks.

A word that the font can't spell stands among the large ones on a plate, in the terminal's own letters.
"""

from functools import lru_cache

from lanfox import cells
from lanfox.ui.kit import font, theme
from lanfox.ui.kit.canvas import HEAVY, Canvas
from lanfox.ui.kit.font import Dots

LINE = font.HEIGHT // 2  # rows, at scale 1
LARGEST = 4

_SPACE = 3  # dots between words
_PLATE_MARGIN = 2
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@lru_cache(maxsize=512)
def _blocks(dots: Dots, scale: int) -> list[str]:
    grown = ["".join(dot * scale for dot in row) for row in dots for _ in range(scale)]
    return [
        "".join(_BLOCKS[above + below] for above, below in zip(*pair, strict=True))
        for pair in zip(grown[::2], grown[1::2], strict=True)
    ]


def draw_dots(canvas: Canvas, dots: Dots, scale: int, style: str = "") -> None:
    """A picture with an even number of rows, in the middle."""
    lines = _blocks(dots, scale)
    canvas.middle(len(lines[0]), len(lines)).art(0, 0, lines, style)


def width(text: str, scale: int = 1) -> int:
    return sum(_width(word, scale) + _SPACE * scale for word in text.split()) - _SPACE * scale


def _width(word: str, scale: int) -> int:
    dots = font.spell(word)
    return len(dots[0]) * scale if dots else cells.width(word) + 2 * _PLATE_MARGIN


def _wrap(text: str, columns: int, scale: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", scale) <= columns:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def scale_for(canvas: Canvas, text: str, largest: int = LARGEST) -> int:
    """The largest scale at which all of the text fits, or 0 if only ordinary type will do."""
    for scale in range(min(largest, canvas.height // LINE), 0, -1):
        if canvas.sheet.ascii_only and scale % 2:  # ASCII has no half blocks
            continue
        lines = _wrap(text, canvas.width, scale)
        if len(lines) * LINE * scale <= canvas.height:
            if all(width(line, scale) <= canvas.width for line in lines):
                return scale
    return 0


def rows(canvas: Canvas, text: str) -> int:
    """How many the text takes at scale 1, or 0 if it doesn't fit."""
    return len(_wrap(text, canvas.width, 1)) * LINE * scale_for(canvas, text, 1)


def write(canvas: Canvas, text: str, style: str = "", largest: int = LARGEST) -> None:
    """In the middle, and as large as it fits."""
    if scale := scale_for(canvas, text, largest):
        lines, height = _wrap(text, canvas.width, scale), LINE * scale
        block = canvas.middle(canvas.width, len(lines) * height)
        for number, line in enumerate(lines):
            row = block.part(0, number * height, height=height)
            _write_line(row.middle(width(line, scale), height), line, scale, style)
        return
    lines = cells.wrap(text, canvas.width)
    if len(lines) > canvas.height > 0:
        lines[canvas.height - 1 :] = [cells.fit(" ".join(lines[canvas.height - 1 :]), canvas.width)]
    for y, line in enumerate(lines, (canvas.height - len(lines) + 1) // 2):
        canvas.centre(y, line, style or theme.STRONG)


def _write_line(row: Canvas, line: str, scale: int, style: str) -> None:
    x = 0
    for word in line.split():
        place = row.part(x, 0, _width(word, scale))
        if dots := font.spell(word):
            draw_dots(place, dots, scale, style)
        else:
            plate = place.part(0, (place.height - 2) // 2, height=3).box(style=style, border=HEAVY)
            plate.centre(0, word, style or theme.STRONG)
        x += place.width + _SPACE * scale
