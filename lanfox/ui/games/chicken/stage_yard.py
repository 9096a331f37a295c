"""The farmyard with names, pointing and counts in large type, where there is room for them."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from lanfox import cells
from lanfox.events import Seat
from lanfox.games.chicken.roles import Role
from lanfox.ui.games.chicken.art import FIGURES, PORTRAITS, draw_picture
from lanfox.ui.games.chicken.yard import Yard
from lanfox.ui.kit import large, theme
from lanfox.ui.kit.canvas import Canvas


class Perch(NamedTuple):
    """How one seat is drawn: a bird, its name, and a note."""

    pictures: Mapping[Role, list[str]]
    scale: int  # of the name
    note_rows: int
    least_width: int

    @property
    def height(self) -> int:
        return len(self.pictures[Role.CHICKEN]) + large.LINE * self.scale + self.note_rows


_PERCHES = (
    Perch(PORTRAITS, 2, large.LINE + 1, 40),
    Perch(PORTRAITS, 1, large.LINE, 32),
    Perch(PORTRAITS, 2, 1, 34),
    Perch(PORTRAITS, 1, 1, 26),
    Perch(FIGURES, 1, 1, 22),
)
_LONG_NAME = 36  # columns; one that needs more is set in ordinary type, rather than shrink everyone's


class Flock(Yard):
    def draw(self, canvas: Canvas) -> None:
        seats = self.farm.seats
        widest = max((width for width in map(large.width, seats) if width <= _LONG_NAME), default=0)
        for perch in _PERCHES:
            columns = canvas.width // max(widest * perch.scale + 2, perch.least_width)
            rows = -(-len(seats) // max(1, columns))
            if rows * perch.height <= canvas.height and large.scale_for(canvas, "A", perch.scale):
                self._draw_rows(canvas, rows, perch)
                return
        super().draw(canvas)

    def _draw_rows(self, canvas: Canvas, rows: int, perch: Perch) -> None:
        seats, tally = self.farm.seats, Counter(self.pointers.values())
        columns = -(-len(seats) // rows)
        width, step = canvas.width // columns, canvas.height // rows
        for row in range(rows):
            neighbours = seats[row * columns : (row + 1) * columns]
            line = canvas.part(0, row * step, height=step).middle(width * len(neighbours), perch.height)
            for column, seat in enumerate(neighbours):
                self._draw_perch(line.part(column * width, 0, width).inset(), perch, seat, tally[seat])

    def _draw_perch(self, tile: Canvas, perch: Perch, seat: Seat, votes: int) -> None:
        farm = self.farm
        role, out, fresh = farm.cards.get(seat, Role.CHICKEN), seat in farm.out, seat in farm.just_out
        picture, faded = perch.pictures[role], out and not fresh and not farm.over
        enough = votes >= farm.votes_needed > 0
        count = f"{votes}{'!' * enough}" if votes else ""
        across = len(picture[0])
        top = tile.middle(across + (large.width(count) + 1 if count else 0), tile.height)
        eye = "x" if out else "-" if farm.phase == "night" else "o"
        draw_picture(top.part(0, 0, across), picture, role, eye, faded)
        large.write(top.part(across + 1, 0, height=len(picture)), count, theme.BAD if enough else theme.KEY)
        top.put(0, 0, "✗" * out + "✓" * (seat in self.ready), theme.BAD if out else theme.GOOD)
        sign = tile.part(0, len(picture), height=large.LINE * perch.scale)
        large.write(sign, seat, theme.FAINT if faded else theme.BAD if fresh else theme.PLAIN)
        note, style = self._note(seat)
        under = tile.part(0, tile.height - perch.note_rows)
        large.write(under, cells.fit_name(note, tile.width), f"{style} bold")
