"""The cards, drawn large for the table and small for the hand."""

from random import Random
from typing import NamedTuple

from lanfox.games.forest.cards import (
    FOX,
    MONARCH,
    POWERS,
    SWAN,
    TREASURE,
    WITCH,
    WOODCUTTER,
    PlayingCard,
    Suit,
)
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import ROUND, Canvas

LARGE_WIDTH, LARGE_HEIGHT = 14, 7
SMALL, MEDIUM = (6, 5), (8, 7)  # in the hand
TREES_HEIGHT = 5
TRUMP = "★"


class Livery(NamedTuple):
    colour: str
    pip: str
    picture: tuple[str, ...]


LIVERIES = {
    Suit.BELLS: Livery(theme.RED, "▟▙", ("    .--.", "   /    \\", "  '--()--'")),
    Suit.KEYS: Livery(theme.GREEN, "○─┬┐", (" .-.", "( o )=====,", " '-'    |_|")),
    Suit.MOONS: Livery(theme.BLUE, "☾", ("    .-,  .", "   ( (", " .  `-'")),
}
_FIGURES = {
    SWAN: ("  <o)", "   ( \\__/|", " ~~\\_____/~"),
    FOX: ("  |\\__/|", "  \\ oo / ,/)", "   \\../ (_/"),
    WOODCUTTER: (" (]=|   /\\", "    |  /  \\", "    |  '||'"),
    TREASURE: ("  .------.", "  |--[]--|", "  '------'"),
    WITCH: ("     /\\", "  __/__\\__", "    (oo)"),
    MONARCH: ("  o  oo  o", "  |\\/  \\/|", "  |______|"),
}
_SHORT_NAMES = {WOODCUTTER: "Cutter", TREASURE: "Treas.", MONARCH: "Mon."}
_TREES = (
    ("   /\\", "  /  \\", "  /  \\", " /____\\", "   ||"),
    ("   /\\", "  /  \\", " /____\\", "   ||"),
    ("  .--.", " (    )", "(__  __)", "   ||"),
)


def draw_large(place: Canvas, card: PlayingCard, trump: Suit, border: str = ROUND) -> None:
    colour, _, picture = LIVERIES[card.suit]
    face = place.box(style=colour, border=border)
    face.put(1, 0, f"{card.rank} {card.suit.title()}", f"{colour} bold")
    face.right(0, f"{TRUMP} " * (card.suit == trump), theme.STRONG)
    face.art(0, 1, _FIGURES.get(card.rank, picture), colour)
    if power := POWERS.get(card.rank):
        face.centre(4, power.name, theme.STRONG)


def draw_small(
    place: Canvas, card: PlayingCard, trump: Suit, border: str = ROUND, faint: bool = False
) -> None:
    colour, pip, _ = LIVERIES[card.suit]
    style = theme.FAINT if faint else colour
    face = place.box(style=style, border=border)
    face.put(0, 0, str(card.rank), style if faint else f"{colour} bold")
    face.right(0, TRUMP * (card.suit == trump), style)
    face.centre(1, pip, style)
    face.centre(2, card.suit.title().removesuffix("s"), style)
    if power := POWERS.get(card.rank):
        face.centre(4, _SHORT_NAMES.get(card.rank, power.name), style if faint else theme.STRONG)


def draw_trees(canvas: Canvas) -> None:
    """The edge of the forest, with the fox looking out of it."""
    wood, x = Random(0), 0
    while x < canvas.width - 9:
        tree = wood.choice(_TREES)
        if abs(x + 5 - canvas.width // 2) < 6:
            canvas.art(x, TREES_HEIGHT - 3, _FIGURES[FOX], theme.RED)
            x += 13
        canvas.art(x, TREES_HEIGHT - len(tree), tree, theme.GREEN)
        x += wood.randrange(8, 11)


def draw_back(place: Canvas) -> None:
    back = place.box(style=theme.TEAL)
    back.art(0, 0, ["░" * back.width] * back.height, theme.TEAL)
