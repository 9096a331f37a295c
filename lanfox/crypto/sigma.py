"""The one proof builder: linear relations between points, joined by AND and OR.

A `Relation` is Schnorr's protocol for several equations at once. An `Or` splits its challenge among
its parts (Cramer, Damgård and Schoenmakers), and Fiat-Shamir makes the challenge a hash. A proof
lists the challenge, and then, depth first, each `Or`'s challenges but the last and each relation's
responses. The verifier recomputes the commitments and compares their hash.

The prover first *simulates* the whole proof, with random challenges and responses. Then it moves the
true branch to the real challenge: adding d to a relation's challenge and d times the witness to its
responses leaves its commitments as they were. So its group operations don't depend on what is true.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct

from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import (
    ORDER,
    G,
    Point,
    Reader,
    encode_points,
    encode_scalars,
    hash_to_scalar,
    weighted,
    weighted_secretly,
)
from lanfox.crypto.hashing import digest, framed


class FalseProof(ValueError):
    pass


class Equation(Struct, frozen=True):
    """target = the sum of witness[index] * base, over the terms."""

    target: Point
    terms: Sequence[tuple[int, Point]]


class Relation(Struct, frozen=True):
    unknowns: int
    equations: Sequence[Equation]
    witness: Sequence[int] | None = None  # given by a prover, for a relation that is true


class And(Struct, frozen=True):
    parts: Sequence[Statement]


class Or(Struct, frozen=True):
    parts: Sequence[Statement]


Statement: TypeAlias = Relation | And | Or

_Combination: TypeAlias = Callable[[list[int], list[Point]], Point]
_FALSE = Relation(0, [Equation(G, [])])


def any_of(parts: Sequence[Statement]) -> Statement:
    return Or(parts) if parts else _FALSE


def same_logarithm(*pairs: tuple[Point, Point], witness: int | None = None) -> Relation:
    """One scalar takes each pair's base to its target."""
    equations = [Equation(target, [(0, base)]) for base, target in pairs]
    return Relation(1, equations, None if witness is None else [witness])


def prove(kind: str, context: bytes, statement: Statement, entropy: Entropy) -> bytes:
    """If the witnesses don't make the statement true, neither is the proof."""
    subject = _subject(kind, context, statement)
    entropy = entropy.branch("proof", subject)
    first = entropy.scalar()
    scalars: list[int] = []

    def draw() -> int:
        scalars.append(entropy.scalar())
        return scalars[-1]

    challenge = _challenge(subject, _commitments(statement, first, draw, weighted_secretly))
    return encode_scalars([challenge, *_moved(statement, challenge - first, iter(scalars))])


def verify(kind: str, context: bytes, statement: Statement, proof: Reader) -> None:
    """Raises FalseProof, or Malformed."""
    challenge = proof.scalar()
    commitments = _commitments(statement, challenge, proof.scalar, weighted)
    if challenge != _challenge(_subject(kind, context, statement), commitments):
        raise FalseProof(kind)


def _subject(kind: str, context: bytes, statement: Statement) -> bytes:
    return digest("statement", kind.encode(), context, _encoded(statement))


def _challenge(subject: bytes, commitments: Iterator[Point]) -> int:
    return hash_to_scalar("challenge", subject, encode_points(commitments))


def _encoded(statement: Statement) -> bytes:
    if isinstance(statement, Relation):
        equations = [
            bytes(equation.target) + b"".join([i.to_bytes(2, "big") + bytes(p) for i, p in equation.terms])
            for equation in statement.equations
        ]
        return framed("relation", statement.unknowns, *equations)
    return framed("and" if isinstance(statement, And) else "or", *map(_encoded, statement.parts))


def _commitments(
    statement: Statement, challenge: int, scalar: Callable[[], int], combine: _Combination
) -> Iterator[Point]:
    if isinstance(statement, Relation):
        responses = [scalar() for _ in range(statement.unknowns)]
        for equation in statement.equations:
            weights, points = [-challenge], [equation.target]
            for index, base in equation.terms:
                weights.append(responses[index])
                points.append(base)
            yield combine(weights, points)
        return
    if isinstance(statement, And):
        challenges = [challenge] * len(statement.parts)
    else:
        challenges = [scalar() for _ in statement.parts[1:]]
        challenges.append((challenge - sum(challenges)) % ORDER)
    for part, share in zip(statement.parts, challenges, strict=True):
        yield from _commitments(part, share, scalar, combine)


def _moved(statement: Statement, shift: int, scalars: Iterator[int]) -> Iterator[int]:
    """The simulated scalars, for a challenge that is greater by `shift`."""
    if isinstance(statement, Relation):
        for secret in statement.witness or [0] * statement.unknowns:
            yield next(scalars) + shift * secret
        return
    shifts = [shift] * len(statement.parts)
    if isinstance(statement, Or):
        known = [_is_known(part) for part in statement.parts]
        true = known.index(max(known))
        shifts = [shift * (index == true) for index in range(len(known))]
        yield from [next(scalars) + each for each in shifts[:-1]]
    for part, each in zip(statement.parts, shifts, strict=True):
        yield from _moved(part, each, scalars)


def _is_known(statement: Statement) -> bool:
    if isinstance(statement, Relation):
        return statement.witness is not None
    known = [_is_known(part) for part in statement.parts]
    return all(known) if isinstance(statement, And) else any(known)
