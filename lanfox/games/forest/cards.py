"""The 33 cards, and what the odd ones do."""

from enum import StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    BELLS = "bells"
    KEYS = "keys"
    MOONS = "moons"


class Card(NamedTuple):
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
    SWAN: Power("Swan", "If it loses the trick, you lead the next one."),
    FOX: Power("Fox", "You may swap a card of your hand with the decree."),
    WOODCUTTER: Power("Woodcutter", "Draw a card, then bury any card under the deck."),
    TREASURE: Power("Treasure", "Whoever wins the trick scores 1 point for it."),
    WITCH: Power("Witch", "If it is the trick's only 9, it counts as a trump."),
    MONARCH: Power("Monarch", "If led, it calls for their 1 or highest of its suit."),
}

SUITS = tuple(Suit)
PACK = tuple(Card(suit, rank) for suit in SUITS for rank in range(SWAN, MONARCH + 1))
CARDS = {card.label: card for card in PACK}
