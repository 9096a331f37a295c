"""A table that teaches a lesson. It touches no network, and leaves no journal."""

from collections.abc import AsyncIterator

from msgspec.structs import replace

from lanfox.actions import Action, Choose, Leave, PointAt, Say
from lanfox.app.hints import Advice
from lanfox.app.lesson import Lesson
from lanfox.events import Error, Event, Pointed, PointedInDen, Prompt, Said, Whispered
from lanfox.storage.hints import MovesMade
from lanfox.table.events import PromptClosed, Waiting
from lanfox.table.feed import Feed
from lanfox.text import clean, distinct_names


class Tutor:
    def __init__(self, lesson: Lesson, name: str, made: MovesMade) -> None:
        self._lesson, self._made = lesson, made
        self._learner = distinct_names([*lesson.others, name])[-1]
        self._feed = Feed()
        self._answers: list[str] = []
        self._told = self._steps_done = self._questions = 0
        self._prompt: Prompt | None = None
        self._feed.emit(lesson.started(self._learner))
        self._go_on()

    def events(self) -> AsyncIterator[Event]:
        return self._feed.events()

    def act(self, action: Action) -> None:
        prompt, you = self._prompt, self._learner
        in_the_den = prompt is not None and prompt.talk and prompt.secret
        match action:
            case Leave():
                self._feed.close()
            case Say(text):
                self._feed.emit((Whispered if in_the_den else Said)(you, clean(text)))
            case PointAt(at) if prompt and in_the_den:
                self._feed.emit(PointedInDen(you, at or prompt.default))
            case PointAt(at) if prompt:
                self._feed.emit(Pointed(you, at))
                self._pointed(prompt, at)
            case Choose(id, option) if prompt and id == prompt.id:
                self._chose(prompt, option)
            case _:
                self._feed.emit(Error("You can't do that in a lesson."))

    def _pointed(self, prompt: Prompt, at: str | None) -> None:
        step = self._lesson.steps[self._steps_done]
        if step.pointing and at in step.wanted:
            self._steps_done += 1
            self._tell(*step.replies)
            self._advise(prompt)

    def _chose(self, prompt: Prompt, option: str) -> None:
        step = self._lesson.steps[self._steps_done]
        self._feed.emit(PromptClosed(prompt.id, option))
        if step.pointing or option not in (step.wanted or prompt.options):
            needed = f"{'point at' if step.pointing else 'pick'} {(step.wanted or prompt.options)[0]}"
            self._feed.emit(Error(f"In a real game you can do that. In this lesson, {needed}."))
            self._ask(prompt)
            return
        self._made.note(self._lesson.game.name, prompt.kind)
        self._answers.append(option)
        self._steps_done += 1
        self._feed.emit(Waiting("play", (), choosing=True))  # any talk is over
        self._go_on()

    def _go_on(self) -> None:
        lesson = self._lesson
        told, prompt = lesson.played(self._learner, self._answers)
        self._tell(*told[self._told :])
        self._told, self._prompt = len(told), None
        if prompt and self._steps_done < len(lesson.steps):
            self._tell(*lesson.talk.get(prompt.kind, ()))
            self._ask(prompt)
            return
        next_time = f"For a whole game against bots, type: lanfox solo {lesson.game.name}"
        self._feed.emit(Advice(lesson.farewell, "Press Enter to finish.", next_time).tip(None, "done"))

    def _ask(self, prompt: Prompt) -> None:
        self._questions += 1
        self._prompt = replace(prompt, id=self._questions, seconds=None)
        self._feed.emit(self._prompt)
        self._advise(self._prompt)

    def _advise(self, prompt: Prompt) -> None:
        steps, done = self._lesson.steps, self._steps_done
        self._feed.emit(steps[done].advice.tip(prompt.id, f"{done + 1} of {len(steps)}"))

    def _tell(self, *events: Event) -> None:
        for event in events:
            self._feed.emit(event)
