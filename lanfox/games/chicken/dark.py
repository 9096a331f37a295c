"""How the table acts at Night without showing who acts.

Every living seat makes every pick. Only a role's holder may pick anything but zeros, so the sum over
all seats is the holder's choice, and nobody knows whose it is.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypeAlias

from lanfox.dealer import Dealer, HiddenRow, Offer, Private
from lanfox.events import Seat
from lanfox.games.chicken.state import State

Choice: TypeAlias = Literal["ward", "aim", "box", "second"]  # the picks that are disclosed after the game


def topic(choice: Choice, night: int) -> str:
    return f"{choice} {night}"


class Dark:
    """What the parts of one Night share."""

    def __init__(self, dealer: Dealer, state: State) -> None:
        self.dealer, self.state, self.farm = dealer, state, state.farm
        self.night = state.farm.night + 1
        self.numbers = {seat: place + 1 for place, seat in enumerate(state.farm.living)}  # 0 is nobody

    async def each_picks(
        self,
        offers: Callable[[Seat], Sequence[Offer]],
        wishes: Private[str] | None = None,
        choice: Choice | None = None,
    ) -> dict[Seat, HiddenRow]:
        each = {seat: offers(seat) for seat in self.farm.living}
        return await self.dealer.pick(each, wishes, topic(choice, self.night) if choice else "")


def summed(picks: Mapping[Seat, HiddenRow]) -> HiddenRow:
    return tuple(sum(column[1:], column[0]) for column in zip(*picks.values(), strict=True))
