from contextlib import nullcontext

import pytest

from lanfox.crypto.elgamal import Ciphertext, logarithm
from lanfox.crypto.group import POINT_BYTES, SCALAR_BYTES, G, Point, Reader
from lanfox.crypto.permutation import Committed, check_permutation, commit, commit_to_order, prove_permutation
from lanfox.crypto.shuffle import _contents, _subject, check_shuffle, shuffle
from lanfox.crypto.sigma import FalseProof
from tests.crypto.kit import CONTEXT, KEY, OTHER_KEY, SECRET, encrypted, entropy, flipped
from tests.crypto.shufflers import CHEATS, PILE, ROTATED, dealt, is_shuffle, verdict


def shuffled(before, order):
    body = shuffle(CONTEXT, KEY, before, order, entropy())
    return check_shuffle(CONTEXT, KEY, before, Reader(body)), body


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


def test_rows_that_are_mixed_are_caught_by_the_product():
    assert (
        verdict(dealt(*CHEATS["rows are mixed by a matrix that is no permutation"])) == "the products differ"
    )


def test_each_challenge_is_unknown_until_all_before_it_is_published():
    published = [CONTEXT, KEY, PILE, PILE, b"commitments"]
    subjects = {_subject(*published)}
    for at, other in enumerate([b"another step", OTHER_KEY, ROTATED, ROTATED, b"others"]):
        subjects.add(_subject(*published[:at], other, *published[at + 1 :]))
    assert len(subjects) == 6
    assert len({_contents(*said, [])[1] for said in [(b"1", b"f"), (b"2", b"f"), (b"1", b"g")]}) == 3


@pytest.mark.parametrize(
    ("committed", "proved", "fault"),
    [([7, 9, 8], [7, 9, 8], None), ([7, 7, 10], [7, 7, 10], "products"), ([7, 7, 10], [7, 9, 8], "opened")],
)
def test_a_commitment_must_hold_a_permutation_of_the_contents(committed, proved, fault):
    proof = Reader(prove_permutation(b"subject", proved, 5, entropy()))
    with pytest.raises(FalseProof, match=fault) if fault else nullcontext():
        check_permutation(b"subject", Committed(commit(committed, 5), [0, 0, 0]), [7, 8, 9], proof)


def test_an_order_is_committed_to_as_its_places_from_one():
    assert commit_to_order([2, 0, 1], 99) == commit([3, 1, 2], 99)


def test_every_point_and_scalar_of_a_shuffle_matters():
    _, body = shuffled(PILE, [2, 0, 1])
    at = 0
    for points, scalars in [(3 * 2 * 2 + 2 + 2 * 2, 3 + 2), (3, 1 + 3 + 3)]:
        for _ in range(points):
            other = Point.decode(body[at : at + POINT_BYTES]) + G
            assert not is_shuffle(body[:at] + bytes(other) + body[at + POINT_BYTES :])
            at += POINT_BYTES
        for _ in range(scalars):
            at += SCALAR_BYTES
            assert not is_shuffle(flipped(body, at - 1))
    assert at == len(body)
