"""The cards of Fox & Chicken, and which are dealt: chicken.md, "Cards"."""

import re
from collections import Counter

from tests.second_verifier.refusal import require

CHICKEN, SUIT, MOTHER, EGG, CUB, CHICK, HEN, PRIZE, ROOSTER, FOX = 0, 2, 3, 4, 5, 6, 7, 8, 9, 16
SPECIAL = {
    "suit": SUIT,
    "mother": MOTHER,
    "egg": EGG,
    "cub": CUB,
    "chick": CHICK,
    "hen": HEN,
    "prize": PRIZE,
    "rooster": ROOSTER,
}
ROLES = {"chicken": CHICKEN, "fox": FOX} | SPECIAL
FARMYARD_FROM = {HEN: 5, EGG: 7, ROOSTER: 8, CHICK: 9, MOTHER: 10, SUIT: 12, CUB: 14}


def on_fox_team(value: int) -> bool:
    return value >= FOX or value in (MOTHER, CUB)


def team(value: int) -> str:
    """As a verdict names it."""
    return "foxes" if on_fox_team(value) else "chickens"


def in_pack(value: int) -> bool:
    return on_fox_team(value) or value == SUIT


def named_cards(roles: str, seats: int) -> list[int]:
    """What a preset or a list names, with FOX for every plain Fox."""
    presets = {
        "basic": [],
        "farmyard": [value for value, least in FARMYARD_FROM.items() if seats >= least],
        "all": list(SPECIAL.values()),
    }
    if roles in presets:
        foxes = 1 + sum(seats >= least for least in (8, 12, 18))
        return presets[roles] + [FOX] * (foxes - sum(map(on_fox_team, presets[roles])))
    cards = []
    for item in roles.split(", "):
        match = re.fullmatch(r"(?:([2-9]|1[0-9]) )?([a-z]+)", item)
        require(match and match[2] in ROLES, "the setting roles is missing or unknown")
        require(ROLES[match[2]] not in cards, "the setting roles gives a role twice")
        cards += [ROLES[match[2]]] * int(match[1] or 1)
    return cards


def is_possible(cards: list[int], seats: int) -> bool:
    foxes = sum(map(on_fox_team, cards))
    return (
        len(cards) <= seats
        and all(cards.count(value) <= 1 for value in SPECIAL.values())
        and foxes >= (2 if SUIT in cards else 1)
        and 2 * foxes < seats
    )


def deck_for(roles: str, seats: int) -> list[int]:
    """The values to deal, in ascending order, to the seats that departures have left."""
    cards = [value for value in named_cards(roles, seats) if value != CHICKEN]
    if not is_possible(cards, seats):
        cards = named_cards("farmyard" if roles == "all" else "basic", seats)
    foxes = [FOX + i for i in range(cards.count(FOX))]
    specials = [value for value in cards if value != FOX]
    return sorted([CHICKEN] * (seats - len(cards)) + specials + foxes)


def without(deck: list[int], cards: list[int]) -> list[int]:
    return sorted((Counter(deck) - Counter(cards)).elements())
