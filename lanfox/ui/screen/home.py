"""Home: the tables nearby, and every other way to sit down."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.games.game import Game
from lanfox.table.ports import Hall, Listing, StoredGame, TablePlan
from lanfox.tasks import first_of
from lanfox.text import MAX_LINE, listed
from lanfox.ui.household import Errand
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import Field, Hint, MenuItem, MenuList
from lanfox.ui.looks import rules_of
from lanfox.ui.notices import FIREWALL, NO_TABLES, WHO_ELSE, describe_listing, describe_stored
from lanfox.ui.screen.dialogs import PICKING, ChoiceDialog, QuestionDialog, TextDialog
from lanfox.ui.screen.errands import Errands
from lanfox.ui.screen.logo import LOGO_HEIGHT, draw_logo
from lanfox.ui.screen.welcome import name_question
from lanfox.ui.screen.window import Page, Window
from lanfox.ui.sitting import OpenTable, practice

TABLE_ROWS, ACTION_ROWS = 3, 10  # in the smallest window, where the list of tables scrolls


class HomePage(Page):
    def __init__(self, window: Window, hall: Hall, errands: Errands) -> None:
        self._window, self._hall, self._errands = window, hall, errands
        self._nearby: Sequence[Listing] = ()
        self._no_tables = NO_TABLES
        self._tournaments = errands.household.interrupted_tournaments()
        self._interrupted = sorted([*hall.interrupted(), *self._tournaments], key=lambda game: -game.when)
        self._cursor = 0  # runs through the tables, then the actions
        self._moved = False
        self._drawn = asyncio.Event()
        self._chosen: asyncio.Future[Errand | None] = asyncio.get_running_loop().create_future()

    async def choose(self) -> Errand | None:
        """None is to quit."""
        self._window.page = self
        self._window.redraw()
        await first_of(self._browse(), self._chosen)
        return self._chosen.result()

    async def _browse(self) -> None:
        await self._drawn.wait()  # starting the search takes longer than drawing
        try:
            async for nearby in self._hall.nearby():
                self._list(nearby)
        except LanfoxError as error:
            self._no_tables = str(error)
            self._list(())
        await self._chosen

    def _list(self, nearby: Sequence[Listing]) -> None:
        """Once moved, the cursor stays with its line as tables come and go."""
        labels = [item.label for item in self._tables() + self._actions()]
        self._nearby = sorted(nearby, key=lambda listing: (listing.closed is not None, listing.started))
        now = [item.label for item in self._tables() + self._actions()]
        was_on = labels[self._cursor]
        start = 0 if any(not (listing.closed or listing.started) for listing in nearby) else len(nearby)
        self._cursor = now.index(was_on) if self._moved and was_on in now else start
        self._window.redraw()

    def _set_out(self, errand: Errand | None) -> None:
        if not self._chosen.done():
            self._chosen.set_result(errand)

    def _go(self, sit: OpenTable) -> None:
        self._set_out(partial(self._errands.visit, sit))

    def _tables(self) -> list[MenuItem]:
        return [
            MenuItem(found.closed, partial(self._join, found))
            if found.closed
            else MenuItem(f"Join {found.table}", partial(self._join, found), describe_listing(found))
            for found in self._nearby
        ]

    def _actions(self) -> list[MenuItem]:
        resume = [
            MenuItem("Resume a game", self._open_resume, self._describe(g)) for g in self._interrupted[:1]
        ]
        return [
            *resume,
            MenuItem(
                "Host a table", partial(self._pick_game, self._host, FIREWALL), "for friends on this Wi-Fi"
            ),
            MenuItem(
                "Practise", partial(self._pick_game, self._practise), "against bots, on this laptop alone"
            ),
            MenuItem("Learn a game", partial(self._pick_game, self._learn), "a guided minute or two"),
            MenuItem(
                "Tournaments",
                partial(self._set_out, self._errands.tournament),
                "host one, or enter one nearby",
            ),
            MenuItem(
                "Join by address", partial(self._ask_address, self._join), "when a table doesn't show up"
            ),
            MenuItem("Watch a table", self._open_watch, "seeing only what is public"),
            MenuItem("Past games", self._open_past_games, "step through them again"),
            MenuItem("Rules", partial(self._pick_game, self._open_rules)),
            MenuItem(
                "Change name",
                name_question(self._window, self._hall.remember_name).open,
                f"{self._hall.name}",
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        self._drawn.set()
        tables = self._tables()
        rows = 2 + max(TABLE_ROWS, min(len(tables), canvas.height - LOGO_HEIGHT - ACTION_ROWS - 2))
        page = canvas.middle(76, LOGO_HEIGHT + rows + ACTION_ROWS)
        draw_logo(page, motto=not self._window.dialogs)
        if self._window.dialogs:
            return
        box = page.part(0, LOGO_HEIGHT, height=rows).box("Tables nearby", theme.FAINT).inset()
        MenuList(self._cursor).draw(box, tables, focused=self._cursor < len(tables))
        if not tables:
            box.part(2, 0).paragraph(0, self._no_tables, theme.FAINT)
        rest = page.part(2, LOGO_HEIGHT + rows)
        MenuList(self._cursor - len(tables)).draw(rest, self._actions(), focused=self._cursor >= len(tables))

    def press(self, key: str) -> None:
        menu = MenuList(self._cursor)
        if menu.press(key, self._tables() + self._actions()):
            self._cursor, self._moved = menu.index, True
        elif key in ("?", "f1"):
            self._pick_game(self._open_rules)
        elif key in ("escape", "c-c", "q"):
            self._set_out(None)

    def hints(self) -> list[Hint]:
        return [*PICKING, Hint("?", "rules", "?"), Hint("Esc", "quit", "escape")]

    def _pick_game(self, then: Callable[[Game], None], text: str = "") -> None:
        items = [MenuItem(game.title, partial(then, game), game.blurb) for game in GAMES.values()]
        ChoiceDialog(self._window, "Which game?", items, text).open()

    def _host(self, game: Game) -> None:
        self._go(partial(self._hall.host, TablePlan(game)))

    def _practise(self, game: Game) -> None:
        def start(company: str = "") -> None:
            self._go(partial(self._hall.solo, practice(game, company)))

        if not game.shared_laptop:
            start()
            return
        names = QuestionDialog(self._window, game.title, WHO_ELSE, Field(MAX_LINE), start)
        items = [
            MenuItem("Just me", start, "with a bot"),
            MenuItem("Several of us", names.open, "at this laptop"),
        ]
        ChoiceDialog(self._window, "Who is playing?", items).open()

    def _learn(self, game: Game) -> None:
        self._set_out(partial(self._errands.learn, game))

    def _watch(self, where: Listing | str) -> None:
        self._go(partial(self._hall.watch, where))

    def _open_watch(self) -> None:
        items = [MenuItem(t.table, partial(self._watch, t), describe_listing(t)) for t in self._nearby]
        by_address = MenuItem("By its address", partial(self._ask_address, self._watch))
        ChoiceDialog(self._window, "Watch which table?", [*items, by_address]).open()

    def _join(self, where: Listing | str) -> None:
        if isinstance(where, Listing) and where.tournament:
            self._set_out(partial(self._errands.tournament, where))
        else:
            self._go(partial(self._hall.join, where))

    def _open_rules(self, game: Game) -> None:
        TextDialog(self._window, "Rules", rules_of(game.name)).open()

    def _ask_address(self, then: Callable[[str], None]) -> None:
        text = "Type the address that the host's lobby shows, such as 192.168.1.5:4000."
        QuestionDialog(self._window, "The table's address", text, Field(MAX_LINE), then).open()

    def _open_resume(self) -> None:
        def resume(game: StoredGame) -> None:
            if game in self._tournaments:
                self._set_out(partial(self._errands.tournament, game))
            else:
                self._go(partial(self._hall.resume, game))

        self._open_stored("Resume a game", self._interrupted, resume)

    def _open_past_games(self) -> None:
        def replay(game: StoredGame) -> None:
            self._set_out(partial(self._errands.replay, game))

        self._open_stored("Past games", self._hall.past_games(), replay)

    def _describe(self, game: StoredGame) -> str:
        return "Tournament: " * (game in self._tournaments) + describe_stored(game)

    def _open_stored(
        self, title: str, games: Sequence[StoredGame], then: Callable[[StoredGame], None]
    ) -> None:
        items = [MenuItem(self._describe(game), partial(then, game), listed(game.seats)) for game in games]
        (
            ChoiceDialog(self._window, title, items)
            if items
            else TextDialog(self._window, title, ["None yet."])
        ).open()
