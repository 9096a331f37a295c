"""Boxes that open over a page: a choice, a line to type, and text to read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lanfox.errors import LanfoxError
from lanfox.ui.kit import cells, theme
from lanfox.ui.kit.canvas import Canvas, Click
from lanfox.ui.kit.widgets import Field, Hint, MenuItem, MenuList
from lanfox.ui.screen.window import Page, Window

WIDTH = 76
BACK = Hint("Esc", "back", "escape")
PICKING = [Hint("↑↓", "move"), Hint("Enter", "pick", "enter")]


def draw_box(canvas: Canvas, title: str, text: str, rows: int) -> Canvas:
    """A box in the middle, with `text` at its top. Returns the `rows` left under that."""
    lines = [*cells.wrap(text, WIDTH - 4), ""] if text else []
    inside = canvas.dialog(title, WIDTH, len(lines) + rows + 2)
    inside.art(0, 0, lines)
    return inside.part(0, len(lines))


class Dialog(Page):
    def __init__(self, window: Window, title: str) -> None:
        self.window, self.title = window, title

    def open(self) -> None:
        self.window.dialogs.append(self)

    def close(self) -> None:
        if self in self.window.dialogs:
            self.window.dialogs.remove(self)

    def press(self, key: str) -> None:
        if key in ("escape", "c-c"):
            self.close()


class ChoiceDialog(Dialog):
    def __init__(
        self,
        window: Window,
        title: str,
        items: Sequence[MenuItem],
        text: str = "",
        on_ctrl_c: Click | None = None,
        start: int = 0,
    ) -> None:
        super().__init__(window, title)
        self._text, self._on_ctrl_c = text, on_ctrl_c
        self._items = [replace(item, pick=partial(self._picked, item.pick)) for item in items]
        self._menu = MenuList(start)

    def _picked(self, pick: Click) -> None:
        self.close()
        pick()

    def draw(self, canvas: Canvas) -> None:
        items = self._items
        widest = max(cells.width(item.label) for item in items) + max(
            cells.width(item.note) for item in items
        )
        if widest < WIDTH - 8:
            self._menu.draw(draw_box(canvas, self.title, self._text, len(items)), items)
            return
        rows = draw_box(canvas, self.title, self._text, len(items) + 2)
        self._menu.draw(rows.part(0, 0, height=rows.height - 2), [replace(item, note="") for item in items])
        rows.row(-1).put(0, 0, cells.fit(items[self._menu.index].note, rows.width), theme.FAINT)

    def press(self, key: str) -> None:
        if key == "c-c" and self._on_ctrl_c:
            self._picked(self._on_ctrl_c)
        elif not self._menu.press(key, self._items):
            super().press(key)

    def hints(self) -> list[Hint]:
        return [*PICKING, BACK]


class QuestionDialog(Dialog):
    """If `answered` raises LanfoxError, the box stays open and says why."""

    def __init__(
        self, window: Window, title: str, text: str, field: Field, answered: Callable[[str], object]
    ) -> None:
        super().__init__(window, title)
        self._text, self._field, self._answered = text, field, answered
        self._problem = ""

    def draw(self, canvas: Canvas) -> None:
        problem = cells.wrap(self._problem, WIDTH - 4) if self._problem else []
        rest = draw_box(canvas, self.title, self._text, 1 + len(problem))
        self._field.draw(rest.part(rest.put(0, 0, "> ", theme.KEY), 0))
        rest.art(0, 1, problem, theme.BAD)

    def press(self, key: str) -> None:
        if key == "enter" and self._field.text.strip():
            try:
                self._answered(self._field.text.strip())
            except LanfoxError as error:
                self._problem = str(error)
            else:
                self.close()
        elif not self._field.press(key):
            super().press(key)

    def hints(self) -> list[Hint]:
        return [Hint("Type", "your answer"), Hint("Enter", "done", "enter"), BACK]


class TextDialog(Dialog):
    def __init__(self, window: Window, title: str, paragraphs: Sequence[str]) -> None:
        super().__init__(window, title)
        self._lines = [line for paragraph in paragraphs for line in cells.wrap(paragraph, 76)]
        self._first = 0
        self._rows = 1

    def draw(self, canvas: Canvas) -> None:
        self._rows = min(len(self._lines), canvas.height - 3)
        self._first = max(0, min(self._first, len(self._lines) - self._rows))
        frame = canvas.part(0, 1).middle(canvas.width, self._rows + 2)
        frame.dialog(self.title, 80, frame.height).art(0, -self._first, self._lines)
        if self._first + self._rows < len(self._lines):
            frame.put(
                frame.width // 2 + 29, frame.height - 1, " ↓ more ", theme.KEY, partial(self.press, " ")
            )

    def press(self, key: str) -> None:
        page = max(1, self._rows - 1)
        steps = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3}
        steps |= {"pageup": -page, "pagedown": page, " ": page}
        self._first += steps.get(key, 0)
        super().press("escape" if key in ("enter", "?", "f1") else key)

    def hints(self) -> list[Hint]:
        scrolls = len(self._lines) > self._rows
        return [BACK, Hint("↑↓", "scroll"), Hint("Space", "next page", " ")] if scrolls else [BACK]
