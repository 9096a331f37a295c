"""A few words to a beginner, and the event that carries them to the full screen."""

from dataclasses import dataclass

from lanfox.actions import Action
from lanfox.events import Event
from lanfox.table.events import Notice


class Tip(Event, frozen=True, tag="tip"):
    """The smallest screen has a line for each part. A hint, which has only an idea, takes the second."""

    idea: str
    keys: str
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

    def told(self, plain: bool, prompt: int | None, step: str = "") -> Event:
        if not plain:
            return Tip(self.idea, self.keys, prompt, step)
        return Notice(f"{f'Lesson, {step}' if step else 'Hint'}: {self.idea} {self.typed}".strip())
