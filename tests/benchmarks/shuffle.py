"""One shuffle of 33 cards, in multiplications."""

from os import urandom
from statistics import median
from time import process_time

from lanfox.crypto.elgamal import Ciphertext
from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import G, Reader
from lanfox.crypto.shuffle import check_shuffle, shuffle
from tests.benchmarks.unit import multiplication

CARDS, RUNS = 33, 41


def encrypted_pile():
    """As every seat but the first gets it."""
    entropy = Entropy(urandom(32))
    key = G.times(entropy.scalar())
    pile = [[Ciphertext.plain(value).reencrypted(key, entropy.scalar())] for value in range(CARDS)]
    return key, pile, entropy


def costs():
    """To shuffle and prove, to verify, and both."""
    key, pile, entropy = encrypted_pile()
    unit, began = multiplication(200), process_time()
    body = shuffle(b"", key, pile, entropy.permutation(CARDS), entropy)
    proved = process_time()
    check_shuffle(b"", key, pile, Reader(body))
    ended, unit = process_time(), (unit + multiplication(200)) / 2
    return (proved - began) / unit, (ended - proved) / unit, (ended - began) / unit


def medians():
    return [median(each) for each in zip(*[costs() for _ in range(RUNS)], strict=True)]
