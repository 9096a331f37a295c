"""ElGamal with the message in the exponent: m under the key K is (rG, rK + mG), so ciphertexts add."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct

from lanfox.crypto.group import IDENTITY, G, Point, Reader, weighted

TABLE = 1024  # how many values are read by looking them up


class Ciphertext(Struct, frozen=True):
    a: Point
    b: Point

    @staticmethod
    def plain(value: int) -> Ciphertext:
        """A public value, under any key."""
        return Ciphertext(IDENTITY, multiple(value))

    def __bytes__(self) -> bytes:
        return bytes(self.a) + bytes(self.b)

    def __add__(self, other: Ciphertext) -> Ciphertext:
        return Ciphertext(self.a + other.a, self.b + other.b)

    def __neg__(self) -> Ciphertext:
        return Ciphertext(-self.a, -self.b)

    def reencrypted(self, key: Point, randomness: int) -> Ciphertext:
        return self + Ciphertext(G.times_secret(randomness), key.times_secret(randomness))

    def decrypted(self, secret: int) -> Point:
        return self.b - self.a.times_secret(secret)


def fold(weights: Sequence[int], ciphertexts: Sequence[Ciphertext]) -> Ciphertext:
    """A linear combination with public weights."""
    return Ciphertext(
        weighted(weights, [each.a for each in ciphertexts]),
        weighted(weights, [each.b for each in ciphertexts]),
    )


def encode_ciphertexts(ciphertexts: Iterable[Ciphertext]) -> bytes:
    return b"".join([bytes(each) for each in ciphertexts])


def read_ciphertexts(reader: Reader, number: int) -> tuple[Ciphertext, ...]:
    return tuple(Ciphertext(reader.point(), reader.point()) for _ in range(number))


def multiple(value: int) -> Point:
    return _small_multiple(value) if abs(value) <= TABLE else G.times(value)


@cache
def _small_multiple(value: int) -> Point:
    return G.times(value)


@cache
def _table() -> dict[Point, int]:
    table, point = {}, IDENTITY
    for value in range(TABLE):
        table[point] = value
        point += G
    return table


def logarithm(point: Point, below: int = TABLE) -> int | None:
    """The m below the bound with mG = point. Baby steps and giant steps, and always all of them."""
    found, table, stride = None, _table(), multiple(-TABLE)
    point += G  # Offset by one, so that zero isn't the identity, which adds faster.
    for giant in range(0, below + 1, TABLE):
        baby = table.get(point)
        if baby is not None and 0 < giant + baby <= below:
            found = giant + baby - 1
        point += stride
    return found
