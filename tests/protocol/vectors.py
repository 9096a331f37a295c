"""Writes protocol/vectors/*.json, from fixed seeds: python -m tests.protocol.vectors"""

import json
from pathlib import Path

from lanfox.crypto import packets
from lanfox.crypto.commitment import commitment
from lanfox.crypto.group import IDENTITY, G, generator, hash_to_scalar, hash_to_weights
from lanfox.crypto.hashing import digest, framed
from lanfox.versions import PROTOCOL
from tests.crypto.kit import CONTEXT, entropy, flipped
from tests.protocol import items, proofs

FOLDER = Path(__file__).parents[2] / "protocol" / "vectors"


def files():
    lists = {
        "hashes": _hashes(),
        "generators": _generators(),
        "weights": _weights(),
        "points": _points(),
        "commitments": _commitments(),
        "packets": _packets(),
        "proofs": proofs.vectors(),
        "items": items.vectors(),
    }
    headers = {"items": items.header()}
    return {
        name: {"protocol": PROTOCOL, **headers.get(name, {}), "vectors": [*lists[name]]} for name in lists
    }


def stored(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def write(path, content):
    path.write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8", newline="\n")


def _hashes():
    for label, *parts in [
        ("test",),
        ("test", b""),
        ("test", b"a", b"bc"),
        ("test", b"ab", b"c"),
        ("x", 1, 2**63),
    ]:
        yield {
            "label": label,
            "parts": proofs.hexed(parts),
            "frame": framed(label, *parts).hex(),
            "H": digest(label, *parts).hex(),
            "Hs": f"{hash_to_scalar(label, *parts):064x}",
        }


def _generators():
    for label, index in [("twin", 0), ("blinding", 0), *(("permutation", i) for i in (0, 1, 2, 3, 32))]:
        yield {"label": label, "index": index, "point": bytes(generator(label, index)).hex()}


def _weights():
    for subject, number in [(b"", 1), (digest("test"), 3)]:
        yield {
            "subject": subject.hex(),
            "weights": [f"{each:064x}" for each in hash_to_weights(subject, number)],
        }


def _points():
    prime = 2**256 - 2**32 - 977
    y_of_one = pow(1 + 7, (prime + 1) // 4, prime).to_bytes(32)
    for about, data, valid in [
        ("the base point", bytes(G), True),
        ("its negative", bytes(-G), True),
        ("the identity", bytes(IDENTITY), True),
        ("the point whose x is 1", (1).to_bytes(32) + y_of_one, True),
        ("the same, with the field's prime added to x", (prime + 1).to_bytes(32) + y_of_one, False),
        ("the identity of SEC 1", b"\0", False),
        ("the compressed form of SEC 1", b"\2" + bytes(G)[:32], False),
        ("the uncompressed form of SEC 1", b"\4" + bytes(G), False),
        ("an x of zero", bytes(32) + bytes(G)[32:], False),
        ("a point that is not on the curve", flipped(bytes(G), 63), False),
        ("a byte too many", bytes(G) + b"\0", False),
    ]:
        yield {"about": about, "valid": valid, "point": data.hex()}


def _commitments():
    salt = entropy("salt").bytes32()
    good = {
        "context": CONTEXT,
        "salt": salt,
        "value": b"\0\2",
        "commitment": commitment(CONTEXT, salt, b"\0\2"),
    }
    yield _changed("a vote for option 2", good)
    yield _changed("another option is revealed", good, value=b"\0\3")
    yield _changed("another salt is revealed", good, salt=flipped(salt, 0))
    yield _changed("it was copied from another seat", good, context=b"elsewhere")


def _packets():
    key, content = entropy("den").bytes32(), b"\0\1Ben looks tasty."
    packet = packets.seal(key, CONTEXT, content, entropy())
    good = {"key": key, "context": CONTEXT, "packet": packet}
    yield {**_changed("a pointer and a whisper", good), "content": content.hex()}
    yield _changed("the reader has another key", good, key=flipped(key, 0))
    yield _changed("it was copied from another seat", good, context=b"elsewhere")
    yield _changed("its padding is changed", good, packet=flipped(packet, 200))


def _changed(about, good, **changes):
    return {
        "about": about,
        "valid": not changes,
        **{name: data.hex() for name, data in (good | changes).items()},
    }


if __name__ == "__main__":
    for name, content in files().items():
        write(FOLDER / f"{name}.json", content)
