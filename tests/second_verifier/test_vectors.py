"""Every vector of protocol/vectors/, and the arithmetic under them."""

import json
from contextlib import nullcontext
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from tests.second_verifier import records, statements
from tests.second_verifier.body import Body
from tests.second_verifier.charter import Charter
from tests.second_verifier.group import G, Hs, J, O, Point, gen, q, shorts
from tests.second_verifier.hashing import H, commitment, frame, integer, open_packet
from tests.second_verifier.log import head_after
from tests.second_verifier.refusal import Refused
from tests.second_verifier.shuffle import check_shuffle
from tests.second_verifier.sigma import Any, check_proof

FOLDER = Path(__file__).parents[2] / "protocol" / "vectors"
FILES = {path.stem: json.loads(path.read_text("utf-8")) for path in FOLDER.glob("*.json")}
unhex = bytes.fromhex


def each(name):
    return pytest.mark.parametrize("v", FILES[name]["vectors"], ids=lambda v: v.get("about"))


def as_it_says(v):
    return nullcontext() if v["valid"] else pytest.raises(Refused)


def test_every_file_of_vectors_has_a_test():
    assert [name for name in FILES if f"test_{name}" not in globals()] == []


@each("hashes")
def test_hashes(v):
    parts = [part if isinstance(part, int) else unhex(part) for part in v["parts"]]
    assert frame(v["label"], *parts).hex() == v["frame"]
    assert H(v["label"], *parts).hex() == v["H"]
    assert Hs(v["label"], *parts) == int(v["Hs"], 16)


@each("generators")
def test_generators(v):
    assert bytes(gen(v["label"], v["index"])).hex() == v["point"]


@each("weights")
def test_weights(v):
    assert shorts(unhex(v["subject"]), len(v["weights"])) == [int(w, 16) for w in v["weights"]]


@each("points")
def test_points(v):
    with as_it_says(v):
        assert bytes(Point.decode(unhex(v["point"]))).hex() == v["point"]


@each("commitments")
def test_commitments(v):
    made = commitment(unhex(v["context"]), unhex(v["salt"]), unhex(v["value"]))
    assert (made.hex() == v["commitment"]) == v["valid"]


@each("packets")
def test_packets(v):
    with as_it_says(v):
        content = open_packet(unhex(v["key"]), unhex(v["context"]), unhex(v["packet"]))
        assert content.hex() == v["content"]


def argument(value):
    if isinstance(value, list):
        return [argument(item) for item in value]
    if isinstance(value, int) or value in ("Holds", "Lacks", "AllOf", "AnyOf"):
        return value
    return Body(unhex(value)).point() if len(value) == 128 else Body(unhex(value)).ciphertext()


def condition(Y, name, *parts):
    if name in ("Holds", "Lacks"):
        return getattr(statements, name)(statements.Card(Y, parts[0]), parts[1])
    return getattr(statements, name)(*(condition(Y, *part) for part in parts))


def check(v, proof):
    body, arguments = Body(proof, unhex(v["context"])), argument(v["arguments"])
    made_by = {
        "Owns": statements.Owns,
        "Encrypts": statements.Encrypts,
        "Blinds": statements.Blinds,
        "Shares": lambda *parts: statements.Shares(body.context, *parts),
        "Copies": lambda *parts: Any(statements.Copies(body.context, *parts)),
        "Condition": lambda _X, Y, tree: condition(Y, *tree),
    }
    if v["statement"] == "Shuffle":
        check_shuffle(body, *arguments)
    else:
        check_proof(body, v["kind"], made_by[v["statement"]](*arguments))
    body.end()


@each("proofs")
def test_proofs(v):
    with as_it_says(v):
        check(v, unhex(v["proof"]))


def test_each_equation_of_the_shuffle_is_needed():
    shuffles = [v for v in FILES["proofs"]["vectors"] if v["statement"] == "Shuffle"]
    good = next(v for v in shuffles if v["valid"])
    N = len(good["arguments"][1])
    for scalars_after, reason in (2 * N, "contents don't open"), (N - 1, "corrections don't open"):
        proof = bytearray(unhex(good["proof"]))
        proof[-32 * scalars_after - 1] ^= 1  # z, and then z_Δ: no challenge hashes them
        with pytest.raises(Refused, match=reason):
            check(good, bytes(proof))

    reasons = set()
    for v in (v for v in shuffles if not v["valid"]):
        with pytest.raises(Refused) as refusal:
            check(v, unhex(v["proof"]))
        reasons.add(str(refusal.value))
    assert reasons >= {"a shuffle changes a column", "a shuffle's order is no permutation"}


def check_signed(charter, item):
    if item[0] == "signed":
        charter.statement(item)
    elif item[0] == "clash":
        charter.clash(item)
    else:
        for part in item[2] if item[0] == "step" else item[3] + item[4]:
            check_signed(charter, part)


@each("items")
def test_items(v):
    charter = Charter(unhex(FILES["items"]["signed_charter"]))
    assert charter.id.hex() == FILES["items"]["game_id"]
    shape = records.either(records.SIGNED, records.CLASH, records.ENTRY)
    with as_it_says(v):
        item = records.decode(unhex(v["item"]), shape)
        check_signed(charter, item)
        if "head" in v:
            assert head_after(item).hex() == v["head"]


@pytest.mark.parametrize("k", [1, 2, q - 1, Hs("a scalar")])
def test_the_arithmetic_agrees_with_openssl(k):
    def secret(scalar):
        return ec.derive_private_key(scalar % q, ec.SECP256K1())

    def times_G(scalar):
        numbers = secret(scalar).public_key().public_numbers()
        return Point(numbers.x, numbers.y)

    twin_base = ec.EllipticCurvePublicNumbers(J.x, J.y, ec.SECP256K1()).public_key()
    assert times_G(k) == k * G
    assert times_G(k) + times_G(2) == times_G(k + 2)
    assert times_G(k) - times_G(k) == O
    assert (k * J).x == integer(secret(k).exchange(ec.ECDH(), twin_base))
