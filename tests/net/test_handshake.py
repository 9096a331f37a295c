import asyncio
import random
import ssl

import pytest

from lanfox import wire
from lanfox.net import handshake, listener
from lanfox.net.frames import MAX_HANDSHAKE_FRAME
from lanfox.net.handshake import Greeting, Proof, prove
from lanfox.storage.identity import passing_identity
from tests.net.nodes import framed, hung_up

EVE = passing_identity()


def claiming(key, proof):
    return wire.encode(Proof(key, wire.decode(proof, Proof).signature))


ANSWERS = {
    "junk": lambda key, greeting: framed(b"\xc1\xc1"),
    "a heartbeat": lambda key, greeting: bytes(4) + framed(prove(EVE, key, greeting)),
    "oversized": lambda key, greeting: (MAX_HANDSHAKE_FRAME + 1).to_bytes(4, "big"),
    "unsigned": lambda key, greeting: framed(wire.encode(Proof(EVE.key, bytes(64)))),
    "replayed": lambda key, greeting: framed(prove(EVE, key, Greeting(greeting.protocol, bytes(32)))),
    "meant for another": lambda key, greeting: framed(prove(EVE, passing_identity().key, greeting)),
    "another's key": lambda key, greeting: framed(claiming(key, prove(EVE, key, greeting))),
}


async def test_a_true_proof_is_welcomed(ben):
    _, writer, greeting = await ben.bare_tls()
    writer.write(framed(prove(EVE, ben.signer.key, wire.decode(greeting, Greeting))))
    assert (await ben.arrivals.get()).key == EVE.key
    writer.transport.abort()


@pytest.mark.parametrize("answer", ANSWERS)
async def test_a_false_proof_costs_only_its_connection(ada, ben, answer, monkeypatch):
    monkeypatch.setattr(listener, "HANDSHAKE_SECONDS", 1000)
    reader, writer, greeting = await ben.bare_tls()
    writer.write(ANSWERS[answer](ben.signer.key, wire.decode(greeting, Greeting)))
    await hung_up(reader, writer)
    _, first_welcomed = await ada.link_to(ben)
    assert first_welcomed.key == ada.signer.key


async def test_random_bytes_inside_and_outside_tls_are_refused_quietly(ada, ben, caplog):
    chance = random.Random(1)
    for turn in range(24):
        if turn % 2:
            reader, writer, _ = await ben.bare_tls()
        else:
            reader, writer = await asyncio.open_connection(ben.address.host, ben.address.port)
        writer.write(framed(chance.randbytes(chance.randrange(1, 400))) + chance.randbytes(70_000))
        await hung_up(reader, writer)
    _, first_welcomed = await ada.link_to(ben)
    assert first_welcomed.key == ada.signer.key
    assert not caplog.records


async def test_older_tls_is_refused(ben):
    context = handshake.dialling_context()
    context.minimum_version = context.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises(OSError):
        await asyncio.open_connection(ben.address.host, ben.address.port, ssl=context, server_hostname="")
