"""Small parts that pages and games share.

A key is one of prompt_toolkit's names ("up", "pageup", "escape", "c-t", "s-tab"), or "enter", "tab" or
"backspace". Typed text comes as itself, one character at a time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic

from lanfox import cells
from lanfox.text import is_safe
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
    """As many as fit, so the most needed go first."""
    x = 1
    for hint in hints:
        if x + cells.width(f"{hint.label} {hint.does}") > line.width:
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


class Field:
    """One line of text being typed."""

    def __init__(self, limit: int, text: str = "") -> None:
        self.limit = limit
        self._before, self._after = text, ""  # the caret

    @property
    def text(self) -> str:
        return self._before + self._after

    def take(self) -> str:
        text, self._before, self._after = self.text, "", ""
        return text

    def press(self, key: str) -> bool:
        before, after = self._before, self._after
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "c-a":
                before, after = "", self.text
            case "end" | "c-e":
                before, after = self.text, ""
            case "c-u":
                before = ""
            case "c-w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case _ if len(key) == 1:
                before += key if is_safe(key) and len(self.text) < self.limit else ""
            case _:
                return False
        self._before, self._after = before, after
        return True

    def draw(self, line: Canvas, placeholder: str = "", masked: bool = False) -> None:
        before, after = self._before, self._after
        if masked:
            before, after = "•" * len(before), "•" * len(after)
        x = line.put(0, 0, cells.tail(before, line.width - 1))
        line.put(x, 0, after)
        line.place_caret(x, 0)
        if not self.text:
            line.put(0, 0, cells.fit(placeholder, line.width), theme.FAINT)
