"""Rules that no frozen transcript reaches."""

from types import SimpleNamespace

import pytest

from tests.second_verifier.body import Body
from tests.second_verifier.chicken_cards import deck_for
from tests.second_verifier.chicken_night import Night
from tests.second_verifier.epilogue import open_picks
from tests.second_verifier.forest import answer_wins
from tests.second_verifier.group import Ciphertext, G, Hs, q
from tests.second_verifier.hashing import H, u16
from tests.second_verifier.outfoxed_board import first_seat
from tests.second_verifier.refusal import Refused
from tests.second_verifier.statements import Copies, cell_bytes, weights


@pytest.mark.parametrize(
    ("roles", "seats", "deck"),
    [
        ("farmyard", 14, [0] * 6 + [2, 3, 4, 5, 6, 7, 9, 16]),
        ("all", 7, [0, 0, 0, 0, 4, 7, 16]),
        ("4 chicken, fox, hen", 5, [0, 0, 0, 7, 16]),
        ("3 fox, hen", 6, [0, 0, 0, 0, 0, 16]),
    ],
)
def test_the_deck(roles, seats, deck):
    assert deck_for(roles, seats) == deck


@pytest.mark.parametrize(("named", "chosen"), [([1, 2, 2], 1), ([1, 2, 3], 0), ([1, 2, 2, 1], 0)])
def test_a_divided_pack_follows_the_first_ballot_with_most_allies(named, chosen):
    in_the_open = SimpleNamespace(is_zero=lambda values: [value == 0 for value in values])
    ballots = [[i, number] for i, number in enumerate(named)]
    assert Night(in_the_open, [], {}).count(ballots) == ballots[chosen]


def test_only_a_lone_witch_is_a_trump():
    assert answer_wins((0, 11), (1, 9), trump=2)
    assert answer_wins((0, 9), (2, 10), trump=2)
    assert not answer_wins((0, 9), (0, 11), trump=2)
    assert not answer_wins((0, 9), (1, 9), trump=2)


def test_first_names_one_seat():
    names = ["Al", "AL", "Alice", "Ben"]
    assert [first_seat(first, names) for first in ("AL", "ali", "BEN")] == [1, 2, 3]
    with pytest.raises(Refused):
        first_seat("al", names)


def test_a_disclosure_fixes_the_values_of_a_pick_but_not_its_option():
    """A seat that aimed at nobody, and filled no box, can also disclose a pack card's box."""
    K = Hs("key") * G
    aim_masks, box_masks = [Hs("aim", 0), Hs("aim", 1)], [Hs("box", 0), Hs("box", 1)]
    aim, output = ([Ciphertext(r * G, r * K) for r in masks] for masks in (aim_masks, box_masks))
    options = [aim, [0, 0]]
    cells = [cell_bytes(cell) for row in options for cell in row]
    t = weights(H("pick", b"", K, output, cells), 2)
    table = SimpleNamespace(topics={"box 1": {0: Copies(b"", K, options, output)}})

    for number, masks in enumerate([aim_masks, [0, 0]]):
        w = sum(t[i] * (masks[i] - box_masks[i]) for i in range(2)) % q
        assert open_picks(table, 0, Body(u16(number) + w.to_bytes(32, "big"))) == {"box 1": number}
