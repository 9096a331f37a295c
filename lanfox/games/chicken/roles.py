"""The role cards."""

from enum import StrEnum
from typing import Literal, TypeAlias

Team: TypeAlias = Literal["chickens", "foxes"]


class Role(StrEnum):
    CHICKEN = "chicken"
    FOX = "fox"
    SUIT = "suit"
    MOTHER = "mother"
    EGG = "egg"
    CUB = "cub"
    CHICK = "chick"
    HEN = "hen"
    PRIZE = "prize"
    ROOSTER = "rooster"

    @property
    def team(self) -> Team:
        return "foxes" if self in (Role.FOX, Role.MOTHER, Role.CUB) else "chickens"

    @property
    def in_pack(self) -> bool:
        return self.team == "foxes" or self is Role.SUIT

    @property
    def label(self) -> str:
        """The name on the card."""
        return _CARDS[self][0]

    @property
    def rule(self) -> str:
        """The text on the card."""
        return _CARDS[self][1]


SPECIAL_ROLES = tuple(role for role in Role if role not in (Role.CHICKEN, Role.FOX))

_CARDS = {
    Role.CHICKEN: ("Chicken", "Sleeps through the Night. By Day, finds the Foxes and votes them out."),
    Role.FOX: ("Fox", "Picks a victim with the pack each Night. By Day, passes for a Chicken."),
    Role.SUIT: (
        "Chicken in a Fox Suit",
        "Wakes and points with the pack, which may eat them. On their honour, never says outright "
        "who the Foxes are.",
    ),
    Role.MOTHER: (
        "Den Mother",
        "A Fox. Once a game she eats a second victim, not the pack's. A blocked try is still spent.",
    ),
    Role.EGG: ("Egg", "Can't be eaten. Can be voted out, or chased by the Rooster."),
    Role.CUB: ("Fox Cub", 'A Fox. Must say "fox" three times each Day, or is named as Night falls.'),
    Role.CHICK: (
        "Little Chick",
        "May glance at one seat each Night, to learn if it is in the pack. One glance in three is "
        "spotted, and she is eaten.",
    ),
    Role.HEN: (
        "Mother Hen",
        "Protects one player each Night, herself if she likes. If she picks a Fox, the pack eats nobody.",
    ),
    Role.PRIZE: ("Prize Chicken", "Once eaten, the Chickens have two more Days to chase out every Fox."),
    Role.ROOSTER: (
        "Rooster",
        "May chase another player out each Night. After chasing two Chickens he is out himself.",
    ),
}
