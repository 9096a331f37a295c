"""Each vector, as lanfox judges it and as the second verifier does."""

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from lanfox import wire
from lanfox.crypto.commitment import commitment
from lanfox.crypto.group import Point
from lanfox.crypto.packets import unseal
from lanfox.log.charter import SignedCharter
from lanfox.log.notary import Notary
from lanfox.log.records import Item
from tests.protocol import proofs
from tests.protocol.second import cryptography as second
from tests.protocol.second.log import Charter, decode, head_of
from tests.protocol.vectors import files, stored


def each(name):
    return pytest.mark.parametrize("vector", stored(name)["vectors"], ids=lambda vector: vector.get("about"))


def fields(vector, *names):
    return [bytes.fromhex(vector[name]) for name in names]


def passes(check, *arguments, refusal=ValueError):
    try:
        check(*arguments)
    except refusal:
        return False
    return True


def test_the_stored_vectors_are_what_the_code_makes_today():
    for name, content in files().items():
        assert stored(name) == content, "a change to these bytes is a new protocol"


@each("hashes")
def test_hashes(vector):
    label, parts = vector["label"], [p if isinstance(p, int) else bytes.fromhex(p) for p in vector["parts"]]
    assert [second.frame(label, *parts), second.H(label, *parts)] == fields(vector, "frame", "H")
    assert second.Hs(label, *parts) == int(vector["Hs"], 16)


@each("generators")
def test_generators(vector):
    assert bytes(second.gen(vector["label"], vector["index"])).hex() == vector["point"]


@each("points")
def test_points(vector):
    assert passes(Point.decode, *fields(vector, "point"), refusal=wire.Malformed) == vector["valid"]


@each("commitments")
def test_commitments(vector):
    *opening, promise = fields(vector, "context", "salt", "value", "commitment")
    assert (commitment(*opening) == promise) == vector["valid"]
    assert (second.H("commitment", *opening) == promise) == vector["valid"]


@each("packets")
def test_packets(vector):
    key, context, packet = fields(vector, "key", "context", "packet")
    content = bytes.fromhex(vector["content"]) if vector["valid"] else None
    assert unseal(key, context, packet) == content
    try:
        padded = ChaCha20Poly1305(key).decrypt(packet[:12], packet[12:], context)
    except InvalidTag:
        padded = None
    assert padded == (content and (len(content).to_bytes(2, "big") + content).ljust(256, b"\0"))


@each("proofs")
def test_proofs(vector):
    assert proofs.is_accepted(vector) == vector["valid"]
    assert passes(_second_proof, vector) == vector["valid"]


@each("items")
def test_items(vector):
    signed, game = fields(stored("items"), "signed_charter", "game_id")
    (data,), charter = fields(vector, "item"), Charter(decode(signed))
    notary = Notary(wire.decode(signed, SignedCharter).charter)
    assert charter.id == game
    assert passes(lambda: notary.check(wire.decode(data, Item)), refusal=wire.Malformed) == vector["valid"]
    assert passes(lambda: _second_item(charter, decode(data))) == vector["valid"]
    if "head" in vector:
        assert head_of(decode(data)).hex() == vector["head"]


def _second_proof(vector):
    body = second.Body(*fields(vector, "proof", "context"))
    name, arguments = vector["statement"], proofs.parsed(vector["arguments"], second.Cipher)
    statements = {
        "Owns": second.Owns,
        "Encrypts": second.Encrypts,
        "Blinds": second.Blinds,
        "Shares": lambda *parts: second.Shares(body.context, *parts),
        "Copies": lambda *parts: second.Any(second.Copies(body.context, *parts)),
        "Condition": _second_condition,
    }
    if name == "Shuffle":
        body.shuffle(*arguments)
    else:
        body.proof(vector["kind"], statements[name](*arguments))
    body.end()


def _second_condition(key, condition):
    name, *parts = condition
    if name == "Holds":
        return second.Holds(key, *parts)
    return (second.And if name == "AllOf" else second.Any)(_second_condition(key, part) for part in parts)


def _second_item(charter, item):
    if item[0] == "clash":
        charter.departure(item)
    elif item[0] in ("step", "change"):
        for part in item[2] if item[0] == "step" else item[3] + item[4]:
            _second_item(charter, part)
    else:
        charter.statement(item)
