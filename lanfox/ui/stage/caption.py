"""The storyteller's latest words, and under them the latest chat."""

from collections import deque
from collections.abc import Sequence

from lanfox import cells
from lanfox.events import Said
from lanfox.ui.kit import large, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.scene import ORDINARY_ROWS

MOST_CHAT_SHOWN = 3
MOST_RECALLED = 8  # sentences


def story_rows(canvas: Canvas) -> int:
    """A rule and three ordinary lines, or in a tall window two or three large ones and some chat."""
    return ORDINARY_ROWS if canvas.height < 40 else 2 + large.LINE * (2 if canvas.height < 54 else 3)


class Caption:
    def __init__(self) -> None:
        self._latest: Sequence[str] = ()
        self._earlier: deque[str] = deque(maxlen=MOST_RECALLED)
        self._chat: deque[Said] = deque(maxlen=MOST_CHAT_SHOWN)

    def tell(self, sentences: Sequence[str]) -> None:
        if sentences:
            self._earlier.extend(self._latest)
            self._latest = sentences
            self._chat.clear()

    def hear(self, said: Said) -> None:
        self._chat.append(said)

    def draw(self, canvas: Canvas) -> None:
        canvas.put(0, 0, "─" * canvas.width, theme.FAINT)
        page = canvas.part(0, 1).inset()
        text = " ".join(self._latest)
        needed = len(cells.wrap(text, page.width))
        if scale := large.scale_for(page.part(0, 1), text, 1):
            needed = (page.height - 1) // large.LINE * large.LINE * scale
        chat = list(self._chat)[-max(1, page.height - needed) :]
        for y, said in enumerate(chat, page.height - len(chat)):
            # The margin keeps a name from passing for the storyteller, whose words are centred.
            x = page.put(0, y, f"{said.seat}: ", theme.KEY)
            page.put(x, y, cells.fit(said.text, page.width - x))
        self._draw_story(page.part(0, 0, height=page.height - len(chat)), text, bool(scale))

    def _draw_story(self, page: Canvas, text: str, is_large: bool) -> None:
        latest = cells.wrap(text, page.width)
        if is_large or len(latest) >= page.height:
            large.write(page, text, largest=int(is_large))
            return
        lines = [(line, theme.STRONG) for line in latest]
        for sentence in reversed(self._earlier):
            earlier = cells.wrap(sentence, page.width)
            if len(earlier) + len(lines) > page.height:
                break
            lines[:0] = [(line, theme.FAINT) for line in earlier]
        for y, (line, style) in enumerate(lines):
            page.centre(y, line, style)
