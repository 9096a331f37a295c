"""What a player does in a game, and the shape of a player that is a program."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from lanfox.events import ClockRequest, Event, Prompt


class Action:
    """The lobby adds its own."""


@dataclass(frozen=True)
class Choose(Action):
    id: int
    option: str


@dataclass(frozen=True)
class Say(Action):
    """Chat, or a whisper while the den is open."""

    text: str


@dataclass(frozen=True)
class PointAt(Action):
    at: str | None


@dataclass(frozen=True)
class AskClock(Action):
    request: ClockRequest


@dataclass(frozen=True)
class Leave(Action):
    """Give up this laptop's seats for good."""


class Player(Protocol):
    """A bot. It knows only the events of its own seat."""

    def see(self, event: Event) -> None: ...

    def chatter(self, prompt: Prompt) -> Sequence[Say | PointAt]:
        """What to do next in a talk. Asked a few times before `choose`."""

    def choose(self, prompt: Prompt) -> str: ...
