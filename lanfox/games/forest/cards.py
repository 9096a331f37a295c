"""The 33 cards, and what the odd ones do."""

from enum import StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    BELLS = "bells"
    KEYS = "keys"
    MOONS = "moons"


class PlayingCard(NamedTuple):
    """Cards sort by suit, then by rank."""

    suit: Suit
    rank: int

    @property
    def label(self) -> str:
        """Its name in prompts and events, such as "7 moons"."""
        return f"{self.rank} {self.suit}"


class Power(NamedTuple):
    name: str
    rule: str


SWAN, FOX, WOODCUTTER, TREASURE, WITCH, MONARCH = 1, 3, 5, 7, 9, 11

POWERS = {
    SWAN: Power("Swan", "If it loses, its player starts the next trick."),
    FOX: Power("Fox", "Its player may swap a card with the decree."),
    WOODCUTTER: Power("Woodcutter", "Its player draws a card, then puts one back."),
    TREASURE: Power("Treasure", "The winner of the trick gets 1 point for it."),
    WITCH: Power("Witch", "If it is the only 9 in the trick, it is a trump."),
    MONARCH: Power("Monarch", "If it starts, follow with the 1 or highest of its suit."),
}

SUITS = tuple(Suit)
PACK = tuple(PlayingCard(suit, rank) for suit in SUITS for rank in range(SWAN, MONARCH + 1))
CARDS = {card.label: card for card in PACK}
