"""A replay on the game's own screen. To go backwards, a new view is told the game up to there."""

import asyncio
from functools import partial

from lanfox import cells
from lanfox.app.menus import Document
from lanfox.app.replay import Replay
from lanfox.app.table_state import TableState
from lanfox.app.words import rules_of, title_of
from lanfox.ui.games import ui_of
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import Hint
from lanfox.ui.screen.dialogs import open_step
from lanfox.ui.screen.log import Log
from lanfox.ui.screen.window import Page, Window

_STEPS = {"right": 1, " ": 1, "enter": 1, "left": -1, "backspace": -1}
_SKIPS = {"down": 1, "up": -1}
_ENDING_KEYS = ("tab", "up", "down", "pageup", "pagedown", "wheel-up", "wheel-down")


class ReplayPage(Page):
    def __init__(self, window: Window, replay: Replay) -> None:
        self.closed = asyncio.Event()
        self._window, self._replay = window, replay
        self._showing = replay.cuts.shown_at_first
        self._go_to(0)

    async def show(self) -> None:
        self._window.turn_to(self)
        await self.closed.wait()

    def _go_to(self, place: int) -> None:
        replay, state = self._replay, TableState(lambda action: None)
        replay.go_to(place)
        state.see(replay.started, 0)
        self._view, self._log = ui_of(replay.started.game).view(replay.started, state), Log()
        for event in replay.so_far():
            state.see(event, 0)
            self._view.see(event)
        for move in replay.moves[: replay.place + 1]:
            for sentence in move.sentences:
                self._log.tell(sentence)
        if self._showing and self._holds_secrets():
            self._view.press("tab")

    def _holds_secrets(self) -> bool:
        return self._replay.has_secrets and not (self._view.only_watching() or self._replay.at_the_end)

    def draw(self, canvas: Canvas) -> None:
        replay, top = self._replay, canvas.row(0).fill(theme.BAR)
        title = " · ".join(filter(None, [title_of(replay.started.game), self._view.title()]))
        top.put(1, 0, cells.fit(title, top.right(0, " Replay ", theme.STRONG) - 1), theme.STRONG)
        if log := self._view.draw(canvas.part(0, 1, height=canvas.height - 3)):
            self._log.draw(log)
        status = canvas.row(-2).inset()
        status.put(0, 0, cells.fit(f"{replay.position}, {replay.viewpoint}", status.width), theme.STRONG)
        self._draw_track(canvas.row(-1).inset())

    def _draw_track(self, line: Canvas) -> None:
        """The whole game as a line, with a notch where each chapter begins. A click goes there."""
        replay = self._replay
        last, reach = max(1, len(replay.moves) - 1), line.width - 1
        firsts = {move.chapter: place for place, move in reversed(list(enumerate(replay.moves)))}
        notches = {round(place * reach / last): place for place in firsts.values()}
        here = round(replay.place * reach / last)
        for x in range(line.width):
            mark = "●" if x == here else "┼" if x in notches else "━" if x < here else "─"
            go = partial(self._go_to, notches.get(x, round(x * last / reach)))
            line.put(x, 0, mark, theme.KEY if x <= here else theme.FAINT, go)

    def press(self, key: str) -> None:
        replay = self._replay
        if key in ("escape", "c-c", "q"):
            self.closed.set()
        elif key in ("?", "f1"):
            open_step(self._window, Document("Rules", rules_of(replay.started.game)))
        elif self._ending_hints() and key in _ENDING_KEYS and self._view.press(key):
            pass
        elif key in _STEPS:
            self._go_to(replay.place + _STEPS[key])
        elif key in _SKIPS:
            replay.skip(_SKIPS[key])
            self._go_to(replay.place)
        elif key in ("home", "end"):
            self._go_to(0 if key == "home" else len(replay.moves))
        elif key == "tab":
            self._showing = not self._showing
            self._go_to(replay.place)
        else:
            self._log.press(key)

    def _ending_hints(self) -> list[Hint]:
        """The end of a game may have pages of its own, such as the true story."""
        return self._view.hints() if self._replay.at_the_end else []

    def hints(self) -> list[Hint]:
        replay = self._replay
        secret = Hint("Tab", "hide" if self._showing else replay.cuts.secret, "tab")
        skips = [Hint("↑↓", replay.cuts.chapter, "down"), *[secret] * self._holds_secrets()]
        return [
            Hint("←", "back", "left") if replay.at_the_end else Hint("←→", "move", "right"),
            *(self._ending_hints() or skips),
            Hint("Home", "start", "home"),
            *[Hint("End", "end", "end")] * (not replay.at_the_end),
            Hint("Esc", "close", "escape"),
            Hint("?", "rules", "?"),
        ]
