"""Groth's "shuffle of known contents" (IACR ePrint 2005/246).

A Pedersen commitment holds a list m. It is a permutation of a public list if both have the same
product of (item - x) for a hashed x. The prover opens the commitment under a mask, as f = em + d, and
sends what the verifier needs to multiply the f together without the masks piling up.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    Reader,
    encode_points,
    encode_scalars,
    generator,
    hash_to_scalar,
    total,
    weighted,
    weighted_secretly,
)
from lanfox.crypto.sigma import FalseProof


class Committed(NamedTuple):
    """point + commit(plus, 0), which the verifier never has to work out."""

    point: Point
    plus: Sequence[int]


def commit(values: Sequence[int], opening: int) -> Point:
    return weighted_secretly([opening, *values], _bases(len(values)))


def commit_to_order(order: Sequence[int], opening: int) -> Point:
    """`commit` of each place plus 1, by additions alone: as many for one order as for any other."""
    bases = _bases(len(order))[1:]
    repeated = [base for base, place in zip(bases, order, strict=True) for _ in range(place + 1)]
    return total([G.times_secret(opening), *repeated])


def prove_permutation(subject: bytes, m: Sequence[int], opening: int, entropy: Entropy) -> bytes:
    """`subject` must be a hash of the commitment and of the public list."""
    x, size = hash_to_scalar("root", subject), len(m)
    a = list(accumulate([item - x for item in m], _times))
    delta = [*entropy.scalars(size - 1), 0]  # masks for the running products a, of which the last is public
    d = [delta[0], *entropy.scalars(size - 1)]
    r_d, r_delta, r_a = entropy.scalars(3)
    constant = [-delta[i] * d[i + 1] for i in range(size - 1)]
    linear = [delta[i + 1] - (m[i + 1] - x) * delta[i] - a[i] * d[i + 1] for i in range(size - 1)]
    first = encode_points([commit(d, r_d), commit(constant, r_delta), commit(linear, r_a)])
    e = hash_to_scalar("permutation challenge", subject, first)
    secrets, masks = [opening, *m, r_a, *linear], [r_d, *d, r_delta, *constant]
    return first + encode_scalars([e * secret + mask for secret, mask in zip(secrets, masks, strict=True)])


def check_permutation(subject: bytes, c: Committed, contents: Sequence[int], reader: Reader) -> None:
    """Raises FalseProof, or Malformed."""
    x, size = hash_to_scalar("root", subject), len(contents)
    c_d, c_delta, c_a = first = reader.points(3)
    (z, *f), (z_delta, *f_delta) = reader.scalars(1 + size), reader.scalars(size)
    e = hash_to_scalar("permutation challenge", subject, encode_points(first))

    # After i factors this is e^i times their product, plus a mask that is zero at the end.
    running, expected, power = f[0] - e * x, e * (contents[0] - x), 1
    for factor, correction, item in zip(f[1:], f_delta, contents[1:], strict=True):
        running = (running * (factor - e * x) + power * correction) % ORDER
        expected, power = expected * e * (item - x) % ORDER, _times(power, e)
    if (running - expected) % ORDER:
        raise FalseProof("the products differ")

    # ec + c_d opens as f, and e·c_a + c_delta as f_delta. A hashed weight makes that one equation.
    w = hash_to_scalar(
        "permutation weight", subject, encode_points(first), encode_scalars([z, *f, z_delta, *f_delta])
    )
    opened = [z + w * z_delta]
    opened += [own - e * plus + w * other for own, plus, other in zip(f, c.plus, [*f_delta, 0], strict=True)]
    if weighted([*opened, -e, -1, -w * e, -w], [*_bases(size), c.point, c_d, c_a, c_delta]) != IDENTITY:
        raise FalseProof("a commitment is opened falsely")


@cache
def _bases(size: int) -> tuple[Point, ...]:
    return G, *(generator("permutation", index) for index in range(size))


def _times(left: int, right: int) -> int:
    return left * right % ORDER
