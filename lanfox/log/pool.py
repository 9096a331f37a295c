"""What a node holds that isn't in its log: messages for steps to come, and entries from neighbours."""

from collections.abc import Container, Iterator

from lanfox import wire
from lanfox.log.chain import Chain
from lanfox.log.records import Entry, Message, Signed, Step, slot

MAX_HELD = 32  # messages of one seat for later steps
MAX_OFFERED = 256  # entries from one neighbour
MAX_OFFERED_BYTES = 4 * 1024 * 1024
MAX_OFFERERS = 4


class Pool:
    def __init__(self) -> None:
        self._held: dict[int, dict[tuple[int, int], Signed[Message]]] = {}

    def find(self, chain: Chain, seat: int, epoch: int, step: int) -> Signed[Message] | None:
        """The message that we know for a slot, here or in the log."""
        if step < len(chain.entries) and isinstance(entry := chain.entries[step], Step):
            for message in entry.messages:
                if slot(message.statement) == (seat, epoch, step):
                    return message
        return self._held.get(seat, {}).get((epoch, step))

    def add(self, chain: Chain, message: Signed[Message]) -> bool:
        """Whether there was room. A seat that floods crowds out only its own later messages."""
        seat, epoch, step = slot(message.statement)
        now = chain.tip.standing.epoch, chain.tip.standing.length
        held = {**self._held.get(seat, {}), (epoch, step): message}
        self._held[seat] = {at: held[at] for at in sorted(at for at in held if at >= now)[:MAX_HELD]}
        return (epoch, step) in self._held[seat]

    def for_open_step(self, chain: Chain) -> dict[int, Signed[Message]]:
        now = chain.tip.standing.epoch, chain.tip.standing.length
        found = {seat: held[now] for seat, held in self._held.items() if now in held}
        return {seat: message for seat, message in found.items() if chain.fits(message.statement)}


class Offered:
    """Entries that neighbours sent, by the head that they lead to. The oldest give way."""

    def __init__(self) -> None:
        self._by_source: dict[bytes, dict[bytes, tuple[Entry, int]]] = {}

    def add(self, source: bytes, entry: Entry) -> None:
        own = self._by_source[source] = self._by_source.pop(source, {})
        own[entry.head] = entry, len(wire.encode(entry))
        while len(own) > MAX_OFFERED or sum(size for _, size in own.values()) > MAX_OFFERED_BYTES:
            del own[next(iter(own))]
        if len(self._by_source) > MAX_OFFERERS:
            del self._by_source[next(iter(self._by_source))]

    def discard(self, head: bytes) -> None:
        for own in self._by_source.values():
            own.pop(head, None)

    def __iter__(self) -> Iterator[Entry]:
        return iter([entry for own in self._by_source.values() for entry, _ in own.values()])

    def get(self, head: bytes) -> Entry | None:
        return next((own[head][0] for own in self._by_source.values() if head in own), None)

    def path_to(self, head: bytes, known: Container[bytes]) -> list[Entry] | None:
        """The entries that lead from a known head to this one, if we have them all."""
        path: list[Entry] = []
        while head not in known:
            if (entry := self.get(head)) is None:
                return None
            path.insert(0, entry)
            head = entry.before
        return path
