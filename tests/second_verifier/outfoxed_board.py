"""The suspects and the board of Outfoxed!: outfoxed.md, "Values"."""

from unicodedata import normalize

from tests.second_verifier.refusal import require

ITEMS = ["hat", "cap", "bow", "fez", "tie", "bib", "bell", "boa", "kite", "drum", "book", "lamp"]
OUTFITS = [
    "hat tie drum",
    "cap boa book",
    "bow boa kite",
    "fez bell kite",
    "hat boa kite",
    "cap bell kite",
    "bow bib lamp",
    "fez bib drum",
    "hat bib lamp",
    "cap bib drum",
    "bow bell book",
    "fez tie lamp",
    "hat bell book",
    "cap boa lamp",
    "bow tie drum",
    "fez tie book",
]
BITS = [[int(item in outfit.split()) for item in ITEMS] for outfit in OUTFITS]

Square = tuple[int, int]  # (row, column), so that squares sort in board order
Place = list[Square]


def square(name: str) -> Square:
    return int(name[1:]), ord(name[0]) - ord("A") + 1


def place(top_left: str) -> Place:
    row, column = square(top_left)
    return [(row + down, column + right) for down in (0, 1) for right in (0, 1)]


BOARD = [(row, column) for row in range(1, 19) for column in range(1, 19)]
STARTS = [square(name) for name in ("I9", "J9", "I10", "J10")]
CORNERS = ["M9", "F6", "H14", "K4", "C11", "N13", "G2", "P5", "B5", "L17", "C16", "O1"]
PLACES = [place(corner) for corner in CORNERS]


def distance(start: Square, squares: list[Square]) -> int:
    return min(abs(start[0] - row) + abs(start[1] - column) for row, column in squares)


def moves(pawn: Square, paws: int, unused: list[Place]) -> list[Square]:
    """The square that each option of a search stands for."""
    in_reach = [s for s in BOARD if distance(pawn, [s]) <= paws]

    def towards(goal: Place) -> Square:
        return min(in_reach, key=lambda s: (distance(s, goal), distance(s, [pawn]), s))

    return [towards(goal) for goal in sorted(unused, key=lambda p: distance(pawn, p))] + in_reach


def first_seat(first: str, names: list[str]) -> int | None:
    """The seat that the setting `first` names, or None for a lot."""
    if first == "by lot":
        return None
    if first in names:
        return names.index(first)
    wanted, *folded = (normalize("NFKC", name).casefold() for name in [first, *names])
    equal = [seat for seat, name in enumerate(folded) if name == wanted]
    begun = [seat for seat, name in enumerate(folded) if name.startswith(wanted)]
    require(len(equal or begun) == 1, "the setting first doesn't name one seat")
    return (equal or begun)[0]
