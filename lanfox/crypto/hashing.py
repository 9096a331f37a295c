"""One hash for everything, with a label for each use."""

import hashlib


def framed(label: str, *parts: bytes | int) -> bytes:
    """Each part after its length, so that no two lists of parts give the same bytes."""
    pieces = [f"lanfox/{label}".encode()]
    pieces += [part if isinstance(part, bytes) else part.to_bytes(8, "big") for part in parts]
    return b"".join([len(piece).to_bytes(4, "big") + piece for piece in pieces])


def digest(label: str, *parts: bytes | int) -> bytes:
    return hashlib.sha256(framed(label, *parts)).digest()
