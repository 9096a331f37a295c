"""What the dealer's other proofs say, as relations for the sigma builder."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from msgspec import Struct

from lanfox.crypto.elgamal import Ciphertext, encode_ciphertexts, fold, multiple
from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    encode_points,
    encode_scalar,
    generator,
    hash_to_weights,
    weighted,
)
from lanfox.crypto.hashing import digest
from lanfox.crypto.sigma import Equation, FalseProof, Relation, same_logarithm

MixedRow: TypeAlias = Sequence[Ciphertext | int]


J = generator("twin")


class CardKey(Struct, frozen=True):
    """A seat's public key xG, and its twin xJ."""

    point: Point
    twin: Point

    @staticmethod
    def of(secret: int) -> "CardKey":
        return CardKey(G.times_secret(secret), J.times_secret(secret))

    def __bytes__(self) -> bytes:
        return bytes(self.point) + bytes(self.twin)


def owns(key: CardKey, secret: int | None = None) -> Relation:
    """Without this proof, the last seat could choose a key that cancels all the others."""
    if key.point == IDENTITY:
        raise FalseProof("the key is the identity")
    return same_logarithm((G, key.point), (J, key.twin), witness=secret)


def are_shares(
    context: bytes, key: Point, bases: Sequence[Point], shares: Sequence[Point], secret: int | None = None
) -> Relation:
    """Each share is its base times the key's secret. One random combination stands for them all."""
    subject = digest("shares", context, bytes(key), encode_points(bases), encode_points(shares))
    weights = _weights(subject, len(bases))
    return same_logarithm((G, key), (weighted(weights, bases), weighted(weights, shares)), witness=secret)


class Reading:
    """Relations about the value m of a card (a, b), each in one equation.

    With the twin added, b is mG + x(a + J): a Pedersen commitment to m. Every a is a proven multiple
    of G, so to open that in a second way is to find the logarithm of J.
    """

    def __init__(self, key: CardKey, card: Ciphertext, value: int | None = None, secret: int = 0) -> None:
        """Only a prover gives the value and the secret."""
        self._base, self._commitment = card.a + J, card.b + key.twin
        self._value, self._secret = value, secret

    def equals(self, value: int) -> Relation:
        witness = self._secret if value == self._value else None
        return same_logarithm((self._base, self._commitment + multiple(-value)), witness=witness)

    def differs(self, value: int) -> Relation:
        """What is left of the commitment, (m - value)G, has G as a multiple."""
        equation = Equation(G, [(0, self._commitment + multiple(-value)), (1, self._base)])
        if self._value is None:
            return Relation(2, [equation])
        inverse = pow(self._value - value or 1, -1, ORDER)
        return Relation(2, [equation], None if value == self._value else [inverse, -inverse * self._secret])


def encrypts(key: Point, ciphertext: Ciphertext, witness: Sequence[int] | None = None) -> Relation:
    """The sender knows its randomness and its value, so it is no copy of another's."""
    equations = [Equation(ciphertext.a, [(0, G)]), Equation(ciphertext.b, [(0, key), (1, G)])]
    return Relation(2, equations, witness)


def blind(key: Point, value: Ciphertext, entropy: Entropy) -> tuple[Ciphertext, Point, list[int]]:
    """A secret multiple of `value`, re-encrypted; a tag for the factor; and the witness for `blinds`.

    Without the re-encryption, whoever knew the value's randomness could read the value from the result.
    """
    factor, mask = entropy.scalars(2)
    scaled = Ciphertext(value.a.times_secret(factor), value.b.times_secret(factor))
    return scaled.reencrypted(key, mask), generator("blinding").times_secret(factor), [factor, mask]


def blinds(
    key: Point, value: Ciphertext, blinded: Ciphertext, tag: Point, witness: Sequence[int] | None = None
) -> Relation:
    if tag == IDENTITY:
        raise FalseProof("the factor is zero")
    equations = [
        Equation(tag, [(0, generator("blinding"))]),
        Equation(blinded.a, [(0, value.a), (1, G)]),
        Equation(blinded.b, [(0, value.b), (1, key)]),
    ]
    return Relation(2, equations, witness)


class Copy:
    """Relations that say "the output re-encrypts this option", for each of a list of options.

    A row's columns are folded into one, with weights hashed from every option and the output, so that
    an option costs the same however wide it is.
    """

    def __init__(
        self, context: bytes, key: Point, options: Sequence[MixedRow], output: Sequence[Ciphertext]
    ) -> None:
        cells = [_plain_cell(c) if isinstance(c, int) else b"\x01" + bytes(c) for row in options for c in row]
        subject = digest("pick", context, bytes(key), encode_ciphertexts(output), b"".join(cells))
        self._key = key
        self._weights = _weights(subject, len(output))
        self._unit = cache(lambda column: multiple(self._weights[column]))  # a plain 1, weighted
        self._less_output = -fold(self._weights, output)

    def of(self, option: MixedRow, masks: Sequence[int] | None = None) -> Relation:
        rest = self._less(option)
        return same_logarithm(
            (G, rest.a), (self._key, rest.b), witness=self.witness(masks) if masks else None
        )

    def witness(self, masks: Sequence[int]) -> int:
        return -sum(weight * mask for weight, mask in zip(self._weights, masks, strict=True)) % ORDER

    def is_of(self, option: MixedRow, witness: int) -> bool:
        """The relation, with its witness in the open."""
        return self._less(option) == Ciphertext(G.times(witness), self._key.times(witness))

    def _less(self, option: MixedRow) -> Ciphertext:
        """The option less the output, folded."""
        weights, a, b = [1], [self._less_output.a], [self._less_output.b]
        for column, cell in enumerate(option):
            if not isinstance(cell, int):
                weights.append(self._weights[column])
                a.append(cell.a)
                b.append(cell.b)
            elif cell:
                weights.append(cell)
                a.append(IDENTITY)
                b.append(self._unit(column))
        return Ciphertext(weighted(weights, a), weighted(weights, b))


@lru_cache(maxsize=256)
def _plain_cell(value: int) -> bytes:
    return b"\x00" + encode_scalar(value % ORDER)


def _weights(subject: bytes, number: int) -> list[int]:
    """The first is 1, which costs nothing and loses nothing."""
    return [1, *hash_to_weights(subject, number - 1)] if number else []
