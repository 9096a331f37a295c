"""A laptop's seats get all their secrets from one seed, so that a journal can give them again."""

from collections.abc import Iterable

from lanfox.crypto.entropy import Entropy
from lanfox.events import Seat
from lanfox.log.charter import Charter
from lanfox.sealed.values import Secrets


def secrets_of(charter: Charter, seed: bytes, places: Iterable[int]) -> dict[Seat, Secrets]:
    return {charter.names[p]: Secrets(Entropy(seed).branch("seat", charter.id, p)) for p in places}
