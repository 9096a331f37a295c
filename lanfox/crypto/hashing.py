"""One hash for everything, with a label for each use."""

import hashlib


def framed(label: str, *parts: bytes | int) -> bytes:
    """Each part after its length, so that no two lists of parts give the same bytes."""
    pieces: list[bytes] = []
    for part in (f"lanfox/{label}".encode(), *parts):
        piece = part if isinstance(part, bytes) else part.to_bytes(8, "big")
        pieces += len(piece).to_bytes(4, "big"), piece
    return b"".join(pieces)


def digest(label: str, *parts: bytes | int) -> bytes:
    return hashlib.sha256(framed(label, *parts)).digest()
