"""Hashes, signatures, commitments and packets: cryptography.md, "Hashing" and "Packets"."""

from hashlib import sha256

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from tests.second_verifier.refusal import Refused, require

PACKET_SIZE = 284


def u16(n: int) -> bytes:
    return n.to_bytes(2, "big")


def integer(data: bytes) -> int:
    return int.from_bytes(data, "big")


def join(value) -> bytes:
    """The bytes of a point or a ciphertext, or of lists of them, with no counts."""
    if isinstance(value, list | tuple):
        return b"".join(join(item) for item in value)
    return bytes(value)


def piece(part) -> bytes:
    if isinstance(part, int):
        part = part.to_bytes(8, "big")
    data = part.encode() if isinstance(part, str) else join(part)
    return len(data).to_bytes(4, "big") + data


def frame(label: str, *parts) -> bytes:
    return piece("lanfox/" + label) + b"".join(piece(part) for part in parts)


def H(label: str, *parts) -> bytes:
    return sha256(frame(label, *parts)).digest()


def commitment(context: bytes, salt: bytes, value: bytes) -> bytes:
    return H("commitment", context, salt, value)


def check_signature(key: bytes, signature: bytes, label: str, *parts) -> None:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, frame(label, *parts))
    except InvalidSignature:
        raise Refused(f"a false signature with the label {label!r}") from None


def open_packet(key: bytes, context: bytes, packet: bytes) -> bytes:
    """Only a holder of the den's key can do this, so no transcript depends on it."""
    require(len(packet) == PACKET_SIZE, "a packet of the wrong size")
    try:
        padded = ChaCha20Poly1305(key).decrypt(packet[:12], packet[12:], context)
    except InvalidTag:
        raise Refused("the packet doesn't decrypt") from None
    return padded[2:][: integer(padded[:2])]
