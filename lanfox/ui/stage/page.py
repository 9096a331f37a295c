"""The stage in its window: the slide that is up, a line of status, and the few keys."""

import asyncio

from lanfox.app.words import lobby_state
from lanfox.ui.kit import paging, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import ARROWS, SPIN_EVERY, Hint, spinner
from lanfox.ui.screen.logo import LOGO_HEIGHT, draw_logo
from lanfox.ui.screen.window import Page
from lanfox.ui.stage.show import StageState

_CLOSED = "The table has closed."
_REDRAW_EVERY = 1  # seconds, for text whose pages take turns


class StagePage(Page):
    def __init__(self, show: StageState) -> None:
        self.closed = asyncio.Event()
        self._show, self._voice = show, show.voice

    def draw(self, canvas: Canvas) -> None:
        if not (slides := self._show.slides()):
            middle = canvas.middle(canvas.width, LOGO_HEIGHT + 2)
            draw_logo(middle)
            middle.centre(
                LOGO_HEIGHT + 1,
                _CLOSED if self._show.table_closed else f"{spinner()} Looking for the table",
                theme.STRONG,
            )
            return
        page = self._show.page
        place = f"{slides[page].title} · {page + 1} of {len(slides)}" * (len(slides) > 1)
        slides[page].draw(canvas.part(0, 0, height=canvas.height - 1))
        line = canvas.row(-1).inset()
        text, style = self._status()
        room = line.right(0, place, theme.KEY) - 2 * bool(place)
        line.put(0, 0, paging.in_turn(paging.pages(text, room, 1))[0], style)

    def _status(self) -> tuple[str, str]:
        state = self._show.state
        if self._show.table_closed:
            return _CLOSED, theme.STRONG
        if problem := state.trouble() or (self._voice and self._voice.problem):
            return f"! {problem}", theme.BAD
        if state.lobby and not state.playing:
            return lobby_state(state.lobby), theme.PLAIN
        return self._show.status(), theme.PLAIN

    def press(self, key: str) -> None:
        if key.lower() in ("c-c", "q"):
            self.closed.set()
        elif key.lower() == "m" and self._voice:
            self._voice.muted = not self._voice.muted
            self._voice.hush()
        elif key in ARROWS or key in (" ", "enter"):
            self._show.turn(ARROWS.get(key, 1))

    def hints(self) -> list[Hint]:
        hints = [Hint("←→", "turn the page", "right")] * (len(self._show.slides()) > 1)
        if self._voice:
            hints.append(Hint("M", "speak again" if self._voice.muted else "mute", "m"))
        return [*hints, Hint("Q", "stop watching", "q")]

    def redraw_in(self) -> float | None:
        return (self._show.state.next_tick() or _REDRAW_EVERY) if self._show.slides() else SPIN_EVERY
