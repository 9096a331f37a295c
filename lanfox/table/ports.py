"""All that a face knows of the shell."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from lanfox.actions import Action
from lanfox.events import Event
from lanfox.games.game import Game


@dataclass(frozen=True)
class TablePlan:
    """A table to open."""

    game: Game
    settings: Mapping[str, str] = field(default_factory=dict)  # as typed
    players: int | None = None  # start when this many seats are filled
    bots: int = 0
    grace: int = 60
    company: tuple[str, ...] = ()  # other people at this laptop, in a game that allows it


@dataclass(frozen=True)
class Listing:
    """A table nearby that has answered."""

    table: str
    game: str
    host: str
    address: str
    seated: int
    capacity: int
    closed: str | None  # why it can't be joined: the room is full, or it speaks another version
    started: bool = False  # whoever joins now watches, and is seated next time
    tournament: bool = False


@dataclass(frozen=True)
class StoredGame:
    path: Path  # a transcript, or the journal of an interrupted game
    game: str
    seats: tuple[str, ...]
    when: float  # seconds since 1970


class Table(Protocol):
    """One laptop's place at a table, through the lobby, the game and any rematches."""

    def events(self) -> AsyncIterator[Event]:
        """For one reader. It ends after `Leave`, and raises LanfoxError if the table is lost."""

    def act(self, action: Action) -> None:
        """Never blocks or raises: what can't be done gets an `Error` event."""


class Hall(Protocol):
    """What can be done before sitting down. Entering a table raises LanfoxError if it can't be had."""

    @property
    def name(self) -> str | None: ...

    def remember_name(self, name: str) -> None: ...

    def nearby(self) -> AsyncIterator[Sequence[Listing]]:
        """The tables nearby, each time that they change."""

    def host(self, plan: TablePlan) -> AbstractAsyncContextManager[Table]: ...

    def solo(self, plan: TablePlan) -> AbstractAsyncContextManager[Table]:
        """Bots fill the other seats, and nothing is sent to the network. It starts at once."""

    def join(self, where: Listing | str) -> AbstractAsyncContextManager[Table]:
        """A listing, a table's name, or HOST[:PORT]."""

    def watch(self, where: Listing | str) -> AbstractAsyncContextManager[Table]:
        """Follow a table from game to game, with no seat. The events end when it closes."""

    def resume(self, game: StoredGame) -> AbstractAsyncContextManager[Table]: ...

    def interrupted(self) -> Sequence[StoredGame]:
        """Newest first."""

    def past_games(self) -> Sequence[StoredGame]:
        """Newest first."""
