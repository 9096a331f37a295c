"""Each node's latest word about itself, and when we heard it."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from lanfox import wire
from lanfox.crypto.signing import Signer, is_signed
from lanfox.net.address import Address
from lanfox.rates import TokenBucket
from lanfox.table.frames import MAX_COUNT
from lanfox.tasks import now
from lanfox.tournament.live.frames import Presence, SignedPresence

MAX_STRANGERS = 80  # whose presences are kept, though they haven't entered
PER_SECOND, BURST = 20, 300  # presences taken from one entrant, and from all strangers together

_LABEL = "tournament presence"


class Register:
    def __init__(self, table: bytes, signer: Signer) -> None:
        self._table, self._signer = table, signer
        self.mine = Presence(signer.key)
        self.others: dict[bytes, Presence] = {}
        self.heard: dict[bytes, float] = {}
        self.relays: dict[bytes, Address] = {}  # of the neighbour that first told us of each
        self.encoded: dict[bytes, bytes] = {}  # ours too
        self.news: set[bytes] = set()  # the keys whose presences have changed, for the gossip to take
        self._authors: dict[bytes, bytes] = {}  # of the encoded ones
        self._allowances: dict[bytes | None, TokenBucket] = defaultdict(
            lambda: TokenBucket(PER_SECOND, BURST)
        )
        self._renewed = now()
        self._renew()

    def __getitem__(self, key: bytes) -> Presence:
        """An empty one for a node that we haven't heard from."""
        return self.mine if key == self.mine.key else self.others.get(key) or Presence(key)

    def revise(self, **changes: Any) -> None:
        if (revised := replace(self.mine, **changes)) != self.mine:
            self.mine = revised
            self._renew()

    def beat(self, every: float) -> None:
        if now() >= self._renewed + every:
            self._renew()

    def is_current(self, data: bytes) -> bool:
        return data in self._authors

    def accept(self, data: bytes, entered: Collection[bytes]) -> bytes | None:
        """Returns its author, if it is their latest. Raises Malformed if it is forged."""
        if author := self._authors.get(data):
            return author
        signed: SignedPresence = wire.decode(data, SignedPresence)
        presence, key = signed.presence, signed.presence.key
        if key in self.encoded and presence.serial < self[key].serial + (key != self.mine.key):
            return None
        if not is_signed(key, signed.signature, _LABEL, self._table, wire.encode(presence)):
            raise wire.Malformed("a presence with a false signature")
        if key == self.mine.key:  # from before a restart: outbid it
            self.mine = replace(self.mine, serial=presence.serial)
            self._renew()
            return None
        # What is passed over here is made good by its author's next sign of life.
        if not self._allowances[key if key in entered else None].spend(now()):
            return None
        if key not in self.others and key not in entered:
            self._make_room(entered)
        self.others[key], self.heard[key] = presence, now()
        self._keep(key, data)
        return key

    def _make_room(self, entered: Collection[bytes]) -> None:
        strangers = [key for key in self.others if key not in entered]
        if len(strangers) >= MAX_STRANGERS:
            key = min(strangers, key=self.heard.__getitem__)
            del self.others[key], self.heard[key], self._authors[self.encoded.pop(key)]
            self.relays.pop(key, None)

    def _renew(self) -> None:
        self.mine, self._renewed = replace(self.mine, serial=min(self.mine.serial + 1, MAX_COUNT)), now()
        signature = self._signer.sign(_LABEL, self._table, wire.encode(self.mine))
        self._keep(self.mine.key, wire.encode(SignedPresence(self.mine, signature)))

    def _keep(self, key: bytes, data: bytes) -> None:
        self._authors.pop(self.encoded.get(key, b""), None)
        self.encoded[key], self._authors[data] = data, key
        self.news.add(key)
