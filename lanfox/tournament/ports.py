"""All that a face knows of a tournament's shell. An entrant's place in one is a `Table`.

In the lobby it takes `Say` and `Leave`, and from the host `Start`, `TurnAway` and `ChangeSetting`. During a
game it takes that game's actions. `Leave` withdraws from the tournament for good; to step away and come back,
leave the context, and resume. A late entrant is put to each entrant as a prompt of the kind "admit".
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol

from lanfox.actions import Action
from lanfox.games.game import Game
from lanfox.table.ports import Listing, StoredGame, Table
from lanfox.tournament.events import Timing

MAX_SECONDS = 7200  # of any of the times
LEAST = Timing(clock=10, reconnect=6, no_show=10, pause=0)


@dataclass(frozen=True)
class Proposal:
    """A tournament to open. What is None is left to `formats.make_plan`."""

    game: Game
    settings: Mapping[str, str] = field(default_factory=dict)  # as typed
    players: int | None = None  # start when this many have entered
    format: str | None = None
    rounds: int | None = None
    table_size: int | None = None
    no_shows: int = 2
    timing: Timing = field(default_factory=Timing)


@dataclass(frozen=True)
class Ready(Action):
    """Sit down for the round that has been paired, without the rest of the pause."""


@dataclass(frozen=True)
class Resign(Action):
    """Give up the present game, and stay in the tournament."""


class Clubhouse(Protocol):
    """What can be done before entering. Entering raises LanfoxError if a place can't be had."""

    def nearby(self) -> AsyncIterator[Sequence[Listing]]:
        """The tournaments nearby, each time that they change."""

    def host(self, proposal: Proposal) -> AbstractAsyncContextManager[Table]: ...

    def join(self, where: Listing | str) -> AbstractAsyncContextManager[Table]:
        """A listing, a host's name, or HOST[:PORT]. During round 1 it asks for late entry."""

    def resume(self, stored: StoredGame) -> AbstractAsyncContextManager[Table]: ...

    def interrupted(self) -> Sequence[StoredGame]:
        """Newest first."""

    def records(self) -> Sequence[StoredGame]:
        """Newest first."""
