"""What the home screens reach besides the hall."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from lanfox.storage.hints import MovesMade
from lanfox.table.ports import StoredGame
from lanfox.ui.practice.hints import hinted
from lanfox.ui.sitting import OpenTable

if TYPE_CHECKING:
    from lanfox.tournament.ports import Clubhouse

Errand: TypeAlias = Callable[[], Awaitable[None]]  # something chosen at home, after which home comes back


@dataclass
class Household:
    folder: Path | None = None  # the data folder; without one there are no hints, and replays are public
    clubhouse: "Callable[[], Clubhouse] | None" = None  # opened only when it is wanted

    @cached_property
    def progress(self) -> MovesMade | None:
        return MovesMade(self.folder) if self.folder else None

    def interrupted_tournaments(self) -> Sequence[StoredGame]:
        """Newest first."""
        if not (self.folder and (self.folder / "tournaments").exists()):
            return ()
        from lanfox.tournament.live.files import interrupted

        return interrupted(self.folder)

    def with_hints(self, sit: OpenTable, plain: bool) -> OpenTable:
        return hinted(sit, self.progress, plain) if self.progress else sit
