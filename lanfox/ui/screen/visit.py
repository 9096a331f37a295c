"""One stay at a table: it follows the events, and turns from the lobby to the game and back."""

import asyncio

from lanfox.actions import Leave
from lanfox.events import Error, Event, Result, Said, Started
from lanfox.table.events import Lobby, Notice, Reach
from lanfox.table.ports import Table
from lanfox.tasks import first_of
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import SPIN_EVERY, Hint, spinner
from lanfox.ui.narrator import table_news
from lanfox.ui.screen.frame import ScreenState
from lanfox.ui.screen.game import GamePage
from lanfox.ui.screen.lobby import LobbyPage
from lanfox.ui.screen.window import Page, Window
from lanfox.ui.sitting import GOODBYE, OpenTable, TableState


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


class ScreenVisit:
    def __init__(self, window: Window, transcripts: list[str]) -> None:
        self._window, self._transcripts = window, transcripts
        self._busy = BusyPage("Getting to the table")

    async def pay(self, sit: OpenTable) -> None:
        self._turn_to(self._busy)
        await first_of(self._stay(sit), self._busy.given_up.wait())

    def _turn_to(self, page: Page) -> None:
        self._window.page, self._window.dialogs = page, []
        self._window.redraw()

    async def _stay(self, sit: OpenTable) -> None:
        async with sit() as table:
            place = ScreenState(self._window, TableState(table.act))
            await first_of(self._listen(table, place), self._present(place))

    async def _listen(self, table: Table, place: ScreenState) -> None:
        async for event in table.events():
            if isinstance(event, Result) and event.transcript:
                self._transcripts.append(event.transcript)
            if isinstance(event, Error):
                place.complain(event.message)
            elif isinstance(event, Reach):
                place.sitting.see(event, 0)
            else:
                place.backlog.add(event)
                continue
            self._window.redraw()
        if place.sitting.watcher:  # the end of the last game stays up, though its players have gone
            await place.closing.wait()

    async def _present(self, place: ScreenState) -> None:
        await first_of(self._show_events(place), place.closing.wait())
        self._busy.doing = "Leaving the table"
        self._turn_to(self._busy)
        if place.for_good:
            place.sitting.act(Leave())
            await asyncio.sleep(GOODBYE)  # cut short when the events end

    async def _show_events(self, place: ScreenState) -> None:
        while True:
            event, arrived = await place.backlog.next()
            place.sitting.see(event, arrived)
            self._show(place, event)
            self._window.redraw()
            if place.sitting.catching_up:
                place.backlog.hold(0)
            if place.backlog.holding:
                await place.backlog.released()
                self._window.redraw()

    def _show(self, place: ScreenState, event: Event) -> None:
        page = self._window.page
        if isinstance(event, Started):
            self._turn_to(GamePage(place, event))
        elif isinstance(event, Lobby):
            # The end of a game stays up until this player, too, wants another.
            done = isinstance(page, GamePage) and (page.rematch_asked or not place.sitting.result)
            if page is self._busy or done:
                self._turn_to(LobbyPage(place, event))
        elif isinstance(event, Said):
            place.hear(event)
        elif isinstance(event, Notice) and page is self._busy:
            self._busy.doing = event.text
        if isinstance(page := self._window.page, GamePage | LobbyPage):
            page.see(event)
        else:
            for sentence in table_news(event):
                place.log.tell(sentence)
