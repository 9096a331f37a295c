"""The story and the chat, newest at the bottom."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from lanfox import cells
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas

MAX_ENTRIES = 2000
_STORY = "» "
_SCROLL_KEYS = {"pageup": 3, "pagedown": -3, "wheel-up": 1, "wheel-down": -1}


class Log:
    def __init__(self) -> None:
        self._entries: deque[tuple[str, str]] = deque(maxlen=MAX_ENTRIES)  # what starts it, and the rest
        self._back = 0  # lines scrolled
        self._width = 80

    def tell(self, sentence: str) -> None:
        self._add(_STORY, sentence)

    def say(self, speaker: str, text: str) -> None:
        # The margin is the storyteller's alone, so that no name can pass for narration.
        self._add(f"  {speaker}: ", text)

    def _add(self, lead: str, text: str) -> None:
        self._entries.append((lead, text))
        if self._back:
            self._back += len(cells.wrap(lead + text, self._width, "  "))

    def to_newest(self) -> None:
        self._back = 0

    def press(self, key: str) -> bool:
        self._back = max(0, self._back + _SCROLL_KEYS.get(key, 0))
        return key in _SCROLL_KEYS

    def draw(self, canvas: Canvas) -> None:
        """Under a rule, or beside one if it has the right-hand side."""
        if canvas.left > canvas.width:
            canvas.art(0, 0, "│" * canvas.height, theme.FAINT)
            page = canvas.part(2, 0)
        else:
            canvas.put(0, 0, "─" * canvas.width, theme.FAINT)
            page = canvas.part(0, 1).inset()
        if not page.height:
            return
        self._width = page.width
        lines = list(islice(self._newest_first(), self._back + page.height + 1))
        self._back = max(0, min(self._back, len(lines) - page.height))
        for y, (lead, text, story) in enumerate(reversed(lines[self._back : self._back + page.height])):
            x = page.put(0, y, lead, theme.PURPLE if story else theme.STRONG)
            page.put(x, y, text, "italic" if story else theme.PLAIN)
        if self._back:
            canvas.right(0, " PgDn newer ↓ ", theme.KEY)
        elif len(lines) > page.height and page.top > canvas.top:
            canvas.right(0, " PgUp earlier ─", theme.FAINT)

    def _newest_first(self) -> Iterator[tuple[str, str, bool]]:
        for lead, text in reversed(self._entries):
            first, *rest = cells.wrap(lead + text, self._width, "  " if lead == _STORY else "    ")
            for line in reversed(rest):
                yield "", line, lead == _STORY
            yield first[: len(lead)], first[len(lead) :], lead == _STORY
