"""secp256k1 and ElGamal: cryptography.md, "The group" and "ElGamal".

libsecp256k1 only adds and multiplies, and only points that were checked here.
"""

from dataclasses import dataclass
from functools import cache
from hashlib import shake_256
from itertools import count

from btclib_secp256k1.keys import pubkey_sum, pubkey_tweak_mul

from tests.second_verifier.hashing import H, frame, integer
from tests.second_verifier.refusal import require

p = 2**256 - 2**32 - 977
q = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
LAMBDA = 0x5363AD4CC05C30E0A5261C028812645A122E22EA20816678DF02967C1B23BD72


@dataclass(frozen=True)
class Point:
    """A point of y² = x³ + 7, or (0, 0) for the identity."""

    x: int
    y: int

    @staticmethod
    def decode(data: bytes) -> "Point":
        require(len(data) == 64, "a point is 64 bytes")
        x, y = integer(data[:32]), integer(data[32:])
        require(x < p and y < p, "a coordinate isn't below the field's prime")
        require(x == y == 0 or (y * y - x**3 - 7) % p == 0, "a point isn't on the curve")
        return Point(x, y)

    def __bytes__(self) -> bytes:
        return self.x.to_bytes(32, "big") + self.y.to_bytes(32, "big")

    def __neg__(self) -> "Point":
        return Point(self.x, -self.y % p)

    def __add__(self, other: "Point") -> "Point":
        if self == O or other == O:
            return other if self == O else self
        return _from_sec1(pubkey_sum([_to_sec1(self), _to_sec1(other)], compressed=False))

    def __sub__(self, other: "Point") -> "Point":
        return self + -other

    def __rmul__(self, k: int) -> "Point":
        if self == O or k % q == 0:
            return O
        return _from_sec1(pubkey_tweak_mul(_to_sec1(self), k % q, compressed=False))


def _to_sec1(point: Point) -> bytes:
    return b"\x04" + bytes(point)


def _from_sec1(data: bytes | None) -> Point:
    return O if data is None else Point(integer(data[1:33]), integer(data[33:]))


O = Point(0, 0)  # noqa: E741 (the specification's name)
G = Point(
    0x79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798,
    0x483ADA7726A3C4655DA4FBFC0E1108A8FD17B448A68554199C47D08FFB10D4B8,
)


@cache
def gen(label: str, i: int) -> Point:
    for attempt in count():
        x = integer(H("generator", label, i, attempt))
        y = pow(x**3 + 7, (p + 1) // 4, p)
        if x < p and (y * y - x**3 - 7) % p == 0:
            break
    return Point(x, p - y if y % 2 else y)


J = gen("twin", 0)


def Hs(label: str, *parts) -> int:
    return integer(H(label, *parts)) % q


def short(data: bytes) -> int:
    return (integer(data[:8]) + LAMBDA * integer(data[8:])) % q


def shorts(s: bytes, n: int) -> list[int]:
    stream = shake_256(frame("weights", s)).digest(16 * n)
    return [short(stream[16 * i : 16 * (i + 1)]) for i in range(n)]


@dataclass(frozen=True)
class Ciphertext:
    """A hidden value or a card. An int stands for a plain value."""

    a: Point
    b: Point

    def __bytes__(self) -> bytes:
        return bytes(self.a) + bytes(self.b)

    def __add__(self, other: "Ciphertext | int") -> "Ciphertext":
        other = lift(other)
        return Ciphertext(self.a + other.a, self.b + other.b)

    __radd__ = __add__

    def __neg__(self) -> "Ciphertext":
        return Ciphertext(-self.a, -self.b)

    def __sub__(self, other: "Ciphertext | int") -> "Ciphertext":
        return self + -other

    def __rmul__(self, k: int) -> "Ciphertext":
        return Ciphertext(k * self.a, k * self.b)


def lift(value: Ciphertext | int) -> Ciphertext:
    return Ciphertext(O, value * G) if isinstance(value, int) else value


def dot(scalars, items, zero=O):
    """Σ scalars[i]·items[i]. For ciphertexts, pass 0 as zero."""
    return sum((k * item for k, item in zip(scalars, items, strict=True)), zero)


@cache
def small_values() -> dict[Point, int]:
    """m for each mG that isn't noise."""
    return {m * G: m for m in range(1024)}
