"""The board: its squares, the twelve clue spaces and the fox's trail."""

from collections.abc import Mapping
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple, Self, TypeAlias

Place: TypeAlias = str  # the name of a clue space

SIZE = 18


class Square(NamedTuple):
    row: int
    column: int

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(int(name[1:]) - 1, ascii_uppercase.index(name[0]))

    @property
    def name(self) -> str:
        """From "A1" at the top left to "R18" at the bottom right."""
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    def steps_to(self, other: "Square") -> int:
        return abs(self.row - other.row) + abs(self.column - other.column)


def _block(top_left: str) -> tuple[Square, ...]:
    row, column = Square.named(top_left)
    return tuple(Square(row + down, column + across) for down in (0, 1) for across in (0, 1))


def _path(first: str, *corners: str) -> tuple[Square, ...]:
    path = [Square.named(first)]
    for corner in map(Square.named, corners):
        while path[-1] != corner:
            path.append(min(within(path[-1], 1), key=corner.steps_to))
    return tuple(path)


@cache
def within(start: Square, steps: int) -> tuple[Square, ...]:
    """Where a pawn can walk, row by row. Nothing on the board is in its way."""
    return tuple(square for square in SQUARES if start.steps_to(square) <= steps)


SQUARES = tuple(Square(row, column) for row in range(SIZE) for column in range(SIZE))
START = _block("I9")
PLACES: Mapping[Place, tuple[Square, ...]] = {
    "well": _block("M9"),
    "pond": _block("F6"),
    "barn": _block("H14"),
    "hive": _block("K4"),
    "shed": _block("C11"),
    "mill": _block("N13"),
    "oak": _block("G2"),
    "gate": _block("P5"),
    "dock": _block("B5"),
    "tent": _block("L17"),
    "cave": _block("C16"),
    "farm": _block("O1"),
}
TRAIL = _path("A1", "E1", "E4", "I4", "I7", "P7", "P12", "R12", "R15", "Q15", "Q18", "R18")
TRAIL_STEPS = len(TRAIL) - 1


@cache
def place_at(square: Square) -> Place | None:
    return next((place for place, squares in PLACES.items() if square in squares), None)


@cache
def distance(square: Square, place: Place) -> int:
    return min(map(square.steps_to, PLACES[place]))


@cache
def towards(start: Square, steps: int, place: Place) -> Square:
    """The square in reach that is nearest to a place, and of those the shortest walk."""
    return min(within(start, steps), key=lambda square: (distance(square, place), start.steps_to(square)))
