"""The den as one of our seats has it. Every seat sends and tries the same packets, whatever its key."""

from collections import deque
from collections.abc import Iterator, Mapping

from lanfox.crypto import packets
from lanfox.crypto.group import IDENTITY, encode_number
from lanfox.crypto.hashing import digest, framed
from lanfox.dealer import Card
from lanfox.errors import Refused
from lanfox.events import PointedInDen, Prompt, Seat, Whispered
from lanfox.sealed.outputs import Show
from lanfox.sealed.values import Secrets
from lanfox.text import clean

WHISPER_BYTES = packets.ROOM - 2  # in one packet, after the pointer
MAX_QUEUED = 16  # packets of one seat's whispers


class Den:
    def __init__(
        self, game: bytes, prompt: Prompt, cards: Mapping[Seat, Card], ours: Mapping[Seat, Secrets]
    ) -> None:
        self.prompt = prompt
        self._game = game
        self._contexts = {s: framed("den packet", game, prompt.key.encode(), s.encode()) for s in cards}
        self._ours = {seat: ours[seat] for seat in cards if seat in ours}
        self._keys = {seat: self._key(cards[seat], secrets) for seat, secrets in self._ours.items()}
        self._whispers: dict[Seat, deque[bytes]] = {seat: deque() for seat in self._ours}
        self._pointers: dict[Seat, dict[Seat, str]] = {seat: {} for seat in self._ours}

    def whisper(self, seat: Seat, text: str) -> None:
        pieces = list(_pieces(text))
        if len(self._whispers[seat]) + len(pieces) > MAX_QUEUED:
            raise Refused("You are whispering too fast. Wait a moment.")
        self._whispers[seat] += pieces

    def packet(self, seat: Seat, pointer: str, number: int) -> bytes:
        whisper = self._whispers[seat].popleft() if self._whispers[seat] else b""
        content = encode_number(self.prompt.options.index(pointer)) + whisper
        entropy = self._ours[seat].entropy.branch("packet", number)
        return packets.seal(self._keys[seat], self._contexts[seat], content, entropy)

    def hear(self, sender: Seat, packet: bytes) -> Iterator[Show]:
        for listener in self._ours:
            if heard := self.read(listener, sender, packet):
                pointer, whisper = heard
                if whisper:
                    yield Show(Whispered(sender, whisper), listener)
                if pointer != self._pointers[listener].get(sender, self.prompt.default):
                    yield Show(PointedInDen(sender, pointer), listener)
                self._pointers[listener][sender] = pointer

    def read(self, listener: Seat, sender: Seat, packet: bytes) -> tuple[str, str] | None:
        """The pointer and the whisper. What can't be read is ignored: it accuses nobody."""
        content = packets.unseal(self._keys[listener], self._contexts[sender], packet)
        if content is None or (index := int.from_bytes(content[:2], "big")) >= len(self.prompt.options):
            return None
        return self.prompt.options[index], clean(content[2:].decode(errors="replace"))

    def _key(self, card: Card, secrets: Secrets) -> bytes:
        point, throwaway = secrets.decrypt(card), secrets.entropy.branch("throwaway key").bytes32()
        return digest("den key", self._game, throwaway if point == IDENTITY else bytes(point))


def _pieces(text: str) -> Iterator[bytes]:
    rest = text.encode()
    while rest:
        piece = rest[:WHISPER_BYTES].decode(errors="ignore").encode()
        rest = rest[len(piece) :]
        yield piece
