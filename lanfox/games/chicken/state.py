"""Where a game stands between two phases. An interrupted phase keeps only what it has opened."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from lanfox.dealer import Card, Dealer, Face, Holds, Private
from lanfox.events import Seat
from lanfox.games.chicken.events import Cause
from lanfox.games.chicken.options import Options
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import Farm, role_of


@dataclass(frozen=True)
class State:
    options: Options
    farm: Farm
    cards: Mapping[Seat, Card]
    next: Literal["chat", "night", "day", "vote", "nightfall"] = "chat"
    packs: Private[tuple[Seat, ...]] = field(default_factory=lambda: Private({}))  # empty for outsiders
    den_keys: Mapping[Seat, Card] = field(default_factory=dict)
    den_pack: tuple[int, ...] = ()  # the pack's cards when those keys were made
    # A second card for every seat, once the Den Mother could have used hers: 1 if it is spent.
    appetites: Mapping[Seat, Card] = field(default_factory=dict)
    lines: Private[tuple[str, ...]] | None = None  # of the last Day
    # Of a Night that was interrupted once its openings had begun:
    chased: tuple[Seat, ...] | None = None  # by the Rooster, if that has been opened
    glimpsed: tuple[Cause, ...] | None = None  # what a leaver is now held to

    def holds(self, seat: Seat, role: Role) -> Holds:
        return Holds(self.cards[seat], self.farm.values([role]))

    def lacks(self, seat: Seat, role: Role) -> Holds:
        return Holds(self.cards[seat], self.farm.all_but(self.farm.values([role])))

    def faces(self, dealer: Dealer) -> Private[Face]:
        return dealer.read({seat: [self.cards[seat]] for seat in self.farm.living})

    def roles(self, dealer: Dealer) -> Private[Role]:
        return self.faces(dealer).map(lambda seat, face: role_of(face[0]))
