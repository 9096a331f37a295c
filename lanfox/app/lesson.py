"""A lesson is the game's real script on the open dealer, with the luck and the others' moves laid down."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from lanfox.actions import PointAt, Say
from lanfox.app.hints import Advice
from lanfox.dealer import Face
from lanfox.dealer.open import OpenDealer
from lanfox.events import Event, Prompt, Seat, Started
from lanfox.games.game import Game, Settings


@dataclass(frozen=True)
class LessonStep:
    """One thing for the learner to do."""

    advice: Advice
    wanted: tuple[str, ...] = ()  # the options that the rest of the lesson builds on; with none, any will do
    pointing: bool = False  # it is done by pointing, which leaves the prompt open
    replies: tuple[Event, ...] = ()  # what the others say to it


@dataclass(frozen=True)
class Lesson:
    game: Game
    settings: Settings
    others: Mapping[Seat, Sequence[str]]  # each makes its next move once it is offered, and else the default
    steps: Sequence[LessonStep]
    farewell: str
    piles: Sequence[Sequence[Face]] = ()  # what each shuffle brings to the top
    rolls: Sequence[int] = ()
    talk: Mapping[str, Sequence[Event]] = field(default_factory=dict)  # that opens a prompt of this kind

    def started(self, learner: Seat) -> Started:
        return Started((learner, *self.others), self.game.name, self.game.tidy(self.settings), (learner,))

    def played(self, learner: Seat, answers: Sequence[str]) -> tuple[list[Event], Prompt | None]:
        """All that the learner is told, and the next question. The open dealer can't wait, so it restarts."""
        started, pupil = self.started(learner), _Learner(answers)
        players = {learner: pupil} | {seat: _Extra(moves) for seat, moves in self.others.items()}
        with suppress(_Unanswered):
            OpenDealer(players, _Stacked(self)).run(self.game.prepare(started.settings, started.seats))
        return pupil.told, pupil.asked


class _Unanswered(Exception):
    pass


class _Extra:
    def __init__(self, moves: Sequence[str]) -> None:
        self._moves = list(moves)
        self.told: list[Event] = []

    def see(self, event: Event) -> None:
        self.told.append(event)

    def chatter(self, prompt: Prompt) -> Sequence[Say | PointAt]:
        return ()

    def choose(self, prompt: Prompt) -> str:
        return self._moves.pop(0) if self._moves and self._moves[0] in prompt.options else prompt.default


class _Learner(_Extra):
    asked: Prompt | None = None

    def choose(self, prompt: Prompt) -> str:
        if not self._moves:
            self.asked = prompt
            raise _Unanswered
        return self._moves.pop(0)


class _Stacked:
    def __init__(self, lesson: Lesson) -> None:
        self._piles, self._rolls = iter(lesson.piles), iter(lesson.rolls)

    def arrange(self, pile: list[Face]) -> list[Face]:
        rest, tops = list(pile), []
        for top in next(self._piles, ()):
            if top in rest:
                rest.remove(top)
                tops.append(top)
        return tops + rest

    def roll(self, sides: int) -> int:
        return next(self._rolls)


def lesson_step(idea: str, keys: str, typed: str, *wanted: str) -> LessonStep:
    return LessonStep(Advice(idea, keys, typed), wanted)
