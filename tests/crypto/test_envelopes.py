from lanfox.crypto import envelopes
from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import POINT_BYTES, G

SECRETS = (11, 22, 33)
KEYS = [G.times(secret) for secret in SECRETS]
ENTROPY = Entropy(bytes(32))
ENVELOPE = envelopes.seal(KEYS, b"here", b"Boo", ENTROPY)


def test_each_holder_opens_it_and_only_in_its_context():
    assert [envelopes.unseal(KEYS, i, secret, b"here", ENVELOPE) for i, secret in enumerate(SECRETS)] == [
        b"Boo"
    ] * 3
    assert envelopes.unseal(KEYS, 0, 22, b"here", ENVELOPE) is None
    assert envelopes.unseal(KEYS, 0, 11, b"there", ENVELOPE) is None


def test_another_text_has_the_same_size_and_shares_no_key():
    other = envelopes.seal(KEYS, b"here", b"x" * envelopes.ROOM, ENTROPY)
    assert len(other) == len(ENVELOPE) and other[:POINT_BYTES] != ENVELOPE[:POINT_BYTES]


def test_a_damaged_envelope_gives_nothing():
    flipped = [
        ENVELOPE[:at] + bytes([ENVELOPE[at] ^ 4]) + ENVELOPE[at + 1 :]
        for at in (0, 9, POINT_BYTES + 7, 200, 1100)
    ]
    for damaged in [*flipped, b"", ENVELOPE[:-1], ENVELOPE + b"\0", bytes(len(ENVELOPE))]:
        assert envelopes.unseal(KEYS, 0, 11, b"here", damaged) is None
