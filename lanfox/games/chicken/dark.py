"""How the table acts at Night without showing who acts.

Every living seat makes every pick. Only a role's holder may pick anything but zeros, so the sum over
all seats is the holder's choice, and nobody knows whose it is.
"""

from collections.abc import Callable, Mapping, Sequence

from lanfox.dealer import Dealer, HiddenRow, Offer, Private, Row
from lanfox.events import Seat
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import PASS
from lanfox.games.chicken.state import State


class Dark:
    """What the parts of one Night share."""

    def __init__(self, dealer: Dealer, state: State) -> None:
        self.dealer, self.state, self.farm = dealer, state, state.farm
        self.night = state.farm.night + 1
        self.numbers = {seat: place + 1 for place, seat in enumerate(state.farm.living)}  # 0 is nobody

    async def each_picks(
        self, offers: Callable[[Seat], Sequence[Offer]], wishes: Private[str] | None = None
    ) -> dict[Seat, HiddenRow]:
        return await self.dealer.pick({seat: offers(seat) for seat in self.farm.living}, wishes)

    async def holder_picks(
        self, role: Role, rows: Callable[[Seat], Mapping[str, Row]], wishes: Private[str]
    ) -> dict[Seat, HiddenRow]:
        """A role that isn't in play picks nothing, and costs nothing."""

        def offers(seat: Seat) -> list[Offer]:
            own = rows(seat)
            zeros = [0] * len(next(iter(own.values())))
            return [Offer({PASS: zeros}), Offer(own, self.state.holds(seat, role))]

        return await self.each_picks(offers, wishes) if self.farm.has(role) else {}


def summed(picks: Mapping[Seat, HiddenRow]) -> HiddenRow:
    return tuple(sum(column[1:], column[0]) for column in zip(*picks.values(), strict=True))
