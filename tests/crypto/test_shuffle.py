import pytest

from lanfox.crypto.elgamal import Ciphertext, logarithm
from lanfox.crypto.group import POINT_BYTES, SCALAR_BYTES, G, Point
from lanfox.crypto.shuffle import _weights, shuffle, shuffle_relation
from tests.crypto.kit import CONTEXT, KEY, OTHER_KEY, SECRET, encrypted, entropy, flipped, prove
from tests.crypto.shufflers import CHEATS, PILE, ROTATED, dealt, is_shuffle


def shuffled(before, order):
    after, witness = shuffle(CONTEXT, KEY, before, order, entropy())
    return after.rows, bytes(after) + prove(shuffle_relation(CONTEXT, KEY, before, after, witness), "shuffle")


@pytest.mark.parametrize(("size", "width"), [(1, 1), (1, 3), (2, 1), (7, 2), (33, 2)])
def test_a_shuffle_permutes_whole_rows(size, width):
    values = [[row * width + column for column in range(width)] for row in range(size)]
    before, order = [list(map(Ciphertext.plain, row)) for row in values], entropy().permutation(size)
    rows, body = shuffled(before, order)
    assert is_shuffle(body, before)
    assert [[logarithm(cell.decrypted(SECRET)) for cell in row] for row in rows] == [values[i] for i in order]


def test_no_point_survives_a_shuffle_or_appears_twice():
    rows, _ = shuffled(PILE, [0, 1, 2])
    assert len({point for row in (*PILE, *rows) for cell in row for point in (cell.a, cell.b)}) == 24


def test_the_cheats_prover_is_accepted_when_it_does_not_cheat():
    assert is_shuffle(dealt(ROTATED))


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_false_shuffle_is_refused(cheat):
    assert not is_shuffle(dealt(*CHEATS[cheat]))


def test_a_shuffle_is_bound_to_its_pile_key_and_context():
    _, body = shuffled(PILE, [2, 0, 1])
    assert not is_shuffle(body, before=ROTATED)
    assert not is_shuffle(body, before=[[encrypted(0, "again"), PILE[0][1]], *PILE[1:]])
    assert not is_shuffle(body, key=OTHER_KEY)
    assert not is_shuffle(body, context=b"another step")


def test_the_weights_are_unknown_until_everything_is_published():
    published = [CONTEXT, KEY, PILE, PILE, [G, G, G]]
    weights = set(_weights(*published))
    for at, other in enumerate([b"another step", OTHER_KEY, ROTATED, ROTATED, [G, G, -G]]):
        weights.update(_weights(*published[:at], other, *published[at + 1 :]))
    assert len(weights) == 3 * 6


def test_every_point_and_scalar_of_a_shuffle_matters():
    _, body = shuffled(PILE, [2, 0, 1])
    points = POINT_BYTES * (3 * 2 * 2 + 3 + 3)
    assert len(body) == points + SCALAR_BYTES * (1 + 2 * 3 + 3 + 2)
    for at in range(0, points, POINT_BYTES):
        other = Point.decode(body[at : at + POINT_BYTES]) + G
        assert not is_shuffle(body[:at] + bytes(other) + body[at + POINT_BYTES :])
    for at in range(points + SCALAR_BYTES - 1, len(body), SCALAR_BYTES):
        assert not is_shuffle(flipped(body, at))
