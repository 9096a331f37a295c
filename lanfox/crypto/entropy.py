"""A seat's secrets, stretched from one seed that came from the operating system.

A node that replays its journal finds the same secrets again. Whatever must never be used twice is
drawn from a branch labelled with all that it is used for.
"""

from hashlib import blake2s

from lanfox.crypto.group import ORDER
from lanfox.crypto.hashing import framed


class Entropy:
    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._drawn = 0

    def branch(self, label: str, *parts: bytes | int) -> "Entropy":
        """An independent stream, which doesn't depend on what this one has given."""
        return Entropy(blake2s(framed(label, *parts), key=self._seed).digest())

    def bytes32(self) -> bytes:
        self._drawn += 1
        return blake2s(self._drawn.to_bytes(8), key=self._seed).digest()

    def below(self, bound: int) -> int:
        return int.from_bytes(self.bytes32(), "big") % bound

    def scalar(self) -> int:
        return 1 + self.below(ORDER - 1)

    def scalars(self, number: int) -> list[int]:
        return [self.scalar() for _ in range(number)]

    def permutation(self, size: int) -> list[int]:
        return sorted(range(size), key=lambda _: self.bytes32())
