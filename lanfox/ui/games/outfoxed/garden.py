"""The drawn board: clue spaces, the fox on its trail, pawns, and the squares in reach."""

from collections.abc import Mapping, Sequence
from functools import partial

from lanfox import cells
from lanfox.events import Seat
from lanfox.games.outfoxed.board import PLACES, SIZE, SQUARES, START, TRAIL, Place, Square, place_at
from lanfox.games.outfoxed.case import Case
from lanfox.ui.games.outfoxed.art import NOT_WORN, PICTURES, WORN
from lanfox.ui.games.outfoxed.choices import Choices
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas

LEGEND_HEIGHT = 2

PAWNS = (
    "bg:ansimagenta ansiwhite bold",
    "bg:ansibrightyellow ansiblack bold",
    "bg:ansibrightblue ansiblack bold",
    "bg:ansibrightblack ansiwhite bold",
)
# Reversed, so that these stand out with no colours too.
_UNSEARCHED = "ansiblue bg:ansiwhite reverse"
_FOX_FUR = "ansired bg:ansiwhite reverse"
_IN_REACH = "bg:ansicyan ansiblack"

# Each picture at scale 1 and at scale 2.
_FOX = (["^^"], ["/\\/\\", "\\oo/"])
_FOXHOLE = (["()"], ["╭──╮", "│██│"])
_CURSOR = (["[]"], ["┏━━┓", "┗━━┛"])


def garden_size(scale: int) -> tuple[int, int]:
    return SIZE * 2 * scale, SIZE * scale + LEGEND_HEIGHT


def badges(seats: Sequence[Seat]) -> dict[Seat, str]:
    """Initials, or numbers if those wouldn't tell the pawns apart in one cell."""
    initials = [seat[0].upper() for seat in seats]
    if len(set(initials)) < len(seats) or not all(
        each.isalnum() and cells.width(each) == 1 for each in initials
    ):
        initials = [str(number) for number in range(1, len(seats) + 1)]
    return dict(zip(seats, initials, strict=True))


class Garden:
    def __init__(self, canvas: Canvas, scale: int, case: Case, seats: Sequence[Seat]) -> None:
        self._canvas, self._scale, self._case = canvas, scale, case
        self._fox = TRAIL[-1 - case.steps_left]
        self._badges = badges(seats)
        self._styles: Mapping[Seat, str] = dict(zip(seats, PAWNS, strict=False))

    def draw(self, choices: Choices) -> None:
        reach = choices.squares
        for square in SQUARES:
            self._draw_ground(square, square in reach)
        for place in PLACES:
            self._draw_place(place, reach)
            if reach and place in self._case.unsearched:
                self._at(PLACES[place][0], 2).on_click(partial(choices.pick, place))
        self._draw_picture(TRAIL[-1], _FOXHOLE, theme.BAD)
        self._draw_pawns()
        for square in reach:
            self._at(square).on_click(partial(choices.pick, square.name))
        if choices.destination:
            self._draw_picture(choices.destination, _CURSOR, theme.CURSOR)
        self._draw_fox(shares=self._fox in (choices.destination, *self._case.pawns.values()))
        self._draw_legend(self._canvas.part(0, SIZE * self._scale))

    def _at(self, square: Square, across: int = 1) -> Canvas:
        width, height = 2 * self._scale, self._scale
        return self._canvas.part(square.column * width, square.row * height, across * width, across * height)

    def _draw_picture(self, square: Square, pictures: Sequence[Sequence[str]], style: str) -> None:
        self._at(square).art(0, 0, pictures[self._scale - 1], style)

    def _draw_ground(self, square: Square, in_reach: bool) -> None:
        spot = self._at(square)
        if in_reach:
            spot.fill(_IN_REACH).put(self._scale - 1, 0, "○")
        elif square in TRAIL or square in START:
            ahead = square in TRAIL[-1 - self._case.steps_left :]
            paving = "░" if square in TRAIL else "▒"
            spot.art(0, 0, [paving * spot.width] * spot.height, theme.GOLD if ahead else theme.FAINT)
        else:
            spot.put(self._scale - 1, 0, "·", theme.GREEN)

    def _draw_place(self, place: Place, reach: Sequence[Square]) -> None:
        item = self._case.markers.get(place)
        worn = self._case.clues.get(item or "")
        if worn is None:
            style, mark = _UNSEARCHED, "○??○" if place in map(place_at, reach) else "??"
        else:
            style, mark = (WORN, "✓yes") if worn else (NOT_WORN, "✗no")
        space = self._at(PLACES[place][0], 2).fill(style)
        lines = [PICTURES[item] if item else place, mark]
        if pawns := set(PLACES[place]) & set(self._case.pawns.values()):
            lines[1] = f"{mark[0]}  {mark[0]}"  # one of the two stays in sight
            if min(pawns).row == PLACES[place][0].row:
                lines.reverse()
        for y, line in enumerate(lines, self._scale - 1):
            space.centre(y, line)

    def _draw_pawns(self) -> None:
        """Pawns on one square share it. The one whose turn it is comes first, and the fox takes the end."""
        pawns = self._case.pawns
        for square in set(pawns.values()):
            here = sorted((seat for seat in pawns if pawns[seat] == square), key=self._case.seat.__ne__)
            spot = self._at(square).fill(self._styles[here[0]])
            if len(here) == 1 and square != self._fox:
                badge = self._badges[here[0]]
                self._draw_picture(square, ([f"●{badge}"], [" ()", f"/{badge}_\\"]), self._styles[here[0]])
            else:
                for x, seat in enumerate(here):
                    spot.put(x, 0, self._badges[seat], self._styles[seat])

    def _draw_fox(self, shares: bool) -> None:
        """Nothing may hide it, so under a pawn or the cursor it keeps half of the square."""
        half = self._at(self._fox).part(*((1, 0) if self._scale == 1 else (0, 1)))
        if shares:
            half.put(0, 0, _FOX[self._scale - 1][-1], _FOX_FUR)
        else:
            self._draw_picture(self._fox, _FOX, _FOX_FUR)

    def _draw_legend(self, canvas: Canvas) -> None:
        width = canvas.width // 2
        for index, seat in enumerate(self._case.pawns):
            entry = canvas.part(index % 2 * width, index // 2, width, 1)
            playing = seat == self._case.seat
            entry.put(0, 0, "▸" if playing else " ", theme.STRONG)
            entry.put(1, 0, f"●{self._badges[seat]}", self._styles[seat])
            entry.put(4, 0, cells.fit_name(seat, width - 5), theme.STRONG if playing else theme.PLAIN)
