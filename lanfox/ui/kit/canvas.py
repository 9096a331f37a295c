"""A grid of cells to draw on. It clips, knows wide characters, and remembers what a click does."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

from lanfox import cells
from lanfox.text import is_safe
from lanfox.ui.kit import theme

Click: TypeAlias = Callable[[], object]

ROUND, DOUBLE, HEAVY = "╭╮╰╯─│", "╔╗╚╝═║", "┏┓┗┛━┃"


class Sheet:
    """The whole screen. The cell after a wide character holds ""."""

    def __init__(self, width: int, height: int, ascii_only: bool = False) -> None:
        self.ascii_only = ascii_only
        self.text = [[" "] * width for _ in range(height)]
        self.styles = [[""] * width for _ in range(height)]
        self.clicks: list[list[Click | None]] = [[None] * width for _ in range(height)]
        self.caret: tuple[int, int] | None = None
        self.canvas = Canvas(self, 0, 0, width, height)

    def set(self, x: int, y: int, character: str, style: str) -> None:
        row = self.text[y]
        if character and row[x] == "":  # half of a wide character can't stay
            row[x - 1] = " "
        if x + 1 < len(row) and row[x + 1] == "":
            row[x + 1] = " "
        row[x], self.styles[y][x] = character, style

    def fade(self) -> None:
        """Make all that has been drawn a mere background."""
        self.styles = [[theme.FAINT] * len(row) for row in self.text]
        self.canvas.on_click(None)
        self.caret = None

    def lines(self) -> list[str]:
        return ["".join(row) for row in self.text]


@dataclass(frozen=True)
class Canvas:
    """A rectangle of the sheet, with its own origin. Nothing drawn on it spills outside."""

    sheet: Sheet
    left: int
    top: int
    width: int
    height: int
    style: str = ""  # lies under everything drawn here

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        """By default it reaches the right and bottom edges."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = self.width - x if width is None else max(0, min(width, self.width - x))
        height = self.height - y if height is None else max(0, min(height, self.height - y))
        return replace(self, left=self.left + x, top=self.top + y, width=width, height=height)

    def row(self, y: int) -> "Canvas":
        """A negative `y` counts from the bottom."""
        return self.part(0, y + self.height if y < 0 else y, height=1)

    def middle(self, width: int, height: int) -> "Canvas":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def fill(self, style: str = "") -> "Canvas":
        """Wipe it, and return it with `style` as its background."""
        filled = replace(self, style=style)
        for y in range(self.height):
            filled.put(0, y, " " * self.width)
        self.on_click(None)
        return filled

    def put(self, x: int, y: int, text: str, style: str = "", click: Click | None = None) -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.height:
            return x + cells.width(text)
        if not is_safe(text):
            text = "".join(filter(is_safe, text))
        if self.sheet.ascii_only:
            text = text.translate(theme.TO_ASCII)
        style = f"{self.style} {style}".strip()
        start, row, last = x, self.top + y, None
        for character in cells.simplify(text):
            size = cells.width(character)
            if size == 0:
                if last is not None:
                    self.sheet.text[row][last] += character
            elif x >= 0 and x + size <= self.width:
                last = self.left + x
                self.sheet.set(last, row, character, style)
                if size == 2:
                    self.sheet.set(last + 1, row, "", style)
            else:
                last = None
            x += size
        if click:
            self.part(start, y, x - start, 1).on_click(click)
        return x

    def centre(self, y: int, text: str, style: str = "") -> None:
        text = cells.fit(text, self.width)
        self.put((self.width - cells.width(text)) // 2, y, text, style)

    def right(self, y: int, text: str, style: str = "") -> int:
        """Returns the column where the text starts."""
        x = self.width - cells.width(text)
        self.put(x, y, text, style)
        return x

    def paragraph(self, y: int, text: str, style: str = "", indent: str = "") -> int:
        """Wrapped text. Returns the row after it."""
        for line in cells.wrap(text, self.width, indent):
            self.put(0, y, line, style)
            y += 1
        return y

    def art(self, x: int, y: int, lines: Iterable[str], style: str = "") -> None:
        """A picture. What lies to the left and right of each line shows through."""
        for row, line in enumerate(lines, y):
            self.put(x + len(line) - len(line.lstrip()), row, line.strip(), style)

    def box(self, title: str = "", style: str = "", border: str = ROUND) -> "Canvas":
        """Wipe it and draw a border. Returns the inside."""
        self.fill(self.style)
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(border)
        self.put(0, 0, top_left + across * (self.width - 2) + top_right, style)
        self.put(0, self.height - 1, bottom_left + across * (self.width - 2) + bottom_right, style)
        for y in range(1, self.height - 1):
            self.put(0, y, down, style)
            self.put(self.width - 1, y, down, style)
        if title:
            self.put(2, 0, f" {cells.fit(title, self.width - 6)} ", theme.STRONG)
        return self.part(1, 1, self.width - 2, self.height - 2)

    def dialog(self, title: str, width: int, height: int) -> "Canvas":
        """A box in the middle, with no scraps of the page left beside it. Returns the inside."""
        band = self.middle(self.width, height).fill()
        return band.middle(width, height).box(title, theme.BLUE).inset()

    def inset(self, columns: int = 1) -> "Canvas":
        return self.part(columns, 0, self.width - 2 * columns)

    def on_click(self, click: Click | None) -> None:
        for y in range(self.top, self.top + self.height):
            self.sheet.clicks[y][self.left : self.left + self.width] = [click] * self.width

    def place_caret(self, x: int, y: int) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.sheet.caret = (self.left + x, self.top + y)
