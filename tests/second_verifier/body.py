"""Reading the values in a message's body: cryptography.md, "The group"."""

from tests.second_verifier.group import Ciphertext, Point, q
from tests.second_verifier.hashing import integer
from tests.second_verifier.refusal import require


class Body:
    """The bytes that are still unread, and the context in which they are judged."""

    def __init__(self, data: bytes, context: bytes = b""):
        self.unread = data
        self.context = context

    def take(self, size: int) -> bytes:
        require(size <= len(self.unread), "the bytes end too soon")
        taken, self.unread = self.unread[:size], self.unread[size:]
        return taken

    def rest(self) -> bytes:
        return self.take(len(self.unread))

    def end(self) -> None:
        require(not self.unread, "bytes are left over")

    def number(self, bound: int) -> int:
        n = integer(self.take(2))
        require(n < bound, "a number is out of range")
        return n

    def scalar(self) -> int:
        k = integer(self.take(32))
        require(k < q, "a scalar isn't below the group's order")
        return k

    def scalars(self, n: int) -> list[int]:
        return [self.scalar() for _ in range(n)]

    def point(self) -> Point:
        return Point.decode(self.take(64))

    def points(self, n: int) -> list[Point]:
        return [self.point() for _ in range(n)]

    def ciphertext(self) -> Ciphertext:
        return Ciphertext(self.point(), self.point())

    def ciphertexts(self, n: int) -> list[Ciphertext]:
        return [self.ciphertext() for _ in range(n)]
