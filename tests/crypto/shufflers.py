"""Shufflers that cheat, and then make the best proof that they can."""

from lanfox.crypto.elgamal import Ciphertext
from lanfox.crypto.group import G, Reader, generator, total
from lanfox.crypto.shuffle import Shuffle, _weights, shuffle_relation
from lanfox.wire import Malformed
from tests.crypto.kit import CONTEXT, KEY, SPOILER, accepts, encrypted, entropy, prove

PILE = [[encrypted(value), encrypted(value + 10)] for value in range(3)]
ROTATION = [[0, 1, 0], [0, 0, 1], [1, 0, 0]]
ROTATED = [PILE[1], PILE[2], PILE[0]]


def dealt(rows, matrix=ROTATION):
    """Publish these rows, re-encrypted, and prove that `matrix` takes PILE's weights to theirs."""
    source = entropy("shuffler")
    masks, openings, links = [source.scalars(2) for _ in rows], source.scalars(3), source.scalars(3)
    rows = [[rows[i][k].reencrypted(KEY, masks[i][k]) for k in range(2)] for i in range(3)]
    commitments = [
        total([G.times(openings[j]), *(generator("permutation", i).times(matrix[i][j]) for i in range(3))])
        for j in range(3)
    ]
    u = _weights(CONTEXT, KEY, PILE, rows, commitments)
    v = [_dot(line, u) for line in matrix]
    chain, product = [generator("chain")], 0
    for link, weight in zip(links, v, strict=True):
        chain.append(G.times(link) + chain[-1].times(weight))
        product = product * weight + link
    column_masks = [-_dot(v, column) for column in zip(*masks, strict=True)]
    witness = [*v, *links, sum(openings), _dot(u, openings), product, *column_masks]
    after = Shuffle(rows, commitments, chain[1:])
    return bytes(after) + prove(shuffle_relation(CONTEXT, KEY, PILE, after, witness), "shuffle")


def is_shuffle(body, before=PILE, key=KEY, context=CONTEXT):
    reader = Reader(body)
    try:
        after = Shuffle.read(reader, before)
    except Malformed:
        return False
    return accepts(shuffle_relation(context, key, before, after), reader.rest(), "shuffle", context)


def _dot(left, right):
    return sum(x * y for x, y in zip(left, right, strict=True))


def _plus(row, other):
    return [cell + more for cell, more in zip(row, other, strict=True)]


_ONE, _NOTHING = Ciphertext.plain(1), Ciphertext.plain(0)
_FIRST, _SECOND, _THIRD = PILE

# The rows that each cheat deals, and the matrix that it commits to.
CHEATS = {
    "a row is dealt twice": ([_SECOND, _SECOND, _FIRST], ROTATION),
    "a row is dealt twice, and the matrix says so": (
        [_SECOND, _SECOND, _FIRST],
        [[0, 1, 0], [0, 1, 0], [1, 0, 0]],
    ),
    "a card is replaced": ([[_SECOND[0], encrypted(99)], _THIRD, _FIRST], ROTATION),
    "a card is spoilt in its first half": ([_plus(_SECOND, [SPOILER, _NOTHING]), _THIRD, _FIRST], ROTATION),
    "the columns are permuted apart": ([[_SECOND[0], _THIRD[1]], [_THIRD[0], _SECOND[1]], _FIRST], ROTATION),
    "a row's columns are swapped": ([_SECOND[::-1], _THIRD, _FIRST], ROTATION),
    "one is moved from a card to another": (
        [_plus(_SECOND, [_ONE, _NOTHING]), _plus(_THIRD, [-_ONE, _NOTHING]), _FIRST],
        ROTATION,
    ),
    # This one satisfies every equation but the product's.
    "rows are mixed by a matrix that is no permutation": (
        [_plus(_plus(_FIRST, _FIRST), _SECOND), [-cell for cell in _FIRST], _THIRD],
        [[0, 1, 0], [-1, 2, 0], [0, 0, 1]],
    ),
}
