"""The group: secp256k1, written additively. This is the only module that touches libsecp256k1.

The library has no identity element and refuses a zero scalar, so both are handled here.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import count

from btclib_secp256k1 import CData, ffi, lib
from btclib_secp256k1.context import ctx

from lanfox.crypto.hashing import digest, stream
from lanfox.wire import Malformed

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_BYTES = 64
SCALAR_BYTES = 32
SHORT_BYTES = 16

_IDENTITY_BYTES = bytes(POINT_BYTES)
_LAMBDA = 0x5363AD4CC05C30E0A5261C028812645A122E22EA20816678DF02967C1B23BD72  # a cube root of 1
_FEW = 20  # a point is added to itself this often in less time than it is multiplied
_UNCOMPRESSED = 2  # SECP256K1_EC_UNCOMPRESSED
_PUBKEY, _SEC1, _SIZE = map(ffi.typeof, ["secp256k1_pubkey *", "unsigned char[65]", "size_t *"])
_new = ffi.new


class Point:
    """Encoded as both coordinates: a compressed point would cost its reader a square root."""

    __slots__ = ("_encoded", "_raw")

    def __init__(self, raw: CData | None, encoded: bytes | None = None) -> None:
        self._raw = raw
        self._encoded = encoded

    @staticmethod
    def decode(data: bytes) -> Point:
        return IDENTITY if data == _IDENTITY_BYTES else Point(_parsed(b"\x04" + data), data)

    def __bytes__(self) -> bytes:
        if self._encoded is None:
            output, size = _new(_SEC1), _new(_SIZE, 1 + POINT_BYTES)
            lib.secp256k1_ec_pubkey_serialize(ctx, output, size, self._raw, _UNCOMPRESSED)
            self._encoded = ffi.buffer(output)[1:]
        return self._encoded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __add__(self, other: Point) -> Point:
        return total((self, other))

    def __sub__(self, other: Point) -> Point:
        return total((self, -other))

    def __neg__(self) -> Point:
        if self._raw is None:
            return self
        raw = _new(_PUBKEY, self._raw[0])
        lib.secp256k1_ec_pubkey_negate(ctx, raw)
        return Point(raw)

    def times(self, public: int) -> Point:
        """In a time that depends on the scalar."""
        return weighted((public,), (self,))

    def times_secret(self, secret: int) -> Point:
        """In constant time, for any scalar but zero."""
        return weighted_secretly((secret,), (self,))


def _parsed(sec1: bytes) -> CData:
    raw = _new(_PUBKEY)
    if not lib.secp256k1_ec_pubkey_parse(ctx, raw, sec1, len(sec1)):
        raise Malformed("not a point of the curve")
    return raw


IDENTITY = Point(None, _IDENTITY_BYTES)
G = Point(_parsed(bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798")))


def total(points: Iterable[Point]) -> Point:
    """Much faster than adding one by one. An identity among the points saves next to no time."""
    return _sum([point._raw for point in points if point._raw is not None])


def weighted(weights: Iterable[int], points: Iterable[Point]) -> Point:
    """A linear combination with public weights. Nearly all of a verifier's time is spent here."""
    terms: list[CData] = []
    for weight, point in zip(weights, points, strict=True):
        if (raw := point._raw) is None:
            continue
        if (scalar := weight % ORDER) <= _FEW:
            terms += [raw] * scalar
        elif point is G:
            terms.append(raw := _new(_PUBKEY))
            lib.secp256k1_ec_pubkey_create(ctx, raw, scalar.to_bytes(SCALAR_BYTES))
        else:
            terms.append(raw := _new(_PUBKEY, raw[0]))
            lib.secp256k1_ec_pubkey_tweak_mul(ctx, raw, scalar.to_bytes(SCALAR_BYTES))
    return Point(terms[0]) if len(terms) == 1 else _sum(terms)


def weighted_secretly(secrets: Iterable[int], points: Iterable[Point]) -> Point:
    """The same in constant time, for any scalars but zero. The library offers that only as ECDH."""
    terms: list[CData] = []
    sec1, copy_xy = _new(_SEC1, b"\x04"), lib.btclib_secp256k1_ecdh_hash_function_xy
    for secret, point in zip(secrets, points, strict=True):
        if point._raw is None or (scalar := secret % ORDER) == 0:
            continue
        terms.append(raw := _new(_PUBKEY))
        if point is G:
            lib.secp256k1_ec_pubkey_create(ctx, raw, scalar.to_bytes(SCALAR_BYTES))
        else:
            lib.secp256k1_ecdh(ctx, sec1 + 1, point._raw, scalar.to_bytes(SCALAR_BYTES), copy_xy, ffi.NULL)
            lib.secp256k1_ec_pubkey_parse(ctx, raw, sec1, 1 + POINT_BYTES)
    return Point(terms[0]) if len(terms) == 1 else _sum(terms)


def _sum(terms: list[CData]) -> Point:
    raw = _new(_PUBKEY)
    return Point(raw) if terms and lib.secp256k1_ec_pubkey_combine(ctx, raw, terms, len(terms)) else IDENTITY


@cache
def generator(label: str, index: int = 0) -> Point:
    """A point whose logarithm to any other is unknown: the first hash that is an x coordinate."""
    for attempt in count():
        try:
            return Point(_parsed(b"\x02" + digest("generator", label.encode(), index, attempt)))
        except Malformed:
            continue
    raise AssertionError("unreachable")


def hash_to_scalar(label: str, *parts: bytes | int) -> int:
    # The order is within 2**129 of 2**256, so the bias is about 2**-127.
    return int.from_bytes(digest(label, *parts), "big") % ORDER


def short_scalar(bits: int) -> int:
    """One of 2**128 different scalars, by which any point is multiplied in 0.6 of the usual time.

    The library splits a scalar into x + λy (Gallant, Lambert and Vanstone), and doubles once for
    each bit of the halves. Here they have 64 bits in place of 128.
    """
    x, y = divmod(bits, 2**64)
    return (x + _LAMBDA * y) % ORDER


def hash_to_weights(subject: bytes, number: int) -> list[int]:
    data = stream("weights", subject, number * SHORT_BYTES)
    starts = range(0, len(data), SHORT_BYTES)
    return [short_scalar(int.from_bytes(data[at : at + SHORT_BYTES])) for at in starts]


def encode_scalar(scalar: int) -> bytes:
    return scalar.to_bytes(SCALAR_BYTES, "big")


def encode_scalars(scalars: Iterable[int]) -> bytes:
    return b"".join([encode_scalar(scalar % ORDER) for scalar in scalars])


def encode_points(points: Iterable[Point]) -> bytes:
    return b"".join([bytes(point) for point in points])


class Reader:
    """Takes points and scalars off a message, strictly. What to expect always follows from the log."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def take(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise Malformed("too short")
        return self._data[self._at - size : self._at]

    def point(self) -> Point:
        return Point.decode(self.take(POINT_BYTES))

    def points(self, number: int) -> list[Point]:
        return [self.point() for _ in range(number)]

    def scalar(self) -> int:
        scalar = int.from_bytes(self.take(SCALAR_BYTES), "big")
        if scalar >= ORDER:
            raise Malformed("a scalar is not reduced")
        return scalar

    def short(self) -> int:
        return int.from_bytes(self.take(SHORT_BYTES))

    def scalars(self, number: int) -> list[int]:
        return [self.scalar() for _ in range(number)]

    def number(self, below: int) -> int:
        number = int.from_bytes(self.take(2), "big")
        if number >= below:
            raise Malformed("a number is out of range")
        return number

    def rest(self) -> bytes:
        return self.take(len(self._data) - self._at)

    def end(self) -> None:
        if self.rest():
            raise Malformed("too long")


def encode_number(number: int) -> bytes:
    return number.to_bytes(2, "big")
