"""Help with remembering a game: all that has happened on one page, and private marks on the players."""

from collections.abc import Sequence
from functools import partial

from lanfox.app.menus import Document, Menu, Option
from lanfox.app.narrator import Narrator
from lanfox.app.table_state import TableState
from lanfox.events import Seat
from lanfox.text import listed

HISTORY = "What has happened"


def history_page(state: TableState, narrator: Narrator) -> Document:
    marked = {mark: [seat for seat in state.marks if state.marks[seat] == mark] for mark in narrator.marks}
    marks = [f'You marked {listed(seats)} as "{mark}".' for mark, seats in marked.items() if seats]
    return Document(
        HISTORY, [*(list(narrator.history() or ()) or ["Nothing yet."]), *[""] * bool(marks), *marks]
    )


def set_mark(state: TableState, seat: Seat, mark: str | None) -> None:
    if mark:
        state.marks[seat] = mark
    else:
        state.marks.pop(seat, None)


def cycle_mark(state: TableState, seat: Seat, marks: Sequence[str]) -> None:
    ring = [None, *marks]
    set_mark(state, seat, ring[(ring.index(state.marks.get(seat)) + 1) % len(ring)])


def marks_menu(state: TableState, narrator: Narrator) -> Menu:
    def which_mark(seat: Seat) -> Menu:
        marks = [
            Option(mark or "no mark", partial(set_mark, state, seat, mark))
            for mark in (*narrator.marks, None)
        ]
        return Menu(f"I think {seat} is a…", marks)

    others = [seat for seat in narrator.started.seats if seat not in narrator.started.you]
    options = [Option(seat, partial(which_mark, seat), state.marks.get(seat, "")) for seat in others]
    return Menu("Mark a player", options, "Marks help you remember. Only your own screen shows them.")
