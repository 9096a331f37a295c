"""What the dealer's other proofs say, as relations for the sigma builder."""

from collections.abc import Sequence
from typing import TypeAlias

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
    hash_to_scalar,
    weighted,
)
from lanfox.crypto.hashing import digest
from lanfox.crypto.sigma import Equation, FalseProof, Relation, same_logarithm

MixedRow: TypeAlias = Sequence[Ciphertext | int]


def owns(key: Point, secret: int | None = None) -> Relation:
    """Without this proof, the last seat could choose a key that cancels all the others."""
    if key == IDENTITY:
        raise FalseProof("the key is the identity")
    return same_logarithm((G, key), witness=secret)


def are_shares(
    context: bytes, key: Point, bases: Sequence[Point], shares: Sequence[Point], secret: int | None = None
) -> Relation:
    """Each share is its base times the key's secret. One random combination stands for them all."""
    subject = digest("shares", context, bytes(key), encode_points(bases), encode_points(shares))
    weights = _weights(subject, len(bases))
    return same_logarithm((G, key), (weighted(weights, bases), weighted(weights, shares)), witness=secret)


def decrypts_to(key: Point, card: Ciphertext, value: int, secret: int | None = None) -> Relation:
    return same_logarithm((G, key), (card.a, card.b + multiple(-value)), witness=secret)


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
        rows = [b"".join(map(_encode_cell, option)) for option in options]
        subject = digest("pick", context, bytes(key), encode_ciphertexts(output), *rows)
        self._key = key
        self._weights = _weights(subject, len(output))
        self._output = fold(self._weights, output)

    def of(self, option: MixedRow, masks: Sequence[int] | None = None) -> Relation:
        rest = self._less(option)
        return same_logarithm((G, rest.a), (self._key, rest.b), witness=self.folded(masks) if masks else None)

    def folded(self, masks: Sequence[int]) -> int:
        return sum(weight * mask for weight, mask in zip(self._weights, masks, strict=True)) % ORDER

    def is_of(self, option: MixedRow, folded_mask: int) -> bool:
        """The relation, with its witness in the open."""
        return self._less(option) == Ciphertext(G.times(folded_mask), self._key.times(folded_mask))

    def _less(self, option: MixedRow) -> Ciphertext:
        plain, weights, hidden = 0, [1], [self._output]
        for weight, cell in zip(self._weights, option, strict=True):
            if isinstance(cell, int):
                plain += weight * cell
            else:
                weights.append(weight)
                hidden.append(-cell)
        a = weighted(weights, [each.a for each in hidden])
        return Ciphertext(a, weighted([*weights, -plain], [*(each.b for each in hidden), G]))


def _encode_cell(cell: Ciphertext | int) -> bytes:
    return b"\x00" + encode_scalar(cell % ORDER) if isinstance(cell, int) else b"\x01" + bytes(cell)


def _weights(subject: bytes, number: int) -> list[int]:
    """The first is 1, which costs nothing and loses nothing."""
    return [hash_to_scalar("weight", subject, index) if index else 1 for index in range(number)]
