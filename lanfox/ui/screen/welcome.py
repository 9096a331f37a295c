"""Asking for the player's name."""

import asyncio

from lanfox.app.application import App
from lanfox.app.home import name_question
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.field import Field
from lanfox.ui.kit.widgets import Hint
from lanfox.ui.screen.dialogs import QuestionDialog
from lanfox.ui.screen.logo import LOGO_HEIGHT, draw_logo
from lanfox.ui.screen.window import Page, Window


class WelcomePage(Page):
    def __init__(self, window: Window, app: App) -> None:
        self.done = asyncio.Event()
        self._app, self._question = app, QuestionDialog(window, name_question(app))

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(76, 21)
        draw_logo(page)
        self._question.draw(page.part(0, LOGO_HEIGHT, height=9))

    def press(self, key: str) -> None:
        self._question.press(key)
        if self._app.tables.name or key in ("escape", "c-c"):
            self.done.set()

    def field(self) -> Field:
        return self._question.field()

    def hints(self) -> list[Hint]:
        return [Hint("Type", "your name"), Hint("Enter", "done", "enter"), Hint("Esc", "quit", "escape")]


async def ask_name(window: Window, app: App) -> bool:
    """Unless there is one already. Returns whether there is one now."""
    if app.tables.name is None:
        window.turn_to(page := WelcomePage(window, app))
        await page.done.wait()
    return app.tables.name is not None
