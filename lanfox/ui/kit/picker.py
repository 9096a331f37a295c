"""A cursor over options that are drawn anywhere, such as seats, cards and buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from lanfox.ui.kit.canvas import Canvas


class Picker:
    def __init__(self, pick: Callable[[str], None]) -> None:
        self.cursor: str | None = None
        self._pick = pick
        self._options: Sequence[str] = ()
        self._places: dict[str, tuple[int, int]] = {}

    def offer(self, options: Sequence[str], *, start_nowhere: bool = False) -> None:
        self._options = options
        if self.cursor not in options:
            self.cursor = options[0] if options and not start_nowhere else None

    def place(self, option: str, canvas: Canvas) -> None:
        """Note where it was drawn, for the mouse and for the keys that go up and down."""
        self._places[option] = (canvas.left + canvas.width // 2, canvas.top)
        if option in self._options:
            canvas.on_click(partial(self._click, option))

    def press(self, key: str) -> bool:
        if not self._options or key not in ("enter", "left", "right", "up", "down"):
            return False
        if self.cursor is None:
            self.cursor = None if key == "enter" else self._options[0]
            return True
        step = -1 if key in ("left", "up") else 1
        if key == "enter":
            self._pick(self.cursor)
        elif key in ("up", "down") and (nearest := self._in_next_row(self.cursor, step)):
            self.cursor = nearest
        else:
            self.cursor = self._options[(self._options.index(self.cursor) + step) % len(self._options)]
        return True

    def _click(self, option: str) -> None:
        if option in self._options:  # the screen may be a moment behind
            self.cursor = option
            self._pick(option)

    def _in_next_row(self, start: str, step: int) -> str | None:
        places = {option: self._places[option] for option in self._options if option in self._places}
        rows = sorted({y for _, y in places.values()})
        if start not in places or len(rows) < 2:
            return None
        x, y = places[start]
        row = rows[(rows.index(y) + step) % len(rows)]
        return min((o for o in places if places[o][1] == row), key=lambda o: abs(places[o][0] - x))
