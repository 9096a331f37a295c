"""What is proved: cryptography.md, "Statements", and the conditions of dealer.md, "Values"."""

from collections.abc import Iterable
from dataclasses import dataclass

from tests.second_verifier.group import Ciphertext, G, J, O, Point, dot, gen, lift, q, shorts
from tests.second_verifier.hashing import H
from tests.second_verifier.refusal import require
from tests.second_verifier.sigma import And, Any, Relation, Same, Statement

Row = list[Ciphertext | int]


def weights(s: bytes, n: int) -> list[int]:
    return [1, *shorts(s, n - 1)] if n else []


def Owns(X: Point, Y: Point) -> Relation:
    require(X != O, "the key is the identity")
    return Same((G, X), (J, Y))


def Equals(Y: Point, card: Ciphertext, m: int) -> Relation:
    return Same((card.a + J, card.b + Y - m * G))


def Differs(Y: Point, card: Ciphertext, m: int) -> Relation:
    return Relation(2, [(G, [(0, card.b + Y - m * G), (1, card.a + J)])])


def Encrypts(K: Point, value: Ciphertext) -> Relation:
    return Relation(2, [(value.a, [(0, G)]), (value.b, [(0, K), (1, G)])])


def Shares(context: bytes, X: Point, A: list[Point], S: list[Point]) -> Relation:
    t = weights(H("shares", context, X, A, S), len(A))
    return Same((G, X), (dot(t, A), dot(t, S)))


def Blinds(K: Point, value: Ciphertext, blinded: Ciphertext, F: Point) -> Relation:
    require(F != O, "the factor is zero")
    equations = [
        (F, [(0, gen("blinding", 0))]),
        (blinded.a, [(0, value.a), (1, G)]),
        (blinded.b, [(0, value.b), (1, K)]),
    ]
    return Relation(2, equations)


def Copies(context: bytes, K: Point, options: list[Row], output: Row) -> list[Relation]:
    """The statement for each row of the options, in order."""
    cells = [cell_bytes(cell) for row in options for cell in row]
    t = weights(H("pick", context, K, output, cells), len(output))
    folded_output = dot(t, output, 0)
    differences = [lift(dot(t, row, 0)) - folded_output for row in options]
    return [Same((G, difference.a), (K, difference.b)) for difference in differences]


def cell_bytes(cell: Ciphertext | int) -> bytes:
    if isinstance(cell, int):
        return b"\x00" + (cell % q).to_bytes(32, "big")
    return b"\x01" + bytes(cell)


@dataclass(frozen=True)
class Card:
    """A ciphertext under one seat's key, with the twin of that key."""

    Y: Point
    ciphertext: Ciphertext


def Holds(card: Card, values: Iterable[int]) -> Statement:
    return Any([Equals(card.Y, card.ciphertext, m) for m in sorted(set(values))])


def Lacks(card: Card, values: Iterable[int]) -> Statement:
    return And([Differs(card.Y, card.ciphertext, m) for m in sorted(set(values))])


def AllOf(*parts: Statement) -> Statement:
    return And(list(parts))


def AnyOf(*parts: Statement) -> Statement:
    return Any(list(parts))
