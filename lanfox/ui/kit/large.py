"""Type that can be read across a room, drawn in half blocks.

Scale 0 is the terminal's ordinary type. Text with a word that the font can't spell has no other.
"""

from functools import lru_cache

from lanfox import cells
from lanfox.ui.kit import font, paging, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.font import Dots

LINE = font.HEIGHT // 2  # rows, at scale 1
LARGEST = 4

_SPACE = 3  # dots between words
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


def can_spell(text: str) -> bool:
    return all(map(font.spell, text.split()))


def width(text: str, scale: int = 1) -> int:
    """Of one line. In large type, a word that the font can't spell counts for nothing."""
    if not scale:
        return cells.width(text)
    return (sum(len(dots[0]) + _SPACE for dots in _spelled(text)) - _SPACE) * scale


def line_rows(scale: int) -> int:
    return LINE * scale or 1


def _spelled(text: str) -> list[Dots]:
    return list(filter(None, map(font.spell, text.split())))


@lru_cache(maxsize=4096)
def _wrap(text: str, columns: int, scale: int) -> list[str]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        for number, word in enumerate(paragraph.split()):
            if number and width(f"{lines[-1]} {word}", scale) <= columns:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


def rows(text: str, columns: int, scale: int) -> int:
    """How many the text takes. In large type, it must be able to fit."""
    return len(_wrap(text, columns, scale) if scale else paging.wrap(text, columns)) * line_rows(scale)


def fits(canvas: Canvas, text: str, scale: int) -> bool:
    if scale:
        if canvas.sheet.ascii_only and scale % 2:  # ASCII has no half blocks
            return False
        if not can_spell(text) or any(width(word, scale) > canvas.width for word in text.split()):
            return False
    return rows(text, canvas.width, scale) <= canvas.height


def scale_for(canvas: Canvas, *texts: str, largest: int = LARGEST) -> int:
    """The largest scale at which each of the texts would fit there."""
    scales = range(min(largest, canvas.height // LINE), 0, -1)
    return next((scale for scale in scales if all(fits(canvas, text, scale) for text in texts)), 0)


def write(canvas: Canvas, text: str, style: str = "", largest: int = LARGEST, since: float = 0) -> None:
    """In the middle, and as large as it fits. If even ordinary type doesn't, its pages take turns."""
    if scale := scale_for(canvas, text, largest=largest):
        lines, height = _wrap(text, canvas.width, scale), LINE * scale
        block = canvas.middle(canvas.width, len(lines) * height)
        for number, line in enumerate(lines):
            dots = tuple(("." * _SPACE).join(row) for row in zip(*_spelled(line), strict=True))
            draw_dots(block.part(0, number * height, height=height), dots, scale, style)
        return
    lines = paging.in_turn(paging.pages(text, canvas.width, canvas.height), since)
    for y, line in enumerate(lines, (canvas.height - len(lines) + 1) // 2):
        canvas.centre(y, line, style or theme.STRONG)
