"""The storyteller's latest words, and under them the latest chat."""

from collections import deque
from collections.abc import Sequence
from time import monotonic

from lanfox.events import Said
from lanfox.ui.kit import large, paging, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.scene import ORDINARY_ROWS

MOST_CHAT_SHOWN = 3
MOST_RECALLED = 8  # sentences
_RUN_ON = "│ "  # with the margin, it keeps chat from passing for the storyteller, whose words are centred


def story_rows(canvas: Canvas) -> int:
    """A rule and three ordinary lines, or in a tall window two or three large ones and some chat."""
    return ORDINARY_ROWS if canvas.height < 40 else 2 + large.LINE * (2 if canvas.height < 54 else 3)


class Caption:
    def __init__(self) -> None:
        self._latest: Sequence[str] = ()
        self._earlier: deque[str] = deque(maxlen=MOST_RECALLED)
        self._chat: deque[Said] = deque(maxlen=MOST_CHAT_SHOWN)
        self._told_at = self._heard_at = 0.0
        self._room: tuple[int, int] | None = None  # columns and rows, when it was last drawn

    def tell(self, sentences: Sequence[str]) -> float:
        """Returns the seconds that they need, if they fill more than one page."""
        if not sentences:
            return 0
        self._earlier.extend(self._latest)
        self._latest, self._told_at = sentences, monotonic()
        self._chat.clear()
        pages = len(paging.pages(" ".join(sentences), *self._room)) if self._room else 1
        return pages * paging.PAGE_SECONDS if pages > 1 else 0

    def hear(self, said: Said) -> None:
        self._chat.append(said)
        self._heard_at = monotonic()

    def draw(self, canvas: Canvas) -> None:
        if canvas.height >= ORDINARY_ROWS:
            canvas.put(0, 0, "─" * canvas.width, theme.FAINT)
            canvas = canvas.part(0, 1)
        page, text = canvas.inset(), " ".join(self._latest)
        self._room = page.width, page.height
        scale = large.scale_for(page.part(0, 1), text, largest=1)
        spare = max(1, page.height - large.rows(text, page.width, scale))
        story = page.part(0, 0, height=page.height - self._draw_chat(page.part(0, page.height - spare)))
        if scale or not large.fits(story, text, 0):
            large.write(story, text, largest=scale, since=self._told_at)
        else:
            self._draw_with_earlier(story, text)

    def _draw_chat(self, canvas: Canvas) -> int:
        """At the bottom: the latest, and those before it that fit. Returns the rows taken."""
        top = canvas.height
        for said in reversed(self._chat):
            name = f"{said.seat}:"
            pages = paging.pages(f"{name} {said.text}", canvas.width, canvas.height, _RUN_ON)
            if top < canvas.height and (pages[1:] or len(pages[0]) > top):
                break
            top -= len(pages[0])
            for y, line in enumerate(paging.in_turn(pages, self._heard_at), top):
                x = canvas.put(0, y, name * line.startswith(name), theme.KEY)
                canvas.put(x, y, line.removeprefix(name))
        return canvas.height - top

    def _draw_with_earlier(self, page: Canvas, text: str) -> None:
        lines = [(line, theme.STRONG) for line in paging.wrap(text, page.width)]
        for sentence in reversed(self._earlier):
            earlier = paging.wrap(sentence, page.width)
            if len(earlier) + len(lines) > page.height:
                break
            lines[:0] = [(line, theme.FAINT) for line in earlier]
        for y, (line, style) in enumerate(lines):
            page.centre(y, line, style)
