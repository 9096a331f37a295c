"""The cards, drawn large for the table and small for the hand."""

from typing import NamedTuple

from lanfox.games.forest.cards import FOX, MONARCH, POWERS, SWAN, TREASURE, WITCH, WOODCUTTER, Card, Suit
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import ROUND, Canvas

LARGE_WIDTH, LARGE_HEIGHT = 14, 7
SMALL_WIDTH, SMALL_HEIGHT = 6, 5
TRUMP = "★"


class Livery(NamedTuple):
    colour: str
    pip: str
    picture: tuple[str, ...]


LIVERIES = {
    Suit.BELLS: Livery(theme.RED, "▟▙", ("    .--.", "   /    \\", "  '--()--'")),
    Suit.KEYS: Livery(theme.GREEN, "○─┬┐", (" .-.", "( o )=====,", " '-'    |_|")),
    Suit.MOONS: Livery(theme.BLUE, "☾", ("    .-,  *", "   ( (", " *  `-'")),
}
_FIGURES = {
    SWAN: ("  <o)", "   ( \\__/|", " ~~\\_____/~"),
    FOX: ("  |\\__/|", "  \\ oo / ,/)", "   \\../ (_/"),
    WOODCUTTER: (" (]=|   /\\", "    |  /  \\", "    |  '||'"),
    TREASURE: ("  .------.", "  |--[]--|", "  '------'"),
    WITCH: ("     /\\", "  __/__\\__", "    (oo)"),
    MONARCH: ("  o  oo  o", "  |\\/  \\/|", "  |______|"),
}


def draw_large(place: Canvas, card: Card, trump: Suit, border: str = ROUND) -> None:
    colour, _, picture = LIVERIES[card.suit]
    face = place.box(style=colour, border=border)
    face.put(1, 0, f"{card.rank} {card.suit.title()}", f"{colour} bold")
    face.right(0, f"{TRUMP} " * (card.suit == trump), theme.STRONG)
    face.art(0, 1, _FIGURES.get(card.rank, picture), colour)
    if power := POWERS.get(card.rank):
        face.centre(4, power.name, theme.STRONG)


def draw_small(place: Canvas, card: Card, trump: Suit, border: str = ROUND, faint: bool = False) -> None:
    colour, pip, _ = LIVERIES[card.suit]
    style = theme.FAINT if faint else colour
    face = place.box(style=style, border=border)
    face.put(0, 0, str(card.rank), style if faint else f"{colour} bold")
    face.right(0, TRUMP * (card.suit == trump), style)
    face.centre(1, pip, style)
    face.centre(2, card.suit.title().removesuffix("s"), style)


def draw_back(place: Canvas) -> None:
    back = place.box(style=theme.TEAL)
    back.art(0, 0, ["░" * back.width] * back.height, theme.TEAL)
