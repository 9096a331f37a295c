"""Entry: who has entered, the terms that they will sign, and the host's controls."""

from functools import partial

from lanfox.table.actions import Start, TurnAway
from lanfox.tournament.events import TournamentLobby
from lanfox.tournament.scoring.results import is_duel
from lanfox.ui.kit import cells, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import Hint, MenuItem, MenuList
from lanfox.ui.screen.dialogs import PICKING, ChoiceDialog, TextDialog
from lanfox.ui.screen.door import MARK, SOMEONE_WAITS, draw_legend, let_in_item
from lanfox.ui.screen.frame import ScreenState
from lanfox.ui.tournament import words
from lanfox.ui.tournament.evening import TournamentState
from lanfox.ui.tournament.pages import EveningPage

SIDE_WIDTH = 30
NAME_WIDTH = 15
LOG_ROWS = 5


class EntryPage(EveningPage):
    def __init__(self, place: ScreenState, evening: TournamentState, lobby: TournamentLobby) -> None:
        super().__init__(place, evening)
        self.lobby = lobby
        self._menu = MenuList()

    def corner(self) -> tuple[str, str]:
        return "Entry", theme.PLAIN

    def status(self) -> tuple[str, str]:
        return (SOMEONE_WAITS, theme.KEY) if self.evening.admissions else super().status()

    def draw_area(self, area: Canvas) -> Canvas | None:
        lobby, items = self.lobby, self._items()
        top = area.part(0, 0, height=area.height - LOG_ROWS)
        if lobby.addresses:
            x = top.put(1, 0, "Enter from the home screen, or: ")
            top.put(x, 0, f"lanfox tournament join {lobby.addresses[0]}", theme.KEY)
        self._draw_entries(top.part(0, 1, top.width - SIDE_WIDTH))
        side = top.part(top.width - SIDE_WIDTH, 1).box("Tournament", theme.FAINT)
        self._menu.draw(side, items)
        terms, y = side.part(0, len(items) + 1).inset(2), 0
        clock = [f"{words.duration(lobby.timing.clock)} each"] * (is_duel(lobby.plan.game))
        for text in [words.describe_plan(lobby.plan), *clock, *words.describe_settings(lobby)]:
            y = terms.paragraph(y, text, indent="  ")
        return area.part(0, top.height)

    def _draw_entries(self, frame: Canvas) -> None:
        """A line each with their key's words, or columns of names when they are too many."""
        entries = self.lobby.entries
        margin = frame.box(f"Entrants: {len(entries)}", theme.FAINT)
        box = margin.inset()
        box.on_click(self._open_entries)
        columns = min(-(-len(entries) // box.height), box.width // (NAME_WIDTH - 1))
        room, width = columns * box.height, box.width // columns
        shown = entries if len(entries) <= room else entries[: room - 1]
        if marks := words.address_marks(entries) if columns > 1 else {}:
            draw_legend(frame)
        for index, entry in enumerate(shown):
            x, y = index // box.height * width, index % box.height
            margin.put(x, y, MARK * (entry.name in marks), theme.BAD)
            line = box.part(x, y, width - 1, 1)
            name = cells.fit_name(entry.name, min(NAME_WIDTH, line.width))
            line.put(0, 0, name, theme.KEY if entry.you else theme.STRONG)
            notes = words.marks_of(entry) + [entry.words] * (columns == 1)
            if (rest := line.part(NAME_WIDTH + 1, 0)).width > 3:
                rest.put(0, 0, cells.fit(" · ".join(notes), rest.width), theme.FAINT)
        if len(shown) < len(entries):
            box.put(
                (columns - 1) * width, box.height - 1, f"and {len(entries) - len(shown)} more", theme.FAINT
            )

    def press_area(self, key: str) -> None:
        self._menu.press(key, self._items())

    def area_hints(self) -> list[Hint]:
        return [*PICKING, Hint("Type", "to chat")]

    def _items(self) -> list[MenuItem]:
        items = [
            MenuItem("Terms and rules", partial(self.press, "f1")),
            MenuItem("Entrants and addresses", self._open_entries),
        ]
        if not self.lobby.hosting:
            return items
        start = MenuItem("Start the tournament", partial(self.sitting.act, Start()))
        return [
            start,
            *items,
            *[MenuItem("Turn someone away", self._open_turn_away)] * bool(self.lobby.entries[1:]),
            *(let_in_item(self.window, each, self.sitting.act) for each in self.evening.admissions.values()),
        ]

    def _open_entries(self) -> None:
        TextDialog(self.window, "Entrants and addresses", words.describe_entries(self.lobby)).open()

    def _open_turn_away(self) -> None:
        guests = self.lobby.entries[1:]
        items = [
            MenuItem(entry.name, partial(self.sitting.act, TurnAway(entry.name)), entry.words)
            for entry in guests
        ]
        ChoiceDialog(self.window, "Turn away", items).open()

    def _confirm_leaving(self) -> None:
        leave = partial(self.place.close, for_good=True)
        if warning := self.evening.warning():
            ChoiceDialog(
                self.window,
                "Leave?",
                [MenuItem("Stay", self.window.redraw), MenuItem("Leave", leave)],
                warning,
                leave,
            ).open()
        else:
            leave()
