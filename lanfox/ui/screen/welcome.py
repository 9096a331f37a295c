"""Asking for the player's name."""

import asyncio
from collections.abc import Callable

from lanfox.table.ports import Hall
from lanfox.text import MAX_NAME
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import Field, Hint
from lanfox.ui.screen.dialogs import QuestionDialog
from lanfox.ui.screen.logo import LOGO_HEIGHT, draw_logo
from lanfox.ui.screen.window import Page, Window


def name_question(window: Window, answered: Callable[[str], object]) -> QuestionDialog:
    return QuestionDialog(
        window, "Your name", "What should the other players call you?", Field(MAX_NAME), answered
    )


class WelcomePage(Page):
    def __init__(self, window: Window, hall: Hall) -> None:
        self.done = asyncio.Event()
        self._hall = hall
        self._question = name_question(window, self._remember)

    def _remember(self, name: str) -> None:
        self._hall.remember_name(name)
        self.done.set()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(76, 21)
        draw_logo(page)
        self._question.draw(page.part(0, LOGO_HEIGHT, height=9))

    def press(self, key: str) -> None:
        if key in ("escape", "c-c"):
            self.done.set()
        self._question.press(key)

    def hints(self) -> list[Hint]:
        return [Hint("Type", "your name"), Hint("Enter", "done", "enter"), Hint("Esc", "quit", "escape")]


async def ask_name(window: Window, hall: Hall) -> bool:
    """Whether they gave one."""
    window.turn_to(page := WelcomePage(window, hall))
    await page.done.wait()
    return hall.name is not None
