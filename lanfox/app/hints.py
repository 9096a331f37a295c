"""Advice to a beginner, and hints in real games until they have made each kind of move once.

A hint depends on nothing but the prompt's kind, which is the same for every role.
"""

from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass

from lanfox.actions import Action, Choose
from lanfox.events import Event, Prompt, Started
from lanfox.storage.hints import MovesMade
from lanfox.table.events import PromptClosed
from lanfox.table.feed import Table


class Tip(Event, frozen=True, tag="tip"):
    """The smallest screen has a line for each part. A hint, which has only an idea, takes the second."""

    idea: str
    keys: str
    typed: str
    prompt: int | None  # it stays up while this is open; None ends a lesson
    step: str = ""  # how far a lesson has come, like "2 of 6" or "done"


@dataclass(frozen=True)
class StopHints(Action):
    pass


@dataclass(frozen=True)
class Advice:
    idea: str
    keys: str = ""  # what to press on the full screen
    typed: str = ""  # what to type in plain lines

    def tip(self, prompt: int | None, step: str = "") -> Tip:
        return Tip(self.idea, self.keys, self.typed, prompt, step)


class HintedTable:
    """Another table, with a tip after each kind of prompt that is new to this user."""

    def __init__(
        self, table: Table, made: MovesMade, hints_of: Callable[[str], Mapping[str, Advice]]
    ) -> None:
        self._table, self._made, self._hints_of = table, made, hints_of
        self._game = ""
        self._hinted: dict[int, str] = {}  # the kind of each open prompt that got a hint

    async def events(self) -> AsyncIterator[Event]:
        async for event in self._table.events():
            hint = self._hint_for(event)
            yield event
            if hint:
                yield hint

    def act(self, action: Action) -> None:
        if isinstance(action, StopHints):
            self._made.note(self._game, *self._hints_of(self._game))
            return
        self._table.act(action)
        if isinstance(action, Choose) and action.id in self._hinted:
            self._made.note(self._game, self._hinted[action.id])

    def _hint_for(self, event: Event) -> Event | None:
        match event:
            case Started(game=game):
                self._game = game
            case PromptClosed(id):
                self._hinted.pop(id, None)
            case Prompt(kind, id=id) if not self._made.has_made(self._game, kind):
                if advice := self._hints_of(self._game).get(kind):
                    self._hinted[id] = kind
                    return advice.tip(id)
        return None
