"""The group: secp256k1, written additively. This is the only module that touches libsecp256k1.

The library has no identity element and refuses a zero scalar, so both are handled here.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import count

from btclib_secp256k1 import CData, ffi, lib
from btclib_secp256k1.context import ctx

from lanfox.crypto.hashing import digest
from lanfox.wire import Malformed

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_BYTES = 33
SCALAR_BYTES = 32

_IDENTITY_BYTES = bytes(POINT_BYTES)
_COMPRESSED = 0x102  # SECP256K1_EC_COMPRESSED
_PUBKEY, _ENCODED, _SIZE = map(ffi.typeof, ["secp256k1_pubkey *", "unsigned char[33]", "size_t *"])
_SIGNATURE = ffi.typeof("secp256k1_ecdsa_recoverable_signature *")


class Point:
    __slots__ = ("_encoded", "_raw")

    def __init__(self, raw: CData | None, encoded: bytes | None = None) -> None:
        self._raw = raw
        self._encoded = encoded

    @staticmethod
    def decode(data: bytes) -> Point:
        if data == _IDENTITY_BYTES:
            return IDENTITY
        raw = ffi.new(_PUBKEY)
        if len(data) != POINT_BYTES or not lib.secp256k1_ec_pubkey_parse(ctx, raw, data, POINT_BYTES):
            raise Malformed("not a point of the curve")
        return Point(raw, data)

    def __bytes__(self) -> bytes:
        if self._encoded is None:
            output, size = ffi.new(_ENCODED), ffi.new(_SIZE, POINT_BYTES)
            lib.secp256k1_ec_pubkey_serialize(ctx, output, size, self._raw, _COMPRESSED)
            self._encoded = ffi.buffer(output)[:]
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
        raw = ffi.new(_PUBKEY, self._raw[0])
        lib.secp256k1_ec_pubkey_negate(ctx, raw)
        return Point(raw)

    def times(self, public: int) -> Point:
        """In a time that depends on the scalar."""
        return weighted((public,), (self,))

    def times_secret(self, secret: int) -> Point:
        """In constant time, for any scalar but zero."""
        if self._raw is None or secret % ORDER == 0:
            return IDENTITY
        raw, scalar = ffi.new(_PUBKEY), encode_scalar(secret % ORDER)
        if self is G:
            lib.secp256k1_ec_pubkey_create(ctx, raw, scalar)
        else:
            uncompressed = ffi.new("unsigned char[65]", b"\x04")
            copy_xy = lib.btclib_secp256k1_ecdh_hash_function_xy
            lib.secp256k1_ecdh(ctx, uncompressed + 1, self._raw, scalar, copy_xy, ffi.NULL)
            lib.secp256k1_ec_pubkey_parse(ctx, raw, uncompressed, 65)
        return Point(raw)


IDENTITY = Point(None, _IDENTITY_BYTES)
G = Point.decode(bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"))


def total(points: Iterable[Point]) -> Point:
    """Much faster than adding one by one."""
    return _sum([point._raw for point in points if point._raw is not None])


def weighted(weights: Iterable[int], points: Iterable[Point]) -> Point:
    """A linear combination with public weights. Nearly all of a verifier's time is spent here."""
    pairs = [(weight % ORDER, point) for weight, point in zip(weights, points, strict=True)]
    of_g, terms = sum([scalar for scalar, point in pairs if point is G]) % ORDER, []
    for scalar, point in pairs:
        if point is G or (raw := point._raw) is None or scalar == 0:
            continue
        if scalar == 1:
            terms.append(raw)
        elif of_g and (both := _with_generator(scalar, bytes(point), of_g)):
            terms.append(both)
            of_g = 0
        else:
            terms.append(raw := ffi.new(_PUBKEY, raw[0]))
            lib.secp256k1_ec_pubkey_tweak_mul(ctx, raw, scalar.to_bytes(SCALAR_BYTES))
    if of_g:
        terms.append(raw := ffi.new(_PUBKEY))
        lib.secp256k1_ec_pubkey_create(ctx, raw, of_g.to_bytes(SCALAR_BYTES))
    return _sum(terms)


def _with_generator(scalar: int, point: bytes, of_g: int) -> CData | None:
    """scalar * point + of_g * G, in one pass. None in the rare cases that this way can't handle.

    The library does that only to recover an ECDSA key, which is (sR - mG) / r, with r the x of R.
    """
    r, signature, raw = int.from_bytes(point[1:]), ffi.new(_SIGNATURE), ffi.new(_PUBKEY)
    s, m = encode_scalar(scalar * r % ORDER), encode_scalar(-of_g * r % ORDER)
    parsed = lib.secp256k1_ecdsa_recoverable_signature_parse_compact(
        ctx, signature, point[1:] + s, point[0] & 1
    )
    return raw if parsed and lib.secp256k1_ecdsa_recover(ctx, raw, signature, m) else None


def weighted_secretly(secrets: Iterable[int], points: Iterable[Point]) -> Point:
    return total([point.times_secret(secret) for secret, point in zip(secrets, points, strict=True)])


def _sum(terms: list[CData]) -> Point:
    if len(terms) == 1:
        return Point(terms[0])
    raw = ffi.new(_PUBKEY)
    return Point(raw) if terms and lib.secp256k1_ec_pubkey_combine(ctx, raw, terms, len(terms)) else IDENTITY


@cache
def generator(label: str, index: int = 0) -> Point:
    """A point whose logarithm to any other is unknown: the first hash that is an x coordinate."""
    for attempt in count():
        try:
            return Point.decode(b"\x02" + digest("generator", label.encode(), index, attempt))
        except Malformed:
            continue
    raise AssertionError("unreachable")


def hash_to_scalar(label: str, *parts: bytes | int) -> int:
    # The order is within 2**129 of 2**256, so the bias is about 2**-127.
    return int.from_bytes(digest(label, *parts), "big") % ORDER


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
