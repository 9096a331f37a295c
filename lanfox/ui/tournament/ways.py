"""Ways into a tournament."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from lanfox.table.ports import Listing, StoredGame
from lanfox.tournament.ports import Clubhouse
from lanfox.ui.sitting import Sit

Way: TypeAlias = Callable[[Clubhouse], Sit]


def way_in(clubhouse: Clubhouse, chosen: Listing | StoredGame | None) -> Sit | None:
    if isinstance(chosen, StoredGame):
        return partial(clubhouse.resume, chosen)
    return partial(clubhouse.join, chosen) if chosen else None
