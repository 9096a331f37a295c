from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from lanfox.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    Reader,
    encode_scalar,
    generator,
    total,
    weighted,
)
from lanfox.wire import Malformed

FIELD = 2**256 - 2**32 - 977
SCALARS = [1, 2, 3, 2**128, ORDER - 2, ORDER - 1, *(Random(n).randrange(1, ORDER) for n in range(6))]
MULTIPLICATIONS = pytest.mark.parametrize("times", [Point.times, Point.times_secret])


def openssl(scalar, form=PublicFormat.CompressedPoint):
    """The multiple of G, by an implementation that shares no code with ours."""
    return (
        ec.derive_private_key(scalar % ORDER, ec.SECP256K1()).public_key().public_bytes(Encoding.X962, form)
    )


@MULTIPLICATIONS
def test_multiples_agree_with_openssl(times):
    base = Point.decode(openssl(SCALARS[-1]))
    for scalar in SCALARS:
        assert bytes(times(G, scalar)) == openssl(scalar)
        assert bytes(times(base, scalar)) == openssl(SCALARS[-1] * scalar)


def test_sums_agree_with_openssl():
    x, y, z = SCALARS[-3:]
    p, q, r = (Point.decode(openssl(scalar)) for scalar in (x, y, z))
    assert bytes(p + q) == openssl(x + y)
    assert bytes(p + p) == openssl(2 * x)
    assert bytes(p - q) == openssl(x - y)
    assert bytes(-p) == openssl(-x)
    assert bytes(weighted([5, 0, -7], [p, q, r])) == openssl(5 * x - 7 * z)
    assert bytes(p) == openssl(x), "an operation changed its operand"


@MULTIPLICATIONS
def test_scalars_are_taken_modulo_the_order(times):
    for base in G, generator("chain"):
        assert times(base, 0) == times(base, ORDER) == times(IDENTITY, 5) == IDENTITY
        assert times(base, ORDER + 2) == base + base
        assert times(base, -1) == -base


def test_the_identity_is_a_point_like_any_other():
    assert G - G == -IDENTITY == total([]) == IDENTITY + IDENTITY == Point.decode(bytes(33)) == IDENTITY
    assert G + IDENTITY == total([G, -G, G]) == G
    assert bytes(G - G) == bytes(33)


def test_equal_points_are_one_key_however_they_were_made():
    assert len({G + G, G.times(2), Point.decode(openssl(2))}) == 1


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"\0", id="the identity of SEC 1"),
        pytest.param(bytes(G)[:-1], id="short"),
        pytest.param(bytes(G) + b"\0", id="long"),
        pytest.param(openssl(1, PublicFormat.UncompressedPoint), id="uncompressed"),
        pytest.param(b"\2" + bytes(32), id="x is zero"),
        pytest.param(b"\2" + (5).to_bytes(32, "big"), id="off the curve"),
        pytest.param(b"\2" + (FIELD + 1).to_bytes(32, "big"), id="x is not reduced"),
        *(pytest.param(bytes([first]) + bytes(G)[1:], id=f"prefix {first}") for first in (0, 1, 4, 6, 7)),
    ],
)
def test_a_point_has_one_encoding(data):
    with pytest.raises(Malformed):
        Point.decode(data)


def test_the_reader_takes_the_largest_values_and_no_larger():
    reader = Reader(encode_scalar(ORDER - 1) + b"\1\0")
    assert (reader.scalar(), reader.number(257)) == (ORDER - 1, 256)
    reader.end()
    with pytest.raises(Malformed, match="not reduced"):
        Reader(encode_scalar(ORDER)).scalar()
    with pytest.raises(Malformed, match="out of range"):
        Reader(b"\1\0").number(256)


def test_the_reader_wants_the_exact_length():
    with pytest.raises(Malformed, match="too short"):
        Reader(bytes(G)).points(2)
    with pytest.raises(Malformed, match="too short"):
        Reader(bytes(31)).scalar()
    with pytest.raises(Malformed, match="too long"):
        Reader(b"\0").end()


def test_generators_are_distinct_points_of_the_curve():
    points = [generator("chain"), generator("blinding"), *(generator("permutation", i) for i in range(40))]
    assert len({G, IDENTITY, *points}) == len(points) + 2
    for point in points:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256K1(), bytes(point))


def test_a_combination_with_the_generator_equals_its_terms_added_up():
    """Also where the one-pass way gives up: a sum of zero, and an x coordinate beyond the order."""
    beyond = Point.decode(b"\x02" + (ORDER + 2).to_bytes(32))
    for point in (G.times_secret(7), -G.times_secret(7), generator("test"), beyond, IDENTITY):
        for a, b in [(2, 3), (ORDER - 1, 1), (1, 5), (0, 5), (5, 0), (3, -21), (3, 21), (2**255, 2**254)]:
            expected = point.times_secret(a) + G.times_secret(b)
            assert weighted([a, b], [point, G]) == weighted([b - 1, a, 1], [G, point, G]) == expected
