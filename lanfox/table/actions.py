"""What a player does in the lobby. `Say` and `Leave` work there too."""

from dataclasses import dataclass

from lanfox.actions import Action
from lanfox.events import Seat


@dataclass(frozen=True)
class Start(Action):
    """For the host."""


@dataclass(frozen=True)
class ChangeSetting(Action):
    """For the host. The value is as typed."""

    name: str
    value: str


@dataclass(frozen=True)
class ChangeGame(Action):
    """For the host. The name is as typed."""

    game: str


@dataclass(frozen=True)
class AddBot(Action):
    """For the host."""


@dataclass(frozen=True)
class TurnAway(Action):
    """The host may remove anyone, and a guest those who share their laptop."""

    name: Seat


@dataclass(frozen=True)
class AddPlayer(Action):
    """Another person at this laptop, in a game that allows it."""

    name: str


@dataclass(frozen=True)
class Rematch(Action):
    """After a result: back to the lobby, with whoever else asks for it."""
