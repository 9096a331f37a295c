"""Ways into a tournament."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from lanfox.table.ports import Listing, StoredGame
from lanfox.tournament.ports import Clubhouse
from lanfox.ui.sitting import OpenTable

Way: TypeAlias = Callable[[Clubhouse], OpenTable]


def way_in(clubhouse: Clubhouse, chosen: Listing | StoredGame | None) -> OpenTable | None:
    if isinstance(chosen, StoredGame):
        return partial(clubhouse.resume, chosen)
    return partial(clubhouse.join, chosen) if chosen else None
