"""Home, drawn: the logo, the tables nearby, and the other options."""

import asyncio
from collections.abc import Sequence

from lanfox.app.home import Home, rules_menu
from lanfox.app.menus import NextStep
from lanfox.tasks import first_of
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import Hint, MenuItem, MenuList
from lanfox.ui.screen.dialogs import PICKING, menu_items, open_step
from lanfox.ui.screen.logo import LOGO_HEIGHT, draw_logo
from lanfox.ui.screen.window import Page, Window

TABLE_ROWS, OPTION_ROWS = 3, 10  # in the smallest window, where the list of tables scrolls


class HomePage(Page):
    def __init__(self, window: Window, home: Home) -> None:
        self._window, self._home = window, home
        self._cursor = 0  # runs through the tables, then the options
        self._moved_to: str | None = None  # once moved, it stays with that line as tables come and go
        self._chosen: asyncio.Future[NextStep] = asyncio.get_running_loop().create_future()

    async def choose(self, asking: NextStep) -> NextStep:
        """With a box that is open from the start. None is to quit."""
        self._home.come_back()
        self._window.turn_to(self)
        open_step(self._window, asking, self._go)
        await first_of(self._home.browse(self._place_cursor), self._chosen)
        return self._chosen.result()

    def _go(self, step: NextStep) -> None:
        if not self._chosen.done():
            self._chosen.set_result(step)

    def _items(self) -> list[MenuItem]:
        return menu_items(self._window, [*self._home.tables(), *self._home.options()], self._go)

    def _place_cursor(self, _: Sequence[str]) -> None:
        labels, start = [item.label for item in self._items()], self._home.first_stop()
        self._cursor = labels.index(self._moved_to) if self._moved_to in labels else start
        self._window.redraw()

    def draw(self, canvas: Canvas) -> None:
        items, count = self._items(), len(self._home.nearby)
        rows = 2 + max(TABLE_ROWS, min(count, canvas.height - LOGO_HEIGHT - OPTION_ROWS - 2))
        page = canvas.middle(76, LOGO_HEIGHT + rows + OPTION_ROWS)
        draw_logo(page, motto=not self._window.dialogs)
        if self._window.dialogs:
            return
        box = page.part(0, LOGO_HEIGHT, height=rows).box("Tables nearby", theme.FAINT).inset()
        MenuList(self._cursor).draw(box, items[:count], focused=self._cursor < count)
        if not count:
            box.part(2, 0).paragraph(0, self._home.note, theme.FAINT)
        rest = page.part(2, LOGO_HEIGHT + rows)
        MenuList(self._cursor - count).draw(rest, items[count:], focused=self._cursor >= count)

    def press(self, key: str) -> None:
        menu, items = MenuList(self._cursor), self._items()
        if menu.press(key, items):
            self._cursor, self._moved_to = menu.index, items[menu.index].label
        elif key in ("?", "f1"):
            open_step(self._window, rules_menu())
        elif key in ("escape", "c-c", "q"):
            self._go(None)

    def hints(self) -> list[Hint]:
        return [*PICKING, Hint("?", "rules", "?"), Hint("Esc", "quit", "escape")]
