"""Each vector, as lanfox judges it."""

import pytest

from lanfox import wire
from lanfox.crypto.commitment import commitment
from lanfox.crypto.group import Point
from lanfox.crypto.packets import unseal
from lanfox.log.charter import SignedCharter
from lanfox.log.notary import Notary
from lanfox.log.records import Item
from tests.protocol import proofs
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


@each("points")
def test_points(vector):
    assert passes(Point.decode, *fields(vector, "point"), refusal=wire.Malformed) == vector["valid"]


@each("commitments")
def test_commitments(vector):
    *opening, promise = fields(vector, "context", "salt", "value", "commitment")
    assert (commitment(*opening) == promise) == vector["valid"]


@each("packets")
def test_packets(vector):
    key, context, packet = fields(vector, "key", "context", "packet")
    content = bytes.fromhex(vector["content"]) if vector["valid"] else None
    assert unseal(key, context, packet) == content


@each("proofs")
def test_proofs(vector):
    assert proofs.is_accepted(vector) == vector["valid"]


@each("items")
def test_items(vector):
    signed, game = fields(stored("items"), "signed_charter", "game_id")
    (data,), charter = fields(vector, "item"), wire.decode(signed, SignedCharter).charter
    assert charter.id == game
    assert (
        passes(lambda: Notary(charter).check(wire.decode(data, Item)), refusal=wire.Malformed)
        == vector["valid"]
    )
