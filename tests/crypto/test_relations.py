import pytest

from lanfox.crypto import relations
from lanfox.crypto.elgamal import Ciphertext, logarithm
from lanfox.crypto.group import IDENTITY, ORDER, G, generator
from lanfox.crypto.relations import CardKey, Copy, J, Reading, are_shares, blind, blinds, encrypts, owns
from lanfox.crypto.sigma import FalseProof
from tests.crypto.kit import (
    CONTEXT,
    KEY,
    OTHER_KEY,
    SECRET,
    SPOILER,
    accepts,
    encrypted,
    entropy,
    provable,
    prove,
)

BASES = [encrypted(0).a, encrypted(1).a, IDENTITY, encrypted(2).a]
SHARES = [base.times(SECRET) for base in BASES]
OPTIONS = [[encrypted(1), 4, encrypted(2)], [encrypted(3), -1, 5]]
OWN = CardKey.of(SECRET)
MASKS = [11, 12, 13]


def test_a_key_needs_its_secret():
    assert provable(owns(OWN, SECRET))
    assert not provable(owns(CardKey(KEY - OTHER_KEY, OWN.twin), SECRET)), "a key that cancels another seat's"
    with pytest.raises(FalseProof):
        owns(CardKey.of(0), 0)


def test_a_twin_must_have_the_keys_secret():
    """With G hidden in its twin, a seat would open every card as one more than it is."""
    false = CardKey(KEY, OWN.twin + G)
    assert provable(Reading(false, encrypted(5), 6, SECRET).equals(6))
    assert not provable(owns(false, SECRET))


def test_a_card_opens_only_as_its_value():
    card = encrypted(5)
    assert [value for value in range(8) if provable(Reading(OWN, card, value, SECRET).equals(value))] == [5]


def test_a_card_differs_from_every_value_but_its_own():
    def differs(believed, value):
        return provable(Reading(OWN, encrypted(5), believed, SECRET).differs(value))

    assert [value for value in range(8) if not differs(5, value)] == [5]
    assert not any(differs(believed, 5) for believed in range(8))


def test_knowing_a_cards_randomness_does_not_open_it_as_another_value():
    """For a = 9G, the "secret" x + 1/9 decrypts 5 as 4."""
    card = Ciphertext.plain(5).reencrypted(KEY, 9)
    false_secret = SECRET + pow(9, -1, ORDER)
    assert card.decrypted(false_secret) == G.times(4)
    assert not provable(Reading(OWN, card, 4, false_secret).equals(4))
    assert not provable(Reading(OWN, card, 4, false_secret).differs(5))


def test_no_proof_lets_the_twins_base_into_a_ciphertext():
    """With a = G - J, the base of a Reading would be G, and the card would open as anything."""
    smuggled = Ciphertext(-J, IDENTITY)
    assert not provable(encrypts(KEY, Ciphertext.plain(5).reencrypted(KEY, 9) + smuggled, [9, 5]))
    assert not is_copy(OPTIONS[0], picked([OPTIONS[0][0] + smuggled, *OPTIONS[0][1:]]))
    blinded, tag, witness = blind(KEY, encrypted(0), entropy())
    assert not provable(blinds(KEY, encrypted(0), blinded + smuggled, tag, witness))


def test_true_shares_are_accepted():
    assert provable(are_shares(CONTEXT, KEY, BASES, SHARES, SECRET))
    assert provable(are_shares(CONTEXT, KEY, [], [], SECRET))


@pytest.mark.parametrize("errors", [(1, 0, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1), (1, -1, 0, 0), (0, 1, 0, -1)])
def test_false_shares_are_refused_even_if_their_errors_cancel(errors):
    shares = [share + G.times(error) for share, error in zip(SHARES, errors, strict=True)]
    assert not provable(are_shares(CONTEXT, KEY, BASES, shares, SECRET))


def test_errors_cannot_be_fitted_to_the_weights(monkeypatch):
    seen, weights = [], relations._weights
    monkeypatch.setattr(relations, "_weights", lambda *args: seen.append(weights(*args)) or seen[-1])
    are_shares(CONTEXT, KEY, BASES, SHARES)
    Copy(CONTEXT, KEY, OPTIONS, picked(OPTIONS[0]))
    for_shares, for_copy = seen[0][1], seen[1][1]

    shares = [SHARES[0] + G.times(for_shares), SHARES[1] - G, *SHARES[2:]]
    assert not provable(are_shares(CONTEXT, KEY, BASES, shares, SECRET))
    assert not is_copy(OPTIONS[0], picked([OPTIONS[0][0] + Ciphertext.plain(for_copy), 3, OPTIONS[0][2]]))


def test_shares_must_be_by_the_seats_own_key():
    assert not provable(are_shares(CONTEXT, OTHER_KEY, BASES, SHARES, SECRET))


def test_a_ciphertext_needs_its_randomness_and_its_value():
    part = Ciphertext.plain(5).reencrypted(KEY, 9)
    assert provable(encrypts(KEY, part, [9, 5]))
    assert not provable(encrypts(KEY, part, [9, 6]))
    assert not provable(encrypts(KEY, part + -encrypted(7), [9, 5])), "one that cancels another seat's"


@pytest.mark.parametrize(("value", "opens_as"), [(0, 0), (1, None), (3, None)])
def test_blinding_keeps_zero_and_turns_the_rest_to_noise(value, opens_as):
    blinded, tag, witness = blind(KEY, encrypted(value), entropy())
    assert provable(blinds(KEY, encrypted(value), blinded, tag, witness))
    assert logarithm(blinded.decrypted(SECRET)) == opens_as


def test_whoever_knows_a_values_randomness_learns_nothing_from_its_blinding():
    """Unless it is re-encrypted, a blinded zero is (f·r·G, f·r·K), and here r = 0."""
    blinded, _, _ = blind(KEY, Ciphertext.plain(0), entropy())
    assert IDENTITY not in (blinded.a, blinded.b)


def test_a_blinding_by_zero_is_refused():
    zero = Ciphertext.plain(0).reencrypted(KEY, 9)
    with pytest.raises(FalseProof):
        blinds(KEY, encrypted(3), zero, IDENTITY, [0, 9])
    for factor in 0, 1:
        assert not provable(blinds(KEY, encrypted(3), zero, generator("blinding"), [factor, 9]))


@pytest.mark.parametrize("more", [Ciphertext.plain(1), SPOILER])
def test_a_blinding_cannot_add_to_the_value(more):
    blinded, tag, witness = blind(KEY, encrypted(0), entropy())
    assert not provable(blinds(KEY, encrypted(0), blinded + more, tag, witness))


def picked(row):
    cells = [Ciphertext.plain(cell) if isinstance(cell, int) else cell for cell in row]
    return [cell.reencrypted(KEY, mask) for cell, mask in zip(cells, MASKS, strict=True)]


def is_copy(option, output):
    return provable(Copy(CONTEXT, KEY, OPTIONS, output).of(option, MASKS))


def test_a_pick_is_a_copy_of_its_own_option_only():
    for taken in OPTIONS:
        assert [option for option in OPTIONS if is_copy(option, picked(taken))] == [taken]


@pytest.mark.parametrize(
    "row",
    [
        pytest.param([OPTIONS[0][0], 5, OPTIONS[0][2]], id="a plain cell changed"),
        pytest.param([OPTIONS[1][0], 4, OPTIONS[0][2]], id="two options mixed"),
        pytest.param([OPTIONS[0][0] + SPOILER, *OPTIONS[0][1:]], id="a first half changed"),
        pytest.param(OPTIONS[0][::-1], id="columns swapped"),
        pytest.param([OPTIONS[0][0] + Ciphertext.plain(1), 3, OPTIONS[0][2]], id="errors that cancel"),
    ],
)
def test_a_pick_of_anything_else_is_refused(row):
    assert not any(is_copy(option, picked(row)) for option in OPTIONS)


def test_a_picks_witness_shows_its_own_option_only():
    for taken in OPTIONS:
        copy = Copy(CONTEXT, KEY, OPTIONS, picked(taken))
        assert [option for option in OPTIONS if copy.is_of(option, copy.witness(MASKS))] == [taken]
        assert not copy.is_of(taken, copy.witness(MASKS) + 1)


def test_another_seats_pick_cannot_be_passed_off_as_ones_own():
    output = picked(OPTIONS[0])
    proof = prove(Copy(b"Ada", KEY, OPTIONS, output).of(OPTIONS[0], MASKS), context=b"Ada")
    for seat in b"Ada", b"Ben":
        statement = Copy(seat, KEY, OPTIONS, output).of(OPTIONS[0])
        assert accepts(statement, proof, context=seat) == (seat == b"Ada")
