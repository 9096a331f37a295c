"""Commit-reveal. The context names the game, the step and the seat, so a copied commitment won't open."""

from lanfox.crypto.hashing import digest

SALT_BYTES = COMMITMENT_BYTES = 32


def commitment(context: bytes, salt: bytes, value: bytes) -> bytes:
    return digest("commitment", context, salt, value)
