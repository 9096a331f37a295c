"""Trees of statements, and their proofs: cryptography.md, "Sigma proofs".

Each node has its encoding, and `visit`, which reads its part of a proof for the challenge e
and gives the commitments that this implies.
"""

from dataclasses import dataclass
from functools import reduce

from tests.second_verifier.body import Body
from tests.second_verifier.group import G, O, Point, short
from tests.second_verifier.hashing import H, join, u16
from tests.second_verifier.refusal import require

Equation = tuple[Point, list[tuple[int, Point]]]  # T, and (i, B) for each term w[i]·B


@dataclass
class Relation:
    n: int
    equations: list[Equation]

    def __bytes__(self) -> bytes:
        encoded = b"=" + u16(self.n) + u16(len(self.equations))
        for T, terms in self.equations:
            encoded += join([T, u16(len(terms)), [(u16(i), B) for i, B in terms]])
        return encoded

    def visit(self, proof: Body, e: bytes) -> list[Point]:
        z = proof.scalars(self.n)
        return [sum((z[i] * B for i, B in terms), O) - short(e) * T for T, terms in self.equations]

    def is_satisfied_by(self, w: list[int]) -> bool:
        return all(sum((w[i] * B for i, B in terms), O) == T for T, terms in self.equations)


@dataclass
class And:
    parts: list

    def __bytes__(self) -> bytes:
        return b"&" + u16(len(self.parts)) + join(self.parts)

    def visit(self, proof: Body, e: bytes) -> list[Point]:
        return [point for part in self.parts for point in part.visit(proof, e)]


@dataclass
class Or:
    parts: list

    def __bytes__(self) -> bytes:
        return b"|" + u16(len(self.parts)) + join(self.parts)

    def visit(self, proof: Body, e: bytes) -> list[Point]:
        challenges = [proof.take(16) for _ in self.parts[1:]]
        challenges.append(reduce(xor, challenges, e))
        pairs = zip(self.parts, challenges, strict=True)
        return [point for part, own in pairs for point in part.visit(proof, own)]


Statement = Relation | And | Or


def xor(left: bytes, right: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(left, right, strict=True))


def Any(parts: list[Statement]) -> Statement:
    return Or(parts) if parts else Relation(0, [(G, [])])


def Same(*pairs: tuple[Point, Point]) -> Relation:
    return Relation(1, [(T, [(0, B)]) for B, T in pairs])


def check_proof(body: Body, kind: str, statement: Statement) -> None:
    subject = H("statement", kind, body.context, statement)
    c = body.take(16)
    commitments = statement.visit(body, c)
    require(c == H("challenge", subject, commitments)[:16], f"a false {kind} proof")
