"""The vectors of items.json: what nodes send each other, as far as it can be judged without a log."""

import msgpack
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import replace

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.log.charter import Chair, Charter
from lanfox.log.notary import sign
from lanfox.log.records import (
    Aside,
    Change,
    Chat,
    Clash,
    ClockCall,
    DropVote,
    Farewell,
    Forfeit,
    Handover,
    Message,
    Packet,
    Pointing,
    ReadyToken,
    Signed,
    Standing,
    Step,
)
from lanfox.versions import PROTOCOL
from tests.crypto.kit import entropy, flipped

NAMES = "Ada", "Ben", "Zoë"
SEEDS = [entropy(name).bytes32() for name in NAMES]
SIGNERS = [Signer(Ed25519PrivateKey.from_private_bytes(seed)) for seed in SEEDS]
CHAIRS = [Chair(name, SIGNERS[at].key, bytes([at]) * 32, at == 2) for at, name in enumerate(NAMES)]
CHARTER = Charter(PROTOCOL, "outfoxed", (("first", "by lot"), ("fox-speed", "3")), 60, tuple(CHAIRS))
GAME = CHARTER.id

MESSAGE = Message(GAME, 1, 0, 0, GAME, b"body")
BEN_LEFT = ((1, "left"),)


def header():
    signed = CHARTER.signed({signer.key: CHARTER.signature_by(signer) for signer in SIGNERS})
    return {
        "private_keys": [seed.hex() for seed in SEEDS],
        "signed_charter": wire.encode(signed).hex(),
        "game_id": GAME.hex(),
    }


def vectors():
    for about, item in _valid().items():
        head = {"head": item.head.hex()} if isinstance(item, Step | Change) else {}
        yield {"about": about, "valid": True, "item": wire.encode(item).hex(), **head}
    for about, item in {**_forged(), **_misspelt()}.items():
        yield {
            "about": about,
            "valid": False,
            "item": (item if type(item) is bytes else wire.encode(item)).hex(),
        }


def _signed(statement):
    return sign(SIGNERS[statement.seat], statement)


def _clash(first, second):
    return Clash(_signed(first), _signed(second))


def _handover(gone, seat=0, length=0):
    return Handover(GAME, seat, gone, Standing(0, 0, length, GAME))


def _valid():
    leave, handovers = (
        _signed(Farewell(GAME, 1)),
        tuple(_signed(_handover(BEN_LEFT, seat)) for seat in (0, 2)),
    )
    return {
        "a message": _signed(MESSAGE),
        "a message with the largest step": _signed(replace(MESSAGE, step=2**48 - 1)),
        "a leave": leave,
        "a forfeit": _signed(Forfeit(GAME, 1, "out of time")),
        "a drop": _signed(DropVote(GAME, 0, GAME, 2)),
        "a handover": handovers[0],
        "a line of chat": _signed(Aside(GAME, 2, 1, "day 1", Chat("Zoë is no fox."))),
        "pointing": _signed(Aside(GAME, 2, 2, "day 1", Pointing("Ben"))),
        "pointing at nobody": _signed(Aside(GAME, 2, 300, "day 1", Pointing(None))),
        "a timer request": _signed(Aside(GAME, 2, 2**32, "day 1", ClockCall("extend"))),
        "a den packet": _signed(Aside(GAME, 2, 2**32 + 1, "night 2", Packet(bytes(284)))),
        "a token": _signed(Aside(GAME, 0, 3, "night 2", ReadyToken(GAME, 7, bytes(32), 1))),
        "a clash of two bodies": _clash(MESSAGE, replace(MESSAGE, body=b"")),
        "a clash of two heads": _clash(MESSAGE, replace(MESSAGE, head=bytes(32))),
        "a clash of two standings": _clash(_handover(BEN_LEFT), _handover(BEN_LEFT, length=1)),
        "a clash of two views": _clash(_handover(BEN_LEFT), _handover(((1, "dropped"), (2, "left")))),
        "a step": Step(GAME, tuple(_signed(replace(MESSAGE, seat=seat)) for seat in range(3))),
        "a change": Change(GAME, BEN_LEFT, (leave,), handovers),
    }


def _forged():
    signature, other = _signed(MESSAGE).signature, replace(MESSAGE, body=b"")
    return {
        "the body is changed": Signed(other, signature),
        "the signature is changed": Signed(MESSAGE, flipped(signature, 0)),
        "another seat signed it": sign(SIGNERS[0], MESSAGE),
        "it is signed with another label": Signed(
            MESSAGE, SIGNERS[1].sign("link proof", wire.encode(MESSAGE))
        ),
        "it is for another game": _signed(replace(MESSAGE, game=bytes(32))),
        "the seat doesn't exist": sign(SIGNERS[0], replace(MESSAGE, seat=3)),
        "one message doesn't clash with itself": _clash(MESSAGE, MESSAGE),
        "messages of two steps don't clash": _clash(MESSAGE, replace(other, step=1)),
        "messages of two epochs don't clash": _clash(MESSAGE, replace(other, epoch=1)),
        "messages of two seats don't clash": _clash(MESSAGE, replace(other, seat=0)),
        "a view that grew doesn't clash": _clash(_handover(BEN_LEFT), _handover((*BEN_LEFT, (2, "dropped")))),
        "half of the clash is unsigned": Clash(_signed(MESSAGE), Signed(other, signature)),
        "a step holds an unsigned message": Step(GAME, (Signed(other, signature),)),
    }


def _misspelt():
    good = wire.encode(_signed(MESSAGE))
    return {
        "a byte follows it": good + b"\0",
        "it is cut short": good[:-1],
        "an array's length is padded": b"\xdc\0\3" + good[1:],
        "an integer is padded": good.replace(GAME + b"\1", GAME + b"\xcc\1"),
        "the body's length is padded": good.replace(b"\xc4\4body", b"\xc5\0\4body"),
        "it has a field too many": msgpack.packb([*msgpack.unpackb(good), None]),
        "its tag is unknown": good.replace(b"signed", b"sealed"),
    }
