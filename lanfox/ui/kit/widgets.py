"""Small parts that pages and games share. `keys.py` names the keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic

from lanfox import cells
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas, Click

ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1}
SPIN_EVERY = 0.25  # seconds


@dataclass(frozen=True)
class Hint:
    """One entry of the bottom line. A click on it presses `key`."""

    label: str
    does: str
    key: str | None = None


@dataclass(frozen=True)
class MenuItem:
    label: str
    pick: Click
    note: str = ""


def spinner() -> str:
    return "|/-\\"[int(monotonic() / SPIN_EVERY) % 4]


def draw_hints(line: Canvas, hints: Sequence[Hint], press: Callable[[str], object]) -> None:
    """As many as fit, so the most needed go first. There is always room for the last."""
    x, widths = 1, [cells.width(f"{hint.label} {hint.does}") for hint in hints]
    for hint, width in zip(hints, widths, strict=True):
        if hint is not hints[-1] and x + width + 2 + widths[-1] > line.width:
            continue
        click = partial(press, hint.key) if hint.key else None
        x = line.put(x, 0, hint.label, theme.KEY, click)
        x = line.put(x, 0, f" {hint.does}", click=click) + 2


def button(canvas: Canvas, x: int, y: int, label: str, under_cursor: bool, click: Click | None = None) -> int:
    text, style = (f"▸ {label} ◂", theme.CURSOR) if under_cursor else (f"[ {label} ]", theme.PLAIN)
    return canvas.put(x, y, text, style, click)


class MenuList:
    """A cursor in a list of items, which may change from one drawing to the next."""

    def __init__(self, index: int = 0) -> None:
        self.index = index

    def press(self, key: str, items: Sequence[MenuItem]) -> bool:
        if not items or (key != "enter" and key not in ARROWS):
            return False
        self.index = (min(self.index, len(items) - 1) + ARROWS.get(key, 0)) % len(items)
        if key == "enter":
            items[self.index].pick()
        return True

    def draw(self, canvas: Canvas, items: Sequence[MenuItem], focused: bool = True) -> None:
        """One to a line, scrolled to keep the cursor in sight."""
        self.index = max(0, min(self.index, len(items) - 1))
        first = max(0, min(self.index - canvas.height // 2, len(items) - canvas.height))
        labels = max((cells.width(item.label) for item in items if item.note), default=0)
        for y, item in enumerate(items[first : first + canvas.height]):
            here = focused and first + y == self.index
            label = cells.pad(cells.fit(item.label, canvas.width - 3), labels)
            x = canvas.put(0, y, f"{'▸' if here else ' '} {label} ", theme.CURSOR if here else theme.PLAIN)
            canvas.put(x + 1, y, cells.fit(item.note, canvas.width - x - 1), theme.FAINT)
            canvas.row(y).on_click(partial(self._click, first + y, item))
        if first:
            canvas.right(0, " ↑", theme.KEY)
        if first + canvas.height < len(items):
            canvas.right(canvas.height - 1, " ↓", theme.KEY)

    def _click(self, index: int, item: MenuItem) -> None:
        self.index = index
        item.pick()
