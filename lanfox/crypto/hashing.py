"""Hashing, with a label for each use."""

import hashlib


def framed(label: str, *parts: bytes | int) -> bytes:
    """Each part after its length, so that no two lists of parts give the same bytes."""
    pieces: list[bytes] = []
    for part in (f"lanfox/{label}".encode(), *parts):
        piece = part if isinstance(part, bytes) else part.to_bytes(8)
        pieces += len(piece).to_bytes(4), piece
    return b"".join(pieces)


def digest(label: str, *parts: bytes | int) -> bytes:
    return hashlib.sha256(framed(label, *parts)).digest()


def stream(label: str, subject: bytes, size: int) -> bytes:
    return hashlib.shake_256(framed(label, subject)).digest(size)
