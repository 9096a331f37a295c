"""Groth's argument that one pile is another, permuted and re-encrypted (IACR ePrint 2005/246).

The shuffler commits to its permutation π, and to a random d for each row. A hash then gives a weight t
to each input row, and the shuffler answers with f[i] = t[π(i)] + d[i]. Two checks remain:

1. In each column, the outputs weighted by f re-encrypt the inputs weighted by t, plus a ciphertext
   that was sent beforehand to cancel the d.
2. The f do follow the committed π. For a hashed μ, the commitments add up to one that holds
   μπ(i) + t[π(i)], and that is shown to be a permutation of the public μj + t[j].
"""

from collections.abc import Sequence
from typing import TypeAlias

from lanfox.crypto.elgamal import Ciphertext, encode_ciphertexts, read_ciphertexts
from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    Reader,
    encode_points,
    encode_scalars,
    hash_to_scalar,
    hash_to_weights,
    weighted,
    weighted_secretly,
)
from lanfox.crypto.hashing import digest
from lanfox.crypto.permutation import Committed, check_permutation, commit, commit_to_order, prove_permutation
from lanfox.crypto.sigma import FalseProof

Pile: TypeAlias = Sequence[Sequence[Ciphertext]]


def shuffle(context: bytes, key: Point, before: Pile, order: Sequence[int], entropy: Entropy) -> bytes:
    """The new pile and its proof. Output row i re-encrypts input row order[i]."""
    masks = [entropy.scalars(len(row)) for row in before]
    after = [
        [each.reencrypted(key, mask) for each, mask in zip(before[source], row_masks, strict=True)]
        for source, row_masks in zip(order, masks, strict=True)
    ]
    return _encode_pile(after) + prove_shuffle(context, key, before, after, order, masks, entropy)


def prove_shuffle(
    context: bytes,
    key: Point,
    before: Pile,
    after: Pile,
    order: Sequence[int],
    masks: Sequence[Sequence[int]],
    entropy: Entropy,
) -> bytes:
    d, column_masks = entropy.scalars(len(after)), entropy.scalars(len(after[0]))
    order_opening, d_opening = entropy.scalars(2)
    commitments = [commit_to_order(order, order_opening), commit([-each for each in d], d_opening)]
    cancellers = [
        Ciphertext(*(weighted_secretly([*d, -mask], half) for half in _halves(column, key)))
        for column, mask in zip(zip(*after, strict=True), column_masks, strict=True)
    ]
    first = encode_points(commitments) + encode_ciphertexts(cancellers)
    subject = _subject(context, key, before, after, first)

    t = hash_to_weights(subject, len(before))
    moved = [t[source] for source in order]
    f = [weight + each for weight, each in zip(moved, d, strict=True)]
    z = [_dot(moved, own) + mask for own, mask in zip(zip(*masks, strict=True), column_masks, strict=True)]
    answers = encode_scalars([*f, *z])

    subject, spacing, contents = _contents(subject, answers, t)
    opening = spacing * order_opening + d_opening
    return first + answers + prove_permutation(subject, [contents[j] for j in order], opening, entropy)


def check_shuffle(context: bytes, key: Point, before: Pile, reader: Reader) -> Pile:
    """Reads the new pile and its proof. Raises FalseProof, or Malformed."""
    after = [read_ciphertexts(reader, len(row)) for row in before]
    of_order, of_d = commitments = reader.points(2)
    cancellers = read_ciphertexts(reader, len(before[0]))
    f, z = reader.scalars(len(before)), reader.scalars(len(before[0]))
    subject = _subject(
        context, key, before, after, encode_points(commitments) + encode_ciphertexts(cancellers)
    )
    t = hash_to_weights(subject, len(before))

    for at, (canceller, mask) in enumerate(zip(cancellers, z, strict=True)):
        cells = [*(row[at] for row in after), *(row[at] for row in before), canceller]
        for half in _halves(cells, key):
            if weighted([*f, *(-weight for weight in t), -1, -mask], half) != IDENTITY:
                raise FalseProof("the rows are not the same")

    subject, spacing, contents = _contents(subject, encode_scalars([*f, *z]), t)
    check_permutation(subject, Committed(of_order.times(spacing) + of_d, f), contents, reader)
    return after


def _subject(context: bytes, key: Point, before: Pile, after: Pile, first: bytes) -> bytes:
    return digest("shuffle", context, bytes(key), _encode_pile(before), _encode_pile(after), first)


def _contents(subject: bytes, answers: bytes, t: Sequence[int]) -> tuple[bytes, int, list[int]]:
    """The subject with the answers in it, μ, and each μj + t[j], with j counted from 1."""
    subject = digest("shuffle answers", subject, answers)
    spacing = hash_to_scalar("spacing", subject)
    return subject, spacing, [spacing * j + weight for j, weight in enumerate(t, 1)]


def _halves(cells: Sequence[Ciphertext], key: Point) -> tuple[list[Point], list[Point]]:
    """Each half of the ciphertexts, followed by the base that re-encrypts it."""
    return [*(each.a for each in cells), G], [*(each.b for each in cells), key]


def _encode_pile(pile: Pile) -> bytes:
    return b"".join(map(encode_ciphertexts, pile))


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(left, right, strict=True)) % ORDER
