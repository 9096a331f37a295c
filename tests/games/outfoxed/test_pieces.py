from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from lanfox.games.outfoxed import board, dice
from lanfox.games.outfoxed.board import PLACES, SQUARES, START, TRAIL, Square
from lanfox.games.outfoxed.cast import ITEMS, OUTFITS, WARDROBE, WEARERS, alibi
from lanfox.table.room.table_lobby import BOT_NAMES


def test_sixteen_suspects_each_wear_one_item_from_each_shelf():
    assert (len(OUTFITS), len(set(ITEMS))) == (16, 12)
    for outfit in OUTFITS.values():
        assert all(item in shelf for item, shelf in zip(outfit, WARDROBE, strict=True))


def test_each_item_is_worn_by_four_and_no_two_by_the_same_four():
    wearers = {frozenset(who for who in OUTFITS if item in OUTFITS[who]) for item in ITEMS}
    assert [len(four) for four in wearers] == [WEARERS] * 12 == [4] * 12


def test_no_two_suspects_are_alike_but_each_has_one_look_alike():
    shared = {pair: len(set(OUTFITS[pair[0]]) & set(OUTFITS[pair[1]])) for pair in combinations(OUTFITS, 2)}
    assert max(shared.values()) == 2
    assert sorted(who for pair in shared if shared[pair] == 2 for who in pair) == sorted(OUTFITS)


def test_a_clue_clears_those_who_lack_what_is_worn_or_have_what_is_not():
    outfit = ("hat", "tie", "drum")
    assert alibi(outfit, {"hat": True, "boa": False}) is None
    assert alibi(outfit, {"hat": True, "boa": True}) == "boa"
    assert alibi(outfit, {"tie": False}) == "tie"


def test_the_board_is_18_by_18_with_the_start_in_the_middle():
    assert (SQUARES[0].name, SQUARES[-1].name, len(SQUARES)) == ("A1", "R18", 18 * 18)
    assert [square.name for square in START] == ["I9", "J9", "I10", "J10"]
    assert all(Square.named(square.name) == square for square in SQUARES)


def test_the_clue_spaces_lie_at_the_printed_distances():
    distances = [min(board.distance(square, place) for square in START) for place in PLACES]
    assert distances == [3, 4, 4, 5, 6, 7, 7, 9, 9, 9, 11, 12]


def test_the_trail_is_36_single_steps_and_nothing_overlaps():
    assert [here.steps_to(there) for here, there in pairwise(TRAIL)] == [1] * 36
    taken = [*START, *TRAIL, *(square for space in PLACES.values() for square in space)]
    assert len(set(taken) & set(SQUARES)) == len(taken) == 4 + 37 + 12 * 4


def test_a_pawn_never_walks_diagonally_or_off_the_board():
    assert [square.name for square in board.within(Square.named("A1"), 1)] == ["A1", "B1", "A2"]


@pytest.mark.parametrize("place", PLACES)
def test_walking_towards_a_place_wastes_no_step_and_stops_on_arrival(place):
    for start in SQUARES[::17]:
        there = board.towards(start, 4, place)
        assert start.steps_to(there) == min(4, board.distance(start, place))
        assert board.distance(there, place) == board.distance(start, place) - start.steps_to(there)


def test_a_die_has_three_eyes_two_single_paws_and_a_double():
    first = Counter(dice.thrown(dice.UNTHROWN, "search", outcome)[0] for outcome in range(216))
    assert first == {"eye": 108, "paw": 72, "paws": 36}
    assert dice.paws(("paw", "paws", "paws")) == 5


def test_dice_that_match_are_set_aside():
    assert dice.thrown(("eye", "paws", "eye"), "search", 3) == ("paw", "paws", "eye")
    assert dice.thrown(("eye", "paws", "eye"), "reveal", 3) == ("eye", "paw", "eye")


@pytest.mark.parametrize("goal", ["search", "reveal"])
def test_a_turn_succeeds_343_times_in_512(goal):
    odds = {dice.UNTHROWN: Fraction(1)}
    for _ in range(dice.THROWS):
        before, odds = odds, Counter()
        for landed, share in before.items():
            ways = dice.outcomes(landed, goal)
            for outcome in range(ways):
                odds[dice.thrown(landed, goal, outcome)] += share / ways
    assert sum(share for landed, share in odds.items() if not dice.loose(landed, goal)) == Fraction(343, 512)


def test_no_bot_has_the_name_of_a_suspect():
    assert not set(BOT_NAMES) & set(OUTFITS)
