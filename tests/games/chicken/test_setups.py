"""The presets, and role sets and times as people type them."""

from collections import Counter

import pytest

from lanfox.errors import UsageError
from lanfox.games.chicken import CHICKEN
from lanfox.games.chicken.roles import SPECIAL_ROLES, Role
from lanfox.games.chicken.setups import PLAYERS, roles_for, roles_that_fit, spell
from tests.sealed.table import NAMES

FOX_CARDS = dict(zip(PLAYERS, [1] * 3 + [2] * 4 + [3] * 6 + [4] * 3, strict=True))
FARMYARD = {"hen": 5, "egg": 7, "rooster": 8, "chick": 9, "mother": 10, "suit": 12, "cub": 14}


def tidied(name, typed):
    return CHICKEN.tidy({name: typed})[name]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("all", "all"),
        ("hen, fox, 3 chickens", "3 Chickens, Fox, Mother Hen"),
        ("2 fox, suit, chick", "2 Foxes, Chicken in a Fox Suit, Little Chick"),
    ],
)
def test_a_set_is_shown_by_the_names_on_its_cards_and_can_be_typed_back(typed, shown):
    assert spell(tidied("roles", typed)) == shown
    assert tidied("roles", shown) == tidied("roles", typed)


def test_the_defaults():
    assert CHICKEN.tidy({}) == {"roles": "basic", "day": "180", "night": "45", "talk": "aloud"}


@pytest.mark.parametrize("size", PLAYERS)
def test_the_presets(size):
    specials = {"basic": [], "farmyard": [role for role, fewest in FARMYARD.items() if size >= fewest]}
    for preset, expected in (specials | ({"all": SPECIAL_ROLES} if size >= 8 else {})).items():
        roles = roles_for(preset, size)
        assert len(roles) == size
        assert sum(role.team == "foxes" for role in roles) == FOX_CARDS[size]
        assert sorted(role for role in roles if role in SPECIAL_ROLES) == sorted(expected)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("2 Foxes, mother hen; EGG", "2 fox, egg, hen"),
        ("fox fox hen", "2 fox, hen"),
        ("two foxes and a hen", "2 fox, hen"),
        ("Fox x2 + Hen x1", "2 fox, hen"),
        ("2× fox / the Rooster.", "2 fox, rooster"),
        ("fox: 2; hen: 1", "2 fox, hen"),
        ("fox 2, hen 1", "2 fox, hen"),
        ("Fox (2) | Egg", "2 fox, egg"),
        ("fox 3 chickens", "3 chicken, fox"),
        ("- fox\r\n- prize chicken\r\n", "fox, prize"),
        ("\ufeff“２\u00a0fox，hen”", "2 fox, hen"),
        ("['fox', 'chick']", "fox, chick"),
        ("den-mother, little_chick, MotherHen", "mother, chick, hen"),
        ("den mother hen", "mother, hen"),
        ("fox mother hen", "fox, hen"),
        ("fox cub", "cub"),
        ("fox, cub with fox suit", "fox, suit, cub"),
        ("Chicken in a Fox Suit & 2 foxes", "2 fox, suit"),
        ("fox, no hen", "fox"),
        (" Farmyard ", "farmyard"),
        ("farm", "farmyard"),
        ("'ALL'", "all"),
    ],
)
def test_a_set_is_understood_as_people_type_it(typed, tidy):
    assert tidied("roles", typed) == tidy == tidied("roles", tidy)


def test_a_set_is_filled_up_with_chickens():
    assert Counter(roles_for("chicken, 2 fox, hen", 7)) == {Role.CHICKEN: 4, Role.FOX: 2, Role.HEN: 1}


@pytest.mark.parametrize(
    ("typed", "size", "why"),
    [
        ("hen, egg", 7, "You need a Fox"),
        ("", 7, "You need a Fox"),
        ("0 foxes", 7, "You need a Fox"),
        ("fox, suit", 7, "Suit needs two Foxes"),
        ("fox, hen, hen", 7, "only one Mother Hen"),
        ("2 fox cubs", 7, "only one Fox Cub"),
        (
            "fox, cub, mother",
            6,
            "3 of these cards are Foxes. There must be more Chickens, so you need 7 players",
        ),
        ("fox, hen, egg, chick, prize, rooster", 5, "6 cards, and there are only 5 players"),
        ("10 foxes", 20, "more than 20 players"),
        ("fox, 999 chickens", 20, "more than 20 players"),
        ("all", 7, 'needs 8 players.*Try "farmyard"'),
        ("foxes, hen", 7, "Say how many Foxes"),
        ("farmyard + prize", 7, "add to a ready set"),
        ("fox, rooser, hen", 7, '"rooser" is not a ready set .* or a card .*rooster'),
        ("2.5 fox", 7, '"2.5 fox" is not'),
        ("hen, -2 fox", 7, '"-2 fox" is not'),
        ("2 fox x3", 7, '"x3" is not'),
        ("fox, \x1b[31mwolf", 7, '"31mwolf" is not'),
        ("basic", 4, "5 to 20 players, not 4"),
    ],
)
def test_a_set_that_cant_work_says_why(typed, size, why):
    with pytest.raises(UsageError, match=why):
        CHICKEN.prepare({"roles": typed}, NAMES[:size])


@pytest.mark.parametrize(
    ("setting", "size", "fitting"),
    [
        ("basic", 7, "fox"),
        ("all", 7, "fox, hen, egg"),
        ("4 chicken, 2 fox, hen", 6, "2 fox, hen"),
        ("3 fox, hen", 6, "fox"),
    ],
)
def test_a_new_deal_keeps_the_set_if_it_still_fits(setting, size, fitting):
    assert roles_that_fit(setting, size) == roles_for(fitting, size)


def test_a_time_is_kept_as_seconds():
    assert (tidied("day", "1h"), tidied("night", "off")) == ("3600", "0")


def test_the_printed_rules_explain_every_card():
    words = " ".join(CHICKEN.rules.split())
    assert all(f"{role.label}: {role.rule}" in words for role in Role)
