"""The three dice."""

from typing import Literal, TypeAlias

Goal: TypeAlias = Literal["search", "reveal"]
Side: TypeAlias = Literal["eye", "paw", "paws"]
Dice: TypeAlias = tuple[Side | None, ...]  # None until a die has been thrown

SIDES: tuple[Side, ...] = ("eye", "eye", "eye", "paw", "paw", "paws")
WANTED: dict[Goal, str] = {"search": "paws", "reveal": "eyes"}
THROWS = 3
UNTHROWN: Dice = (None, None, None)


def matches(side: Side | None, goal: Goal) -> bool:
    return side is not None and (side == "eye") == (goal == "reveal")


def loose(dice: Dice, goal: Goal) -> int:
    """How many dice aren't set aside yet."""
    return sum(not matches(side, goal) for side in dice)


def outcomes(dice: Dice, goal: Goal) -> int:
    """In how many ways the next throw can fall."""
    ways: int = len(SIDES) ** loose(dice, goal)
    return ways


def thrown(dice: Dice, goal: Goal, outcome: int) -> Dice:
    """The loose dice take the digits of `outcome` in base 6, the lowest first."""
    landed = []
    for side in dice:
        if not matches(side, goal):
            outcome, digit = divmod(outcome, len(SIDES))
            side = SIDES[digit]
        landed.append(side)
    return tuple(landed)


def paws(dice: Dice) -> int:
    return dice.count("paw") + 2 * dice.count("paws")
