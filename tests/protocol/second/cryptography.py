"""protocol/cryptography.md, as it is written.

This folder is a second verifier, so that the pages are tested as well as the code. It takes nothing from
lanfox but the group's arithmetic, which tests/crypto checks against OpenSSL. Keep it that way. It is for
transcripts of chicken and forest that the tests give it, and isn't hardened against hostile files.
"""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from math import prod

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from lanfox.crypto.group import IDENTITY, ORDER, G, Point, total


class Refused(ValueError):
    pass


def require(condition, reason):
    if not condition:
        raise Refused(reason)


def joined(items):
    return b"".join(joined(item) if isinstance(item, list | tuple) else bytes(item) for item in items)


def frame(label, *parts):
    def piece(part):
        if isinstance(part, int):
            return piece(part.to_bytes(8, "big"))
        data = part.encode() if isinstance(part, str) else joined([part])
        return len(data).to_bytes(4, "big") + data

    return b"".join(map(piece, ["lanfox/" + label, *parts]))


def H(label, *parts):
    return sha256(frame(label, *parts)).digest()


def Hs(label, *parts):
    return int.from_bytes(H(label, *parts), "big") % ORDER


def check_signature(key, signature, label, *parts):
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, frame(label, *parts))
    except InvalidSignature:
        raise Refused("a false signature") from None


@cache
def gen(label, i, attempt=0):
    try:
        return Point.decode(b"\2" + H("generator", label, i, attempt))
    except ValueError:
        return gen(label, i, attempt + 1)


@dataclass(frozen=True)
class Cipher:
    a: Point
    b: Point

    def __bytes__(self):
        return bytes(self.a) + bytes(self.b)

    def __add__(self, other):
        return Cipher(self.a + cipher(other).a, self.b + cipher(other).b)

    __radd__ = __add__

    def __sub__(self, other):
        return Cipher(self.a - cipher(other).a, self.b - cipher(other).b)


@cache
def cipher(value):
    return Cipher(IDENTITY, G.times(value)) if isinstance(value, int) else value


class Body:
    """Bytes to be read in a context. Whatever is wrong with them raises ValueError."""

    def __init__(self, data, context=b""):
        self.left, self.context = data, context

    def take(self, size):
        require(len(self.left) >= size, "too short")
        taken, self.left = self.left[:size], self.left[size:]
        return taken

    def number(self, below, size=2):
        require((number := int.from_bytes(self.take(size), "big")) < below, "too large")
        return number

    def scalars(self, n):
        return [self.number(ORDER, 32) for _ in range(n)]

    def points(self, n):
        return [Point.decode(self.take(33)) for _ in range(n)]

    def ciphers(self, n):
        return [Cipher(*self.points(2)) for _ in range(n)]

    def end(self):
        require(not self.left, "too long")

    def proof(self, kind, statement):
        (c,) = self.scalars(1)
        subject = H("statement", kind, self.context, _encoded(statement))
        require(c == Hs("challenge", subject, list(self._visit(statement, c))), "a false proof")

    def _visit(self, statement, e):
        match statement:
            case "relation", n, equations:
                z = self.scalars(n)
                for target, terms in equations:
                    yield total([target.times(-e), *(base.times(z[i]) for i, base in terms)])
            case "and", parts:
                for part in parts:
                    yield from self._visit(part, e)
            case "or", parts:
                first = self.scalars(len(parts) - 1)
                for part, own in zip(parts, [*first, e - sum(first)], strict=True):
                    yield from self._visit(part, own)

    def shuffle(self, K, before):
        N, W = len(before), len(before[0])
        after, C, D = [self.ciphers(W) for _ in before], self.points(N), [*self.points(N), gen("chain", 0)]
        subject = H("shuffle", self.context, K, before, after, C)
        u, h = [Hs("weight", subject, j) for j in range(N)], [gen("permutation", i) for i in range(N)]
        equations = [
            (total(C) - total(h), [(2 * N, G)]),
            (_dot(u, C), [(2 * N + 1, G), *enumerate(h)]),
            *((D[i], [(N + i, G), (i, D[i - 1])]) for i in range(N)),
            (D[N - 1] - D[-1].times(prod(u)), [(2 * N + 2, G)]),
        ]
        for k in range(W):
            for half, base in ("a", G), ("b", K):
                ins, outs = ([getattr(row[k], half) for row in rows] for rows in (before, after))
                equations.append((_dot(u, ins), [(2 * N + 3 + k, base), *enumerate(outs)]))
        self.proof("shuffle", ("relation", 2 * N + 3 + W, equations))
        return after


def _encoded(statement):
    if statement[0] != "relation":
        return frame(statement[0], *map(_encoded, statement[1]))
    _, n, equations = statement
    return frame("relation", n, *([T, [(i.to_bytes(2, "big"), B) for i, B in ts]] for T, ts in equations))


def _dot(scalars, points):
    return total(point.times(scalar) for scalar, point in zip(scalars, points, strict=True))


def _weights(subject, n):
    return [1, *(Hs("weight", subject, i) for i in range(1, n))][:n]


def And(parts):
    return "and", list(parts)


def Any(parts):
    return ("or", parts) if (parts := list(parts)) else ("relation", 0, [(G, [])])


def Same(*pairs):
    return "relation", 1, [(target, [(0, base)]) for base, target in pairs]


def Owns(X):
    require(X != IDENTITY, "the key is the identity")
    return Same((G, X))


def Decrypts(X, card, m):
    return Same((G, X), (card.a, (card - m).b))


def Holds(X, card, values):
    return Any(Decrypts(X, card, m) for m in sorted(set(values)))


def Encrypts(K, value):
    return "relation", 2, [(value.a, [(0, G)]), (value.b, [(0, K), (1, G)])]


def Shares(context, X, A, S):
    t = _weights(H("shares", context, X, A, S), len(A))
    return Same((G, X), (_dot(t, A), _dot(t, S)))


def Blinds(K, value, blinded, F):
    require(F != IDENTITY, "the factor is zero")
    halves = [(blinded.a, [(0, value.a), (1, G)]), (blinded.b, [(0, value.b), (1, K)])]
    return "relation", 2, [(F, [(0, gen("blinding", 0))]), *halves]


def Copies(context, K, options, output):
    """The statement for each option."""

    def cell(value):
        return (b"\0", (value % ORDER).to_bytes(32, "big")) if isinstance(value, int) else (b"\1", value)

    t = _weights(H("pick", context, K, output, *([*map(cell, row)] for row in options)), len(output))

    def folded(row):
        plain = sum(w * each for w, each in zip(t, row, strict=True) if isinstance(each, int))
        hidden = [cipher(0) if isinstance(each, int) else each for each in row]
        return Cipher(_dot(t, [each.a for each in hidden]), _dot(t, [each.b for each in hidden])) + plain

    whole = folded(output)
    return [Same((G, gap.a), (K, gap.b)) for gap in (whole - folded(row) for row in options)]
