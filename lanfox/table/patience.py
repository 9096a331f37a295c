"""Notices who is silent or stalling, and asks whether to go on without them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lanfox.events import Prompt, Seat
from lanfox.sealed.outputs import Awaited
from lanfox.table.desk import Desk
from lanfox.table.runner import Runner
from lanfox.table.timers import Timer
from lanfox.table.timing import now
from lanfox.text import listed

WORKING_TIME = 15.0  # seconds that a linked laptop may take over a step that asks its player nothing
DECIDING_TIME = 20  # seconds to answer whether to drop a seat
UNATTENDED_GRACES, UNATTENDED_LEAST = 5, 120.0  # how long a stranded bot waits: graces, and seconds
OUTVOTED_FACTOR = 10  # it waits this many times as long when it is the others who choose to wait


@dataclass(frozen=True)
class _Plight:
    overdue: tuple[Seat, ...]
    roster: tuple[Seat, ...]
    stranded: bool  # too few are left to drop anyone


class Patience:
    def __init__(
        self,
        runner: Runner,
        desk: Desk,
        grace: int,
        seats: tuple[Seat, ...],
        asked: Callable[[], Seat | None],
    ) -> None:
        """`asked` gives the person to put questions to, or None if nobody attends this laptop."""
        self._runner, self._desk, self._grace, self._seats, self._asked = runner, desk, grace, seats, asked
        self._silent_since: dict[Seat, float] = {}
        self._back_at: dict[Seat, float] = {}
        self._outnumbered = False
        self._awaited: Awaited | None = None
        self._progress_at = self._plight_began = now()
        self._plight: _Plight | None = None
        self._question, self._ask_at = 0, 0.0

    def review(
        self, awaited: Awaited | None, roster: tuple[Seat, ...], silent: tuple[Seat, ...], timer: Timer | None
    ) -> None:
        self._note_silence(roster, silent)
        if awaited != self._awaited:
            self._awaited, self._progress_at = awaited, now()
        plight = self._assess(awaited, roster, timer) if awaited else None
        if not (plight and self._plight and plight.stranded == self._plight.stranded):
            self._plight_began = now()
        if plight != self._plight:
            self._desk.close(self._question)
            self._plight, self._ask_at = plight, now()
        if plight and now() >= self._ask_at and not self._desk.is_open(self._question):
            self._deal_with(plight)

    def _note_silence(self, roster: tuple[Seat, ...], silent: tuple[Seat, ...]) -> None:
        outnumbered = 2 * len(silent) >= len(roster)
        for seat in self._silent_since:
            if seat not in silent:
                self._back_at[seat] = now()
        # When the whole network comes back, the last laptops to find it deserve a grace of their own.
        earlier = {} if self._outnumbered and not outnumbered else self._silent_since
        self._silent_since = {seat: earlier.get(seat, now()) for seat in silent}
        self._outnumbered = outnumbered

    def _assess(self, awaited: Awaited, roster: tuple[Seat, ...], timer: Timer | None) -> _Plight | None:
        overdue = tuple(
            seat
            for seat in awaited.seats
            if seat not in self._seats
            and (due := self._due(seat, awaited, timer)) is not None
            and now() >= due + self._grace
        )
        present = [seat for seat in roster if seat not in self._silent_since and seat not in overdue]
        return _Plight(overdue, roster, 2 * len(present) <= len(roster)) if overdue else None

    def _due(self, seat: Seat, awaited: Awaited, timer: Timer | None) -> float | None:
        """When its grace began or begins. None for a player who may think for as long as they like."""
        if seat in self._silent_since:
            return self._silent_since[seat]
        back_at = self._back_at.get(seat, float("-inf"))
        if awaited.prompt is None or timer is None:
            return max(self._progress_at, back_at) + WORKING_TIME
        if timer.deadline is None:
            return None
        # A laptop that was restarted has begun its own timer afresh.
        return max(timer.deadline, self._progress_at, back_at + (awaited.prompt.seconds or 0))

    def _deal_with(self, plight: _Plight) -> None:
        seat, answered = self._asked(), partial(self._answered, plight)
        patience = max(UNATTENDED_GRACES * self._grace, UNATTENDED_LEAST)
        if not seat and now() >= self._plight_began + patience * (1 if plight.stranded else OUTVOTED_FACTOR):
            answered("close")
        elif not plight.stranded and not set(self._seats) & set(plight.roster):
            return  # it is for those who still play to decide
        elif seat:
            prompt = _stranded(plight, seat) if plight.stranded else self._drop(plight, seat)
            self._question = self._desk.ask(prompt, Timer(prompt.seconds), answered, shown=True).id
        elif not plight.stranded:
            answered("drop")

    def _answered(self, plight: _Plight, option: str) -> None:
        self._ask_at = now() + self._grace
        if option == "drop":
            self._runner.order(lambda node: node.vote_to_drop(plight.overdue))
        elif option == "close":
            self._runner.order(lambda node: node.give_up())

    def _drop(self, plight: _Plight, seat: Seat) -> Prompt:
        silent = all(other in self._silent_since for other in plight.overdue)
        trouble = "can't be reached" if silent else "didn't answer in time"
        text = f"{listed(plight.overdue)} {trouble}. Go on without them?"
        return Prompt("drop", text, ("drop", "wait"), "drop", DECIDING_TIME, seat=seat)


def _stranded(plight: _Plight, seat: Seat) -> Prompt:
    missing = listed(plight.overdue) if len(plight.overdue) <= 3 else f"{len(plight.overdue)} players"
    text = f"Too few are here to go on without {missing}. Wait, or close the game as unfinished?"
    return Prompt("stranded", text, ("wait", "close"), "wait", seat=seat)
