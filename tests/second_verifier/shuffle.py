"""Groth's argument, one equation at a time: cryptography.md, "The shuffle"."""

from math import prod

from tests.second_verifier.body import Body
from tests.second_verifier.group import Ciphertext, G, Hs, Point, dot, gen, lift, q, shorts
from tests.second_verifier.hashing import H
from tests.second_verifier.refusal import require
from tests.second_verifier.statements import Row


def com(v: list[int], r: int) -> Point:
    return r * G + dot(v, [gen("permutation", i) for i in range(len(v))])


def check_shuffle(body: Body, K: Point, pile: list[Row]) -> list[Row]:
    """Read a shuffle of the pile under K, and give its output."""
    rows = [[lift(value) for value in row] for row in pile]
    N, W = len(rows), len(rows[0])

    out = [body.ciphertexts(W) for _ in range(N)]
    c, c_d = body.points(2)
    E = body.ciphertexts(W)
    f, Z = body.scalars(N), body.scalars(W)
    k_d, k_delta, k_a = body.points(3)
    z, g = body.scalar(), body.scalars(N)
    z_delta, g_delta = body.scalar(), body.scalars(N - 1)

    s = H("shuffle", body.context, K, rows, out, [c, c_d, E])
    t = shorts(s, N)
    s2 = H("shuffle answers", s, [scalar.to_bytes(32, "big") for scalar in f + Z])
    mu = Hs("spacing", s2)
    x = Hs("root", s2)
    e = Hs("permutation challenge", s2, [k_d, k_delta, k_a])
    m = [mu * (j + 1) + t[j] for j in range(N)]

    for k in range(W):
        after = dot(f, [row[k] for row in out], 0)
        before = dot(t, [row[k] for row in rows], 0)
        mask = Ciphertext(Z[k] * G, Z[k] * K)
        require(after == before + E[k] + mask, "a shuffle changes a column")

    contents = mu * c + c_d + com(f, 0)
    require(e * contents + k_d == com(g, z), "a shuffle's contents don't open")
    require(e * k_a + k_delta == com(g_delta, z_delta), "a shuffle's corrections don't open")

    F = g[0] - e * x
    for i in range(N - 1):
        F = (F * (g[i + 1] - e * x) + g_delta[i]) * pow(e, -1, q) % q
    require(F % q == e * prod(m_j - x for m_j in m) % q, "a shuffle's order is no permutation")
    return out
