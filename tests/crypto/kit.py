"""Keys, ciphertexts and proofs from fixed seeds, for the tests and the vectors."""

from lanfox.crypto import sigma
from lanfox.crypto.elgamal import Ciphertext
from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import IDENTITY, G, Reader
from lanfox.wire import Malformed

CONTEXT = b"context"


def entropy(label=""):
    return Entropy(bytes(32)).branch(label)


SECRET = entropy("key").scalar()
KEY = G.times(SECRET)
OTHER_KEY = G.times(entropy("other key").scalar())
SPOILER = Ciphertext(G, IDENTITY)  # added to a value, it leaves noise


def encrypted(value, label=""):
    return Ciphertext.plain(value).reencrypted(KEY, entropy(f"{value} {label}").scalar())


def prove(statement, kind="test", context=CONTEXT):
    return sigma.prove(kind, context, statement, entropy())


def accepts(statement, proof, kind="test", context=CONTEXT):
    reader = Reader(proof)
    try:
        sigma.verify(kind, context, statement, reader)
        reader.end()
    except (sigma.FalseProof, Malformed):
        return False
    return True


def provable(statement):
    """Whether the honest prover, given the statement's witnesses, convinces the verifier."""
    return accepts(statement, prove(statement))


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
