import pytest

from lanfox.crypto.elgamal import TABLE, Ciphertext, fold, logarithm, read_ciphertexts
from lanfox.crypto.group import G, Point, Reader, generator
from tests.crypto.kit import KEY, SECRET, encrypted


def read(ciphertext):
    return logarithm(ciphertext.decrypted(SECRET))


def test_ciphertexts_add():
    assert read(encrypted(5) + encrypted(7)) == 12
    assert read(encrypted(5) + -Ciphertext.plain(5)) == 0
    assert read(fold([3, -1], [encrypted(5), encrypted(7)])) == 8


def test_reencrypting_changes_both_halves_and_not_the_value():
    before = encrypted(5)
    after = before.reencrypted(KEY, 99)
    assert (after.a != before.a, after.b != before.b, read(after)) == (True, True, 5)


def test_a_joint_key_takes_every_secret():
    joint = Ciphertext.plain(5).reencrypted(KEY + G.times(1234567), 99)
    assert read(joint) is None
    assert read(Ciphertext(joint.a, joint.decrypted(1234567))) == 5


def test_ciphertexts_survive_the_wire():
    both = encrypted(5), Ciphertext.plain(0)
    assert read_ciphertexts(Reader(b"".join(map(bytes, both))), 2) == both


@pytest.mark.parametrize("below", [1, 32, TABLE - 1, TABLE, TABLE + 1, 2 * TABLE, 2**20])
def test_a_logarithm_is_found_just_inside_its_bounds(below):
    for value in (-TABLE, -2, -1, 0, 1, TABLE - 2, TABLE - 1, TABLE, below - 1, below, below + 1):
        assert logarithm(G.times(value), below) == (value if 0 <= value < below else None)
    assert logarithm(generator("chain"), below) is None


def test_the_search_is_as_long_whatever_it_finds(monkeypatch):
    logarithm(G)  # builds the table
    points = [G.times(value) for value in (0, 1, 5000, 2**14 - 1, 2**200)]
    additions, add = [], Point.__add__
    monkeypatch.setattr(Point, "__add__", lambda p, q: additions.append(1) or add(p, q))
    counts = set()
    for point in points:
        additions.clear()
        logarithm(point, 2**14)
        counts.add(len(additions))
    assert counts == {18}
