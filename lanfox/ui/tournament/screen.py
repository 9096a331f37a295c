"""Tournaments on the full screen: from the home screen, and from the command line."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from lanfox.errors import LanfoxError, UsageError
from lanfox.games import GAMES
from lanfox.table.ports import Hall, Listing, StoredGame
from lanfox.tasks import first_of
from lanfox.text import MAX_LINE, listed
from lanfox.tournament.ports import Clubhouse, Proposal
from lanfox.ui.household import Household
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import Field, Hint, MenuItem, MenuList
from lanfox.ui.notices import describe_stored
from lanfox.ui.screen.dialogs import BACK, PICKING, ChoiceDialog, QuestionDialog, TextDialog
from lanfox.ui.screen.visit import BusyPage
from lanfox.ui.screen.welcome import ask_name
from lanfox.ui.screen.window import Page, Window
from lanfox.ui.sitting import OpenTable
from lanfox.ui.tournament import words
from lanfox.ui.tournament.evening import TournamentState
from lanfox.ui.tournament.proposing import Term, terms_of
from lanfox.ui.tournament.records import CHECKING, read_record
from lanfox.ui.tournament.visit import attend
from lanfox.ui.tournament.ways import Way, way_in


async def run(
    hall: Hall | None, enter: Callable[[], Clubhouse], way: Way | None, household: Household
) -> None:
    """`hall` keeps the player's name, which a resumed entrant has already."""
    window, evening = Window(), TournamentState()

    async def story() -> None:
        if hall and hall.name is None and not await ask_name(window, hall):
            return
        if sit := way(enter()) if way else await ClubPage(window, enter()).choose():
            await attend(window, household.with_hints(sit, plain=False), evening)

    try:
        await window.run(story())
    finally:
        if evening.result:
            print(f"{evening.status()}\nRecord: {evening.result.record}")


async def menu(
    window: Window,
    clubhouse: Clubhouse,
    chosen: Listing | StoredGame | None = None,
    household: Household | None = None,
) -> None:
    """Enter or resume the tournament that was `chosen` at home, or else offer every way into one."""
    if sit := way_in(clubhouse, chosen) or await ClubPage(window, clubhouse).choose():
        await attend(window, household.with_hints(sit, plain=False) if household else sit, TournamentState())


class ClubPage(Page):
    def __init__(self, window: Window, clubhouse: Clubhouse) -> None:
        self._window, self._clubhouse = window, clubhouse
        self._interrupted = clubhouse.interrupted()
        self._nearby: Sequence[Listing] = ()
        self._note = words.NONE_NEARBY
        self._menu = MenuList()
        self._wanted: asyncio.Queue[StoredGame] = asyncio.Queue()  # records to be shown
        self._chosen: asyncio.Future[OpenTable | None] = asyncio.get_running_loop().create_future()

    async def choose(self) -> OpenTable | None:
        self._window.turn_to(self)
        await first_of(self._look_around(), self._show_records(), self._chosen)
        return self._chosen.result()

    async def _look_around(self) -> None:
        try:
            async for nearby in self._clubhouse.nearby():
                self._nearby = nearby
                self._window.redraw()
        except LanfoxError as error:
            self._note = str(error)
            self._window.redraw()
        await self._chosen

    async def _show_records(self) -> None:
        while True:
            record = await self._wanted.get()
            self._window.turn_to(busy := BusyPage(CHECKING))
            await first_of(self._show_record(record), busy.given_up.wait())
            self._window.page = self
            self._window.redraw()

    async def _show_record(self, record: StoredGame) -> None:
        TextDialog(self._window, "The standings", await read_record(record)).open()

    def _go(self, sit: OpenTable | None) -> None:
        if not self._chosen.done():
            self._chosen.set_result(sit)

    def _join(self, where: Listing | str) -> None:
        self._go(partial(self._clubhouse.join, where))

    def _items(self) -> list[MenuItem]:
        """Those nearby come last, so that one that appears moves no line from under the cursor."""
        text = "Type the address that the host's screen shows, such as 192.168.1.5:4000."
        address = QuestionDialog(self._window, "Enter by address", text, Field(MAX_LINE), self._join)
        return [
            *(
                MenuItem(
                    "Resume",
                    partial(self._go, partial(self._clubhouse.resume, stored)),
                    describe_stored(stored),
                )
                for stored in self._interrupted[:3]
            ),
            MenuItem("Host a tournament", self._pick_game, "you play too, and may leave once it has begun"),
            MenuItem("Enter by address", address.open, "when a tournament doesn't show up"),
            MenuItem("Past tournaments", self._open_records),
            *(
                MenuItem(f"Enter {found.table}", partial(self._join, found), words.describe_listing(found))
                for found in self._nearby
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.row(0).fill(theme.BAR).put(1, 0, "Tournaments", theme.STRONG)
        if self._window.dialogs:
            return
        page = canvas.part(0, 2).inset(2)
        y = page.paragraph(0, words.INVITATION) + 1
        self._menu.draw(page.part(0, y), items := self._items())
        if not self._nearby:
            page.part(2, y + len(items) + 1).paragraph(0, self._note, theme.FAINT)

    def press(self, key: str) -> None:
        if not self._menu.press(key, self._items()) and key in ("escape", "c-c"):
            self._go(None)

    def hints(self) -> list[Hint]:
        return [*PICKING, BACK]

    def _open_records(self) -> None:
        items = [
            MenuItem(describe_stored(record), partial(self._wanted.put_nowait, record), listed(record.seats))
            for record in self._clubhouse.records()
        ]
        title = "Past tournaments"
        (
            ChoiceDialog(self._window, title, items)
            if items
            else TextDialog(self._window, title, ["None yet."])
        ).open()

    def _pick_game(self) -> None:
        items = [
            MenuItem(game.title, partial(self._review, Proposal(game)), game.blurb) for game in GAMES.values()
        ]
        ChoiceDialog(self._window, "Which game?", items).open()

    def _review(self, proposal: Proposal, cursor: int = 0) -> None:
        self._window.dialogs = []
        items = [MenuItem("Open for entries", partial(self._go, partial(self._clubhouse.host, proposal)))]
        for line, term in enumerate(terms_of(proposal), 1):
            items.append(MenuItem(term.label, partial(self._change, proposal, term, line), term.help))
        ChoiceDialog(self._window, proposal.game.title, items, start=cursor).open()

    def _change(self, proposal: Proposal, term: Term, line: int) -> None:
        def set_to(typed: str) -> None:
            self._review(term.set_to(typed), line)

        def pick(value: str) -> None:
            try:
                set_to(value)
            except UsageError as error:
                TextDialog(self._window, "Sorry", [str(error)]).open()

        self._review(proposal, line)  # underneath, for Esc to come back to
        items = [MenuItem(value, partial(pick, value), term.note_on(value)) for value in term.suggestions]
        if term.open_ended:
            typing = QuestionDialog(self._window, term.name, term.help, Field(MAX_LINE), set_to)
            items.append(MenuItem("Type something else…", typing.open))
        start = term.suggestions.index(term.value) if term.value in term.suggestions else len(items) - 1
        ChoiceDialog(self._window, term.name, items, term.help, start=start).open()
