"""The encoding, and the shape of every record: log.md and epilogue.md.

A *shape* is a predicate on a decoded value.
"""

import re

import msgpack

from tests.second_verifier.refusal import Refused, require

KIB = 1024
UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f]"
)


def enc(value) -> bytes:
    return msgpack.packb(value)


def decode(data: bytes, shape):
    require(len(data) <= 1792 * KIB, "a record is too long")
    try:
        value = msgpack.unpackb(data, max_array_len=1024, max_str_len=4096)
    except (ValueError, msgpack.UnpackException):
        raise Refused("a record isn't one value of msgpack") from None
    require(shape(value), "a record has the wrong shape")
    require(size(value) <= 16384, "a record has too many items")
    require(enc(value) == data, "a record isn't in its shortest form")
    return value


def size(value) -> int:
    """Arrays and items of arrays, together."""
    return 1 + len(value) + sum(map(size, value)) if type(value) is list else 0


def exactly(*constants):
    return lambda value: any(type(value) is type(c) and value == c for c in constants)


def either(*shapes):
    return lambda value: any(shape(value) for shape in shapes)


def number(least: int, most: int):
    return lambda value: type(value) is int and least <= value <= most


def binary(least: int, most: int):
    return lambda value: type(value) is bytes and least <= len(value) <= most


def text(most: int):
    return lambda value: type(value) is str and len(value) <= most


def safe_text(most: int):
    return lambda value: text(most)(value) and not UNSAFE.search(value)


def array(shape, most: int = 1024):
    return lambda value: type(value) is list and len(value) <= most and all(map(shape, value))


def record(*shapes):
    return lambda value: (
        type(value) is list
        and len(value) == len(shapes)
        and all(shape(field) for shape, field in zip(shapes, value, strict=True))
    )


def tagged(tag: str, *shapes):
    return record(exactly(tag), *shapes)


def statement(tag: str, *shapes):
    """Every statement begins with the game id and its signer's place."""
    return tagged(tag, HASH, COUNT, *shapes)


def signed(shape):
    return tagged("signed", shape, SIGNATURE)


NIL, BOOLEAN, COUNT = exactly(None), exactly(False, True), number(0, 2**48 - 1)
HASH, SIGNATURE = binary(32, 32), binary(64, 64)

CHAIR = record(safe_text(20), HASH, HASH, BOOLEAN)
SETTING = record(safe_text(4096), safe_text(4096))
CHARTER = record(COUNT, safe_text(4096), array(SETTING), number(1, 3600), array(CHAIR, 20))
SIGNED_CHARTER = record(CHARTER, array(SIGNATURE, 20))

GONE = array(record(COUNT, exactly("absent", "cheated", "dropped", "left", "out of time", "withdrew")), 100)
REMARK = either(
    tagged("say", text(240)),
    tagged("point", either(text(240), NIL)),
    tagged("clock", exactly("extend", "pause", "resume")),
    tagged("den", binary(0, 512)),
    tagged("ready", HASH, COUNT, HASH, number(0, 3)),
    tagged("ghost", array(COUNT, 20), binary(0, 2048)),
)
OPENING = record(HASH, array(text(20), 20))

MESSAGE = statement("message", COUNT, COUNT, HASH, binary(0, 40 * KIB))
LEAVE = statement("leave")
FORFEIT = statement("forfeit", exactly("absent", "out of time", "withdrew"))
DROP = statement("drop", HASH, COUNT)
HANDOVER = statement("handover", GONE, record(COUNT, COUNT, COUNT, HASH))
ASIDE = statement("aside", COUNT, text(240), REMARK)
SEAL = statement("seal", HASH)
DISCLOSURE = statement("disclosure", HASH, binary(0, 64 * KIB), either(OPENING, NIL))
SIGNED = signed(either(MESSAGE, LEAVE, FORFEIT, DROP, HANDOVER, ASIDE, SEAL, DISCLOSURE))

CLASH = tagged("clash", SIGNED, SIGNED)
EVIDENCE = array(either(signed(LEAVE), signed(FORFEIT), CLASH), 80)
STEP = tagged("step", HASH, array(signed(MESSAGE), 20))
CHANGE = tagged("change", HASH, GONE, EVIDENCE, array(signed(HANDOVER), 20))
ENTRY = either(STEP, CHANGE)
ENDING = tagged("end", BOOLEAN, array(signed(DISCLOSURE), 20))
QUOTED_LINES = array(safe_text(240), 8)
