"""One game's narrator, hints, lesson and replay: all of its UI that draws nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from lanfox.app.hints import Advice
from lanfox.app.lesson import Lesson
from lanfox.app.menus import Menu, NextStep
from lanfox.app.narrator import Narrator
from lanfox.events import Event, Started

# Given a setting's value, the number of players, and what takes a new value.
Chooser: TypeAlias = Callable[[str, int, Callable[[str], NextStep]], Menu]


@dataclass(frozen=True)
class ReplayCuts:
    """The events that begin a chapter or a move. Any other belongs to the move before it."""

    chapter: str  # what the game calls one
    chapters: tuple[type[Event], ...]
    moves: tuple[type[Event], ...]
    secret: str = ""  # what Tab shows
    shown_at_first: bool = False  # since it covers nothing


@dataclass(frozen=True)
class GameGuide:
    narrator: Callable[[Started], Narrator] = Narrator
    hints: Mapping[str, Advice] = field(default_factory=dict)  # for each kind of prompt
    lesson: Lesson | None = None
    choosers: Mapping[str, Chooser] = field(default_factory=dict)  # for settings that need more than a list
    cuts: ReplayCuts = field(default_factory=lambda: ReplayCuts("game", (), (Event,)))
