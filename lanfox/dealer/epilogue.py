"""What a game declares if it has ghosts and a true story. See protocol/epilogue.md.

A *ghost* is a seat that the script has retired. Every method is a pure function of the game's public
events, so all nodes agree on it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from lanfox.events import Event, Prompt, Seat


@dataclass(frozen=True)
class Testimony:
    """What one seat disclosed after the game. All of it has been checked."""

    picks: Mapping[str, str]  # the label that it picked, for each topic
    guess: tuple[str, ...] | None  # its answers as a ghost. They count only after a `GuessSealed`.


class Epilogue(Protocol):
    def may_guess(self, events: Sequence[Event], ghost: Seat) -> bool:
        """If so, it hears the other ghosts only once its guess is sealed: they may know the answer."""

    def question(self, events: Sequence[Event], ghost: Seat, answers: Sequence[str]) -> Prompt | None:
        """What to ask a ghost that may guess, after these answers. None seals them, if there are any."""

    def tell(self, events: Sequence[Event], testimonies: Mapping[Seat, Testimony]) -> Sequence[Event]:
        """What everyone is told at the end. A seat whose disclosure is missing or false has no testimony."""
