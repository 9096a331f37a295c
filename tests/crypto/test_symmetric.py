"""Hashing, entropy, commitments, packets and signatures."""

from collections import Counter

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from lanfox.crypto.commitment import commitment
from lanfox.crypto.entropy import Entropy
from lanfox.crypto.hashing import digest
from lanfox.crypto.packets import PACKET_BYTES, ROOM, seal, unseal
from lanfox.crypto.signing import Signer, is_signed
from tests.crypto.kit import CONTEXT, entropy, flipped

DEN = bytes(range(32))


def test_parts_cannot_run_into_each_other():
    splits = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b""), ("a", b"", b"bc"), ("abc",)]
    assert len({digest(*split) for split in splits}) == len(splits)


def test_a_branch_is_the_same_after_a_restart_whatever_was_drawn_before():
    used = entropy()
    used.scalars(3)
    assert used.branch("salt", 1).bytes32() == entropy().branch("salt", 1).bytes32()


def test_no_two_streams_or_draws_are_alike():
    root = entropy()
    streams = [root, Entropy(DEN), root.branch("a"), root.branch("b"), root.branch("a", 0)]
    streams.append(root.branch("a").branch("a"))
    assert len({stream.bytes32() for stream in streams for _ in range(3)}) == 3 * len(streams)


def test_permutations_are_even_handed():
    source = entropy()
    counts = Counter(tuple(source.permutation(3)) for _ in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())


def test_a_commitment_opens_only_with_its_own_context_salt_and_value():
    salt = entropy().bytes32()
    openings = [
        (b"Ada", salt, b"\0\1"),
        (b"Ben", salt, b"\0\1"),
        (b"Ada", flipped(salt, 0), b"\0\1"),
        (b"Ada", salt, b"\0\2"),
        (b"Ada", salt + b"\0", b"\1"),
    ]
    assert len({commitment(*opening) for opening in openings}) == len(openings)


@pytest.mark.parametrize("content", [b"", b"\0", b"eat Ben\0\0", b"x" * ROOM])
def test_packets_have_one_size_whatever_they_hold(content):
    packet = seal(DEN, CONTEXT, content, entropy())
    assert (len(packet), unseal(DEN, CONTEXT, packet)) == (PACKET_BYTES, content)


def test_a_packet_opens_only_unchanged_and_with_its_key_and_context():
    packet = seal(DEN, CONTEXT, b"eat Ben", entropy())
    assert unseal(flipped(DEN, 0), CONTEXT, packet) is None
    assert unseal(DEN, b"another sender", packet) is None
    for changed in b"", packet[:-1], packet + b"\0", *(flipped(packet, at) for at in range(PACKET_BYTES)):
        assert unseal(DEN, CONTEXT, changed) is None


def test_a_nonce_is_not_reused_even_if_the_entropy_is():
    packets = [
        seal(DEN, CONTEXT, b"Ben", entropy()),
        seal(DEN, CONTEXT, b"Cy", entropy()),
        seal(DEN, b"another night", b"Ben", entropy()),
        seal(DEN, CONTEXT, b"Ben", entropy("the next beat")),
    ]
    assert len({packet[:12] for packet in packets}) == len(packets)


def test_a_signature_is_bound_to_its_key_label_and_parts():
    ada, ben = (Signer(Ed25519PrivateKey.from_private_bytes(entropy(name).bytes32())) for name in "AB")
    signature = ada.sign("statement", b"one", b"two")
    assert is_signed(ada.key, signature, "statement", b"one", b"two")
    assert not is_signed(ben.key, signature, "statement", b"one", b"two")
    assert not is_signed(ada.key, signature, "link proof", b"one", b"two")
    assert not is_signed(ada.key, signature, "statement", b"onetwo")
    assert not is_signed(ada.key, signature[:-1], "statement", b"one", b"two")
    assert not is_signed(ada.key[:-1], signature, "statement", b"one", b"two")
