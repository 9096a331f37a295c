"""The sealed dealer's handles, a seat's secrets, and conditions on cards as statements to prove."""

from dataclasses import dataclass, field

from lanfox.crypto.elgamal import Ciphertext, logarithm
from lanfox.crypto.entropy import Entropy
from lanfox.crypto.group import Point
from lanfox.crypto.relations import CardKey, Reading
from lanfox.crypto.sigma import And, Proposition, any_of
from lanfox.dealer import AllOf, Card, Condition, Hidden, Holds, Lacks
from lanfox.dealer.operations import SMALL
from lanfox.events import Seat


@dataclass(eq=False)
class Sealed(Hidden):
    """Under the sum of the roster's keys."""

    ciphertext: Ciphertext
    shown_to: Seat | None = None

    def __add__(self, other: Hidden | int) -> Hidden:
        return Sealed(self.ciphertext + ciphertext_of(other))

    def __neg__(self) -> Hidden:
        return Sealed(-self.ciphertext)


@dataclass(eq=False)
class SealedCard(Card):
    """Under its owner's key alone."""

    owner: Seat
    ciphertext: Ciphertext = field(repr=False)


def ciphertext_of(handle: Hidden | Card | int) -> Ciphertext:
    if isinstance(handle, int):
        return Ciphertext.plain(handle)
    assert isinstance(handle, Sealed | SealedCard)
    return handle.ciphertext


class Secrets:
    """All that one seat knows and no other does."""

    def __init__(self, entropy: Entropy) -> None:
        self.entropy = entropy
        self.secret = entropy.branch("card key").scalar()
        self.key = CardKey.of(self.secret)
        self._read: dict[Card, int] = {}

    def decrypt(self, card: Card) -> Point:
        return ciphertext_of(card).decrypted(self.secret)

    def read(self, card: Card, below: int = SMALL) -> int:
        if card not in self._read:
            value = logarithm(self.decrypt(card), below)
            assert value is not None, "a script read noise"
            self._read[card] = value
        return self._read[card]


def statement_for(condition: Condition, key: CardKey, prover: Secrets | None = None) -> Proposition:
    if isinstance(condition, Holds | Lacks):
        opening = (prover.read(condition.card), prover.secret) if prover else (None, 0)
        card, values = Reading(key, ciphertext_of(condition.card), *opening), sorted(set(condition.values))
        if isinstance(condition, Lacks):
            return And([card.differs(value) for value in values])
        return any_of([card.equals(value) for value in values])
    parts = [statement_for(part, key, prover) for part in condition.parts]
    return And(parts) if isinstance(condition, AllOf) else any_of(parts)
