"""One evening on the full screen: it follows the events, and turns from the standings to each game."""

import asyncio
from functools import partial

from lanfox.actions import Choose, Leave
from lanfox.events import Error, Event, Prompt, Said, Started
from lanfox.table.events import Notice, Reach
from lanfox.tasks import first_of
from lanfox.tournament.events import RoundPaired, TournamentLobby, TournamentResult, TournamentStarted
from lanfox.ui.kit import cells
from lanfox.ui.kit.widgets import MenuItem
from lanfox.ui.screen.dialogs import ChoiceDialog, TextDialog
from lanfox.ui.screen.frame import FramedPage, ScreenState
from lanfox.ui.screen.visit import BusyPage
from lanfox.ui.screen.window import Page, Window
from lanfox.ui.sitting import GOODBYE, OpenTable, TableState
from lanfox.ui.tournament import words
from lanfox.ui.tournament.evening import TournamentState
from lanfox.ui.tournament.lobby import EntryPage
from lanfox.ui.tournament.pages import MatchPage, StandingsPage

ONE_LINE = 76  # cells of news


async def attend(window: Window, sit: OpenTable, evening: TournamentState) -> None:
    busy = BusyPage("Getting to the tournament")
    window.turn_to(busy)
    await first_of(_Visit(window, evening, busy).stay(sit), busy.given_up.wait())


class _Visit:
    def __init__(self, window: Window, evening: TournamentState, busy: BusyPage) -> None:
        self._window, self._evening, self._busy = window, evening, busy
        self._place = ScreenState(window, TableState(lambda _: None))
        self._standings = StandingsPage(self._place, evening)
        self._admissions: dict[int, ChoiceDialog] = {}
        self._everyone: TextDialog | None = (
            None  # stays up until it is closed, since round 1 may begin at once
        )
        self._unopened = 0  # games that have begun while the screen still shows an earlier one

    async def stay(self, sit: OpenTable) -> None:
        await first_of(self._listen(sit), self._present())

    async def _listen(self, sit: OpenTable) -> None:
        async with sit() as table:
            self._place.sitting.act = table.act
            async for event in table.events():
                self._hear(event)
                self._window.redraw()
        if self._evening.result:  # the podium stays up, with no need of the network
            await asyncio.Event().wait()

    def _hear(self, event: Event) -> None:
        """A game's events wait their turn, while a trick or a dawn is up. The tournament's never do."""
        place, ours = self._place, self._evening.concerns(event)
        for sentence in self._evening.see(event):
            place.log.tell(sentence)
        if ours:
            self._follow(event)
        elif isinstance(event, Error):
            place.complain(event.message)
        elif isinstance(event, Reach):
            place.sitting.see(event, 0)
        else:
            if isinstance(event, Started):
                self._unopened += 1
                place.backlog.hold(0)
            place.backlog.add(event)

    def _follow(self, event: Event) -> None:
        page = self._window.page
        if isinstance(event, TournamentLobby) and isinstance(page, EntryPage):
            page.lobby = event
        elif isinstance(event, TournamentLobby):
            self._turn_to(EntryPage(self._place, self._evening, event))
        elif isinstance(event, TournamentStarted) and not isinstance(page, MatchPage | StandingsPage):
            self._turn_to(self._standings)
            lines = words.everyone(event.entries)
            if isinstance(page, EntryPage) and cells.width(" ".join(lines)) > ONE_LINE:
                self._everyone = TextDialog(self._window, "Who has entered", lines)
                self._everyone.open()
        elif isinstance(event, TournamentResult):
            self._standings.tabs.show("Podium")
            if page is self._standings:  # a question about leaving is out of date
                self._window.dialogs = []
        elif isinstance(event, RoundPaired) and event.table:
            self._window.ring()
        elif isinstance(event, Prompt) and not isinstance(page, EntryPage):  # which has it in its menu
            self._ask(event)
        for closed in self._admissions.keys() - self._evening.admissions.keys():
            self._admissions.pop(closed).close()

    def _ask(self, prompt: Prompt) -> None:
        act = self._place.sitting.act
        items = [MenuItem(option, partial(act, Choose(prompt.id, option))) for option in prompt.options]
        start = prompt.options.index(prompt.default)
        self._admissions[prompt.id] = ChoiceDialog(
            self._window, "A late entrant", items, prompt.text, start=start
        )
        self._admissions[prompt.id].open()

    def _turn_to(self, page: Page) -> None:
        if self._place.closing.is_set() and page is not self._busy:
            return
        kept = (self._everyone, *self._admissions.values())
        asking = [dialog for dialog in self._window.dialogs if dialog in kept]
        self._window.turn_to(page)
        self._window.dialogs += asking

    async def _present(self) -> None:
        await first_of(self._show_games(), self._place.closing.wait())
        self._busy.doing = "Leaving the tournament"
        self._turn_to(self._busy)
        if self._place.for_good:
            self._place.sitting.act(Leave())
            await asyncio.sleep(GOODBYE)  # cut short when the events end

    async def _show_games(self) -> None:
        place, window = self._place, self._window
        while True:
            event, arrived = await place.backlog.next()
            place.sitting.see(event, arrived)
            if isinstance(event, Started):
                self._unopened -= 1
                self._turn_to(MatchPage(place, event, self._evening, partial(self._turn_to, self._standings)))
            elif isinstance(event, Said):
                place.hear(event)
            elif isinstance(event, Notice) and window.page is self._busy:
                self._busy.doing = event.text
            if isinstance(window.page, FramedPage):
                window.page.see(event)
            if self._unopened:
                place.backlog.hold(0)
            window.redraw()
            if place.backlog.holding:
                await place.backlog.released()
                window.redraw()
