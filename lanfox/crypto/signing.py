"""Ed25519 signatures. A public key is its 32 bytes, and every use of a key has its own label."""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from lanfox.crypto.hashing import framed

_public_key = lru_cache(maxsize=64)(Ed25519PublicKey.from_public_bytes)


class Signer:
    def __init__(self, private: Ed25519PrivateKey) -> None:
        self.private = private
        self.key = private.public_key().public_bytes_raw()

    def sign(self, label: str, *parts: bytes) -> bytes:
        return self.private.sign(framed(label, *parts))


def is_signed(key: bytes, signature: bytes, label: str, *parts: bytes) -> bool:
    try:
        _public_key(key).verify(signature, framed(label, *parts))
    except (InvalidSignature, ValueError):
        return False
    return True
