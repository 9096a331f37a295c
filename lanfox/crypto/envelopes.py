"""A text for the holders of some keys alone: hashed ElGamal wraps a fresh key for each, and that seals it.

    envelope = R ‖ (k xor H(context, R, X, r·X)) for each key X ‖ ChaCha20-Poly1305 under k

Its size depends only on the number of keys. Whoever signs an envelope vouches for it.
"""

from collections.abc import Sequence

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import POINT_BYTES, G, Point
from lanfox.crypto.hashing import digest
from lanfox.wire import Malformed

ROOM = 960  # bytes of content, which must not end in a zero
_KEY, _TAG = 32, 16
_NONCE = bytes(12)  # a key seals one text


def size(keys: int) -> int:
    return POINT_BYTES + keys * _KEY + ROOM + _TAG


def seal(keys: Sequence[Point], context: bytes, content: bytes, entropy: Entropy) -> bytes:
    assert len(content) <= ROOM
    entropy = entropy.branch("envelope", context, content, *map(bytes, keys))
    secret, own = entropy.scalar(), entropy.bytes32()
    public = G.times_secret(secret)
    wrapped = [_masked(own, context, public, key, key.times_secret(secret)) for key in keys]
    text = ChaCha20Poly1305(own).encrypt(_NONCE, content.ljust(ROOM, b"\0"), context)
    return b"".join([bytes(public), *wrapped, text])


def unseal(keys: Sequence[Point], index: int, secret: int, context: bytes, envelope: bytes) -> bytes | None:
    """Open it with the secret of `keys[index]`. None if that fails."""
    if len(envelope) != size(len(keys)):
        return None
    try:
        public = Point.decode(envelope[:POINT_BYTES])
        wrapped = envelope[POINT_BYTES + index * _KEY :][:_KEY]
        own = _masked(wrapped, context, public, keys[index], public.times_secret(secret))
        return ChaCha20Poly1305(own).decrypt(_NONCE, envelope[-ROOM - _TAG :], context).rstrip(b"\0")
    except (Malformed, InvalidTag):
        return None


def _masked(data: bytes, context: bytes, *points: Point) -> bytes:
    mask = digest("envelope", context, *map(bytes, points))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
