"""Shufflers that cheat, and then make the best proof that they can."""

from unittest.mock import patch

from lanfox.crypto import shuffle
from lanfox.crypto.elgamal import Ciphertext, encode_ciphertexts
from lanfox.crypto.group import IDENTITY, Reader
from lanfox.crypto.relations import J
from lanfox.crypto.sigma import FalseProof
from lanfox.wire import Malformed
from tests.crypto.kit import CONTEXT, KEY, SPOILER, encrypted, entropy

PILE = [[encrypted(value), encrypted(value + 10)] for value in range(3)]
ROTATION = [1, 2, 0]
ROTATED = [PILE[1], PILE[2], PILE[0]]


def dealt(rows, order=ROTATION, matrix=None):
    """Publish these rows, re-encrypted, and prove that they follow `order`.

    With a matrix, the first check is answered with the weights that the matrix makes of the true ones.
    """
    source, weights = entropy("shuffler"), shuffle.hash_to_weights
    masks = [source.scalars(2) for _ in rows]
    rows = [[rows[i][k].reencrypted(KEY, masks[i][k]) for k in range(2)] for i in range(3)]

    def mixed(subject, size):
        true = weights(subject, size)
        return [sum(x * y for x, y in zip(line, true, strict=True)) for line in matrix] if matrix else true

    with patch.object(shuffle, "hash_to_weights", mixed):
        proof = shuffle.prove_shuffle(CONTEXT, KEY, PILE, rows, order, masks, source)
    return b"".join(map(encode_ciphertexts, rows)) + proof


def verdict(body, before=PILE, key=KEY, context=CONTEXT):
    """Why it is refused, or None."""
    reader = Reader(body)
    try:
        shuffle.check_shuffle(context, key, before, reader)
        reader.end()
    except (Malformed, FalseProof) as reason:
        return str(reason)
    return None


def is_shuffle(*arguments, **named):
    return verdict(*arguments, **named) is None


def _plus(row, other):
    return [cell + more for cell, more in zip(row, other, strict=True)]


_ONE, _NOTHING = Ciphertext.plain(1), Ciphertext.plain(0)
_FIRST, _SECOND, _THIRD = PILE

# The rows that each cheat deals, the order that it commits to, and any matrix.
CHEATS = {
    "a row is dealt twice": ([_SECOND, _SECOND, _FIRST],),
    "a row is dealt twice, and the order says so": ([_SECOND, _SECOND, _FIRST], [1, 1, 0]),
    "a card is replaced": ([[_SECOND[0], encrypted(99)], _THIRD, _FIRST],),
    "a card is spoilt in its first half": ([_plus(_SECOND, [SPOILER, _NOTHING]), _THIRD, _FIRST],),
    "the twin's base gets into a card": (
        [_plus(_SECOND, [_NOTHING, Ciphertext(-J, IDENTITY)]), _THIRD, _FIRST],
    ),
    "the columns are permuted apart": ([[_SECOND[0], _THIRD[1]], [_THIRD[0], _SECOND[1]], _FIRST],),
    "a row's columns are swapped": ([_SECOND[::-1], _THIRD, _FIRST],),
    "one is moved from a card to another": (
        [_plus(_SECOND, [_ONE, _NOTHING]), _plus(_THIRD, [-_ONE, _NOTHING]), _FIRST],
    ),
    # This one passes every check but the product's.
    "rows are mixed by a matrix that is no permutation": (
        [_plus(_plus(_FIRST, _FIRST), _SECOND), [-cell for cell in _FIRST], _THIRD],
        [0, 1, 2],
        [[0, 1, 0], [-1, 2, 0], [0, 0, 1]],
    ),
}
