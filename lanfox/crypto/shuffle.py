"""Terelius and Wikström's proof of a shuffle, over rows of ciphertexts.

The shuffler commits to a permutation matrix, one commitment for each input row. A hash then gives a
weight u to each input row, and the shuffler proves that it knows weights v for the output rows with:

1. the commitments add up to a commitment to all ones;
2. weighted by u, they commit to v;
3. the product of the v is the product of the u, through a chain of commitments;
4. in each column, the outputs weighted by v re-encrypt the inputs weighted by u.

By 1 to 3 the matrix is a permutation and v is u permuted; by 4 the rows are permuted alike. All four
are linear in the secrets, so they are one `Relation`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import TypeAlias

from lanfox.crypto.elgamal import Ciphertext, encode_ciphertexts, fold, read_ciphertexts
from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import (
    ORDER,
    G,
    Point,
    Reader,
    encode_points,
    generator,
    hash_to_scalar,
    total,
    weighted,
)
from lanfox.crypto.hashing import digest
from lanfox.crypto.sigma import Equation, Relation

Pile: TypeAlias = Sequence[Sequence[Ciphertext]]


@dataclass(frozen=True)
class Shuffle:
    """What a shuffler publishes before its proof."""

    rows: Pile
    commitments: Sequence[Point]
    chain: Sequence[Point]

    def __bytes__(self) -> bytes:
        return _encode_pile(self.rows) + encode_points([*self.commitments, *self.chain])

    @staticmethod
    def read(reader: Reader, before: Pile) -> "Shuffle":
        rows = [read_ciphertexts(reader, len(row)) for row in before]
        return Shuffle(rows, reader.points(len(rows)), reader.points(len(rows)))


def shuffle(
    context: bytes, key: Point, before: Pile, order: Sequence[int], entropy: Entropy
) -> tuple[Shuffle, list[int]]:
    """Output row i re-encrypts input row order[i]. Returns the witness for `shuffle_relation` too."""
    size, width = len(before), len(before[0])
    masks = [entropy.scalars(width) for _ in range(size)]
    rows = [
        [each.reencrypted(key, mask) for each, mask in zip(before[source], row_masks, strict=True)]
        for source, row_masks in zip(order, masks, strict=True)
    ]
    openings = entropy.scalars(size)
    columns = dict(zip(order, _bases(size), strict=True))
    commitments = [G.times_secret(openings[source]) + columns[source] for source in range(size)]

    u = _weights(context, key, before, rows, commitments)
    v = [u[source] for source in order]
    links, chain, link, product_opening = entropy.scalars(size), [], generator("chain"), 0
    for link_opening, weight in zip(links, v, strict=True):
        link = G.times_secret(link_opening) + link.times_secret(weight)
        chain.append(link)
        product_opening = (product_opening * weight + link_opening) % ORDER

    column_masks = [-_dot(v, [row[column] for row in masks]) for column in range(width)]
    witness = [*v, *links, sum(openings), _dot(u, openings), product_opening, *column_masks]
    return Shuffle(rows, commitments, chain), witness


def shuffle_relation(
    context: bytes, key: Point, before: Pile, after: Shuffle, witness: Sequence[int] | None = None
) -> Relation:
    size, width = len(before), len(before[0])
    u = _weights(context, key, before, after.rows, after.commitments)
    bases, chain = _bases(size), [generator("chain"), *after.chain]
    # The unknowns: v, the chain's openings, these three openings, and a mask for each column.
    sums, weights, product, masks = range(2 * size, 2 * size + 4)
    equations = [
        Equation(total(after.commitments) - total(bases), [(sums, G)]),
        Equation(weighted(u, after.commitments), [(weights, G), *enumerate(bases)]),
        *(Equation(chain[i + 1], [(size + i, G), (i, chain[i])]) for i in range(size)),
        Equation(chain[-1] - chain[0].times(prod(u)), [(product, G)]),
    ]
    for column in range(width):
        inputs = fold(u, [row[column] for row in before])
        outputs = [row[column] for row in after.rows]
        equations += [
            Equation(inputs.a, [(masks + column, G), *enumerate(each.a for each in outputs)]),
            Equation(inputs.b, [(masks + column, key), *enumerate(each.b for each in outputs)]),
        ]
    return Relation(masks + width, equations, witness)


def _weights(
    context: bytes, key: Point, before: Pile, after: Pile, commitments: Sequence[Point]
) -> list[int]:
    piles = _encode_pile(before), _encode_pile(after)
    subject = digest("shuffle", context, bytes(key), *piles, encode_points(commitments))
    return [hash_to_scalar("weight", subject, index) for index in range(len(before))]


def _bases(size: int) -> list[Point]:
    return [generator("permutation", index) for index in range(size)]


def _encode_pile(pile: Pile) -> bytes:
    return b"".join(map(encode_ciphertexts, pile))


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(left, right, strict=True)) % ORDER
