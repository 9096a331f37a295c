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
    def has_hunches(self) -> bool:
        """Whether its pick at Night has no other use."""
        return self in (Role.CHICKEN, Role.EGG, Role.PRIZE)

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
    Role.CHICKEN: ("Chicken", "Has no special power. Talks and votes to find the Foxes."),
    Role.FOX: ("Fox", "Each Night, the Foxes pick one player to eat. By Day, they pretend to be Chickens."),
    Role.SUIT: (
        "Chicken in a Fox Suit",
        "Picks with the Foxes at Night, and they may eat it. Must never say who the Foxes are.",
    ),
    Role.MOTHER: ("Den Mother", "A Fox. Once in the game, she may try to eat a second player."),
    Role.EGG: ("Egg", "Can't be eaten. Can still be voted out or chased away."),
    Role.CUB: ("Fox Cub", 'A Fox. Must say "fox" three times each Day, or everyone is told who the Cub is.'),
    Role.CHICK: (
        "Little Chick",
        "At Night, may peek to see if one player is a Fox. One time in three, she is seen and eaten.",
    ),
    Role.HEN: (
        "Mother Hen",
        "Each Night, keeps one player safe from the Foxes. If she picks a Fox, the Foxes eat nobody.",
    ),
    Role.PRIZE: ("Prize Chicken", "If she is eaten, the Chickens have only two more Days to win."),
    Role.ROOSTER: (
        "Rooster",
        "At Night, may chase one player away. If he chases away two Chickens, he is out too.",
    ),
}
