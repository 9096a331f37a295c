"""Packets of one fixed size, which only the holders of a key can tell from noise."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from lanfox.crypto.entropy import Entropy

ROOM = 254  # bytes of content
_NONCE, _LENGTH, _TAG = 12, 2, 16
PACKET_BYTES = _NONCE + _LENGTH + ROOM + _TAG


def seal(key: bytes, context: bytes, content: bytes, entropy: Entropy) -> bytes:
    assert len(content) <= ROOM
    nonce = entropy.branch("nonce", context, content).bytes32()[:_NONCE]
    padded = len(content).to_bytes(_LENGTH, "big") + content.ljust(ROOM, b"\0")
    return nonce + ChaCha20Poly1305(key).encrypt(nonce, padded, context)


def unseal(key: bytes, context: bytes, packet: bytes) -> bytes | None:
    if len(packet) != PACKET_BYTES:
        return None
    try:
        padded = ChaCha20Poly1305(key).decrypt(packet[:_NONCE], packet[_NONCE:], context)
    except InvalidTag:
        return None
    return padded[_LENGTH:][: int.from_bytes(padded[:_LENGTH], "big")]
