"""The page that is up while something takes a moment."""

import asyncio

from lanfox.app.menus import NextStep, Working
from lanfox.tasks import first_of
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import SPIN_EVERY, Hint, spinner
from lanfox.ui.screen.window import Page, Window


class BusyPage(Page):
    def __init__(self, doing: str) -> None:
        self.doing = doing
        self.given_up = asyncio.Event()

    def draw(self, canvas: Canvas) -> None:
        canvas.centre(canvas.height // 2, f"{spinner()} {self.doing}", theme.STRONG)

    def press(self, key: str) -> None:
        if key in ("escape", "c-c"):
            self.given_up.set()

    def hints(self) -> list[Hint]:
        return [Hint("Esc", "stop", "escape")]

    def redraw_in(self) -> float:
        return SPIN_EVERY


async def wait_for(window: Window, work: Working) -> tuple[bool, NextStep]:
    """Whether it was done, rather than given up, and what it led to."""
    window.turn_to(busy := BusyPage(work.doing))
    job = asyncio.ensure_future(work.job())
    await first_of(job, busy.given_up.wait())
    return (False, None) if job.cancelled() else (True, job.result())
