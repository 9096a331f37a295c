"""The one proof builder: linear relations between points, joined by AND and OR.

A `Relation` is Schnorr's protocol for several equations at once. An `Or` splits its challenge among
its parts (Cramer, Damgård and Schoenmakers), and Fiat-Shamir makes the challenge a hash. Challenges
are 128 bits, split by exclusive or, and count as short scalars. A proof lists the challenge, and
then, depth first, each `Or`'s challenges but the last and each relation's responses. The verifier
recomputes the commitments and compares their hash.

The prover first *simulates* the whole proof for the challenge 0, with random draws. Then it moves the
true branch to the real challenge: adding d to a relation's challenge and d times the witness to its
responses leaves its commitments as they were. So its group operations don't depend on what is true.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import xor
from typing import TypeAlias

from msgspec import Struct

from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import (
    SHORT_BYTES,
    G,
    Point,
    Reader,
    encode_points,
    encode_scalars,
    short_scalar,
    weighted,
    weighted_secretly,
)
from lanfox.crypto.hashing import digest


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
    parts: Sequence[Proposition]


class Or(Struct, frozen=True):
    parts: Sequence[Proposition]


Proposition: TypeAlias = Relation | And | Or

_Combination: TypeAlias = Callable[[list[int], list[Point]], Point]
_NODE, _RELATION = struct.Struct(">cH"), struct.Struct(">cHH")
_FALSE = Relation(0, [Equation(G, [])])


def any_of(parts: Sequence[Proposition]) -> Proposition:
    return Or(parts) if parts else _FALSE


def same_logarithm(*pairs: tuple[Point, Point], witness: int | None = None) -> Relation:
    """One scalar takes each pair's base to its target."""
    equations = [Equation(target, [(0, base)]) for base, target in pairs]
    return Relation(1, equations, None if witness is None else [witness])


def prove(kind: str, context: bytes, statement: Proposition, entropy: Entropy) -> bytes:
    """If the witnesses don't make the statement true, neither is the proof."""
    subject = _subject(kind, context, statement)
    draws = _Draws(entropy.branch("proof", subject))
    challenge = _challenge(subject, _commitments(statement, 0, draws, weighted_secretly))
    return challenge.to_bytes(SHORT_BYTES) + b"".join(_moved(statement, 0, challenge, iter(draws.drawn)))


def verify(kind: str, context: bytes, statement: Proposition, proof: Reader) -> None:
    """Raises FalseProof, or Malformed."""
    challenge = proof.short()
    commitments = _commitments(statement, challenge, proof, weighted)
    if challenge != _challenge(_subject(kind, context, statement), commitments):
        raise FalseProof(kind)


class _Draws:
    """Stands in for a proof while it is simulated."""

    def __init__(self, entropy: Entropy) -> None:
        self._entropy = entropy
        self.drawn: list[int] = []

    def short(self) -> int:
        self.drawn.append(self._entropy.below(256**SHORT_BYTES))
        return self.drawn[-1]

    def scalars(self, number: int) -> list[int]:
        self.drawn += (scalars := self._entropy.scalars(number))
        return scalars


def _subject(kind: str, context: bytes, statement: Proposition) -> bytes:
    return digest("statement", kind.encode(), context, b"".join(_encoded(statement, [])))


def _challenge(subject: bytes, commitments: list[Point]) -> int:
    return int.from_bytes(digest("challenge", subject, encode_points(commitments))[:SHORT_BYTES])


def _encoded(statement: Proposition, pieces: list[bytes]) -> list[bytes]:
    """Each node after its kind and counts, so that no two statements give the same bytes."""
    if not isinstance(statement, Relation):
        pieces.append(_NODE.pack(b"&" if isinstance(statement, And) else b"|", len(statement.parts)))
        for part in statement.parts:
            _encoded(part, pieces)
        return pieces
    pieces.append(_RELATION.pack(b"=", statement.unknowns, len(statement.equations)))
    for equation in statement.equations:
        pieces += bytes(equation.target), len(equation.terms).to_bytes(2)
        for index, base in equation.terms:
            pieces += index.to_bytes(2), bytes(base)
    return pieces


def _commitments(
    statement: Proposition, challenge: int, proof: Reader | _Draws, combine: _Combination
) -> list[Point]:
    commitments = []
    if isinstance(statement, Relation):
        negated, responses = -short_scalar(challenge), proof.scalars(statement.unknowns)
        for equation in statement.equations:
            weights, points = [negated], [equation.target]
            for index, base in equation.terms:
                weights.append(responses[index])
                points.append(base)
            commitments.append(combine(weights, points))
    else:
        for part, share in zip(statement.parts, _split(statement, challenge, proof.short), strict=True):
            commitments += _commitments(part, share, proof, combine)
    return commitments


def _split(statement: And | Or, challenge: int, short: Callable[[], int]) -> list[int]:
    if isinstance(statement, And):
        return [challenge] * len(statement.parts)
    shares = [short() for _ in statement.parts[1:]]
    return [*shares, reduce(xor, shares, challenge)]


def _moved(statement: Proposition, simulated: int, real: int, drawn: Iterator[int]) -> Iterator[bytes]:
    """The proof for the real challenge, from what was drawn for the simulated one."""
    if isinstance(statement, Relation):
        shift = short_scalar(real) - short_scalar(simulated)
        witness = statement.witness or [0] * statement.unknowns
        yield encode_scalars([next(drawn) + shift * secret for secret in witness])
        return
    before = _split(statement, simulated, partial(next, drawn))
    after = [real] * len(before)
    if isinstance(statement, Or):
        known = [_is_known(part) for part in statement.parts]
        true = known.index(max(known))
        after = [share ^ (simulated ^ real) * (index == true) for index, share in enumerate(before)]
        yield from [share.to_bytes(SHORT_BYTES) for share in after[:-1]]
    for part, old, new in zip(statement.parts, before, after, strict=True):
        yield from _moved(part, old, new, drawn)


def _is_known(statement: Proposition) -> bool:
    if isinstance(statement, Relation):
        return statement.witness is not None
    known = [_is_known(part) for part in statement.parts]
    return all(known) if isinstance(statement, And) else any(known)
