"""A replay on the game's own screen. To go backwards, a new view is told the game up to there."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from lanfox.table.past import PastGame
from lanfox.tasks import first_of
from lanfox.ui.kit import cells, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import Hint
from lanfox.ui.looks import look_of, rules_of, title_of
from lanfox.ui.replay.reel import Replay
from lanfox.ui.screen.dialogs import TextDialog
from lanfox.ui.screen.log import Log
from lanfox.ui.screen.visit import BusyPage
from lanfox.ui.screen.window import Page, Window
from lanfox.ui.sitting import TableState

_STEPS = {"right": 1, " ": 1, "enter": 1, "left": -1, "backspace": -1}
_SKIPS = {"down": 1, "up": -1}
_ENDING_KEYS = ("tab", "up", "down", "pageup", "pagedown", "wheel-up", "wheel-down")


async def replay(window: Window, read: Callable[[], Awaitable[PastGame]]) -> None:
    async def show() -> None:
        page = ReplayPage(window, Replay(await read()))
        window.turn_to(page)
        await page.closed.wait()

    window.turn_to(busy := BusyPage("Checking the game"))
    await first_of(show(), busy.given_up.wait())


class ReplayPage(Page):
    def __init__(self, window: Window, reel: Replay) -> None:
        self.closed = asyncio.Event()
        self._window, self._reel = window, reel
        self._showing = reel.cuts.shown_at_first
        self._go_to(0)

    def _go_to(self, place: int) -> None:
        reel, sitting = self._reel, TableState(lambda action: None)
        reel.go_to(place)
        sitting.see(reel.started, 0)
        self._view, self._log = look_of(reel.started.game).view(reel.started, sitting), Log()
        for event in reel.so_far():
            sitting.see(event, 0)
            self._view.see(event)
        for move in reel.moves[: reel.place + 1]:
            for sentence in move.sentences:
                self._log.tell(sentence)
        if self._showing and self._holds_secrets():
            self._view.press("tab")

    def _holds_secrets(self) -> bool:
        return self._reel.has_secrets and not (self._view.only_watching() or self._reel.at_the_end)

    def draw(self, canvas: Canvas) -> None:
        reel, top = self._reel, canvas.row(0).fill(theme.BAR)
        title = " · ".join(filter(None, [title_of(reel.started.game), self._view.title()]))
        top.put(1, 0, cells.fit(title, top.right(0, " Replay ", theme.STRONG) - 1), theme.STRONG)
        if log := self._view.draw(canvas.part(0, 1, height=canvas.height - 3)):
            self._log.draw(log)
        status = canvas.row(-2).inset()
        status.put(0, 0, cells.fit(f"{reel.position}, {reel.viewpoint}", status.width), theme.STRONG)
        self._draw_track(canvas.row(-1).inset())

    def _draw_track(self, line: Canvas) -> None:
        """The whole game as a line, with a notch where each chapter begins. A click goes there."""
        reel = self._reel
        last, reach = max(1, len(reel.moves) - 1), line.width - 1
        firsts = {move.chapter: place for place, move in reversed(list(enumerate(reel.moves)))}
        notches = {round(place * reach / last): place for place in firsts.values()}
        here = round(reel.place * reach / last)
        for x in range(line.width):
            mark = "●" if x == here else "┼" if x in notches else "━" if x < here else "─"
            go = partial(self._go_to, notches.get(x, round(x * last / reach)))
            line.put(x, 0, mark, theme.KEY if x <= here else theme.FAINT, go)

    def press(self, key: str) -> None:
        reel = self._reel
        if key in ("escape", "c-c", "q"):
            self.closed.set()
        elif key in ("?", "f1"):
            TextDialog(self._window, "Rules", rules_of(reel.started.game)).open()
        elif self._ending_hints() and key in _ENDING_KEYS and self._view.press(key):
            pass
        elif key in _STEPS:
            self._go_to(reel.place + _STEPS[key])
        elif key in _SKIPS:
            reel.skip(_SKIPS[key])
            self._go_to(reel.place)
        elif key in ("home", "end"):
            self._go_to(0 if key == "home" else len(reel.moves))
        elif key == "tab":
            self._showing = not self._showing
            self._go_to(reel.place)
        else:
            self._log.press(key)

    def _ending_hints(self) -> list[Hint]:
        """The end of a game may have pages of its own, such as the true story."""
        return self._view.hints() if self._reel.at_the_end else []

    def hints(self) -> list[Hint]:
        reel = self._reel
        secret = Hint("Tab", "hide" if self._showing else reel.cuts.secret, "tab")
        skips = [Hint("↑↓", reel.cuts.chapter, "down"), *[secret] * self._holds_secrets()]
        return [
            Hint("←", "back", "left") if reel.at_the_end else Hint("←→", "move", "right"),
            *(self._ending_hints() or skips),
            Hint("Home", "start", "home"),
            *[Hint("End", "end", "end")] * (not reel.at_the_end),
            Hint("Esc", "close", "escape"),
            Hint("?", "rules", "?"),
        ]
