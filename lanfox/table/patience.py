"""Notices who is silent or stalling, and asks whether to go on without them."""

import math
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
LONG_GRACES, LONG_LEAST = 5, 120.0  # a *long wait* is this many graces, and at least this many seconds
# An unattended node acts only after so many long waits: when a player without a timer is still thinking,
# when it is left without a majority, and when the others choose to wait.
WAITS_FOR_THOUGHT, WAITS_STRANDED, WAITS_OUTVOTED = 3, 1, 10


@dataclass(frozen=True)
class _Plight:
    overdue: tuple[Seat, ...]
    roster: tuple[Seat, ...]
    stranded: bool  # too few are left to drop anyone
    thinking: bool  # they have broken no deadline, since they have none
    alone: bool  # no other laptop on the roster can be reached, though our bots may be a majority


class Patience:
    def __init__(
        self,
        runner: Runner,
        desk: Desk,
        grace: int,
        seats: tuple[Seat, ...],
        asked: Callable[[], Seat | None],
        may_close: bool = True,
    ) -> None:
        """`asked` gives the person to put questions to, or None if nobody attends this laptop."""
        self._runner, self._desk, self._grace, self._seats, self._asked = runner, desk, grace, seats, asked
        self._may_close = may_close
        self._long_wait = max(LONG_GRACES * grace, LONG_LEAST)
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
        plight = self._assess(awaited, roster, timer) if awaited and awaited.doing != "epilogue" else None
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
        dues = {seat: self._due(seat, awaited, timer) for seat in awaited.seats if seat not in self._seats}
        late = tuple(seat for seat, due in dues.items() if due is not None and now() >= due + self._grace)
        thought = self._long_wait * (1 if self._asked() else WAITS_FOR_THOUGHT)
        slow = tuple(s for s, due in dues.items() if due is None and now() >= self._free_since(s) + thought)
        overdue = late or (slow if len(dues) == len(awaited.seats) else ())  # not while we are slow ourselves
        present = [seat for seat in roster if seat not in (*self._silent_since, *overdue, *awaited.leaving)]
        alone = set(roster) <= {*self._seats, *self._silent_since}
        return _Plight(overdue, roster, 2 * len(present) <= len(roster), not late, alone) if overdue else None

    def _due(self, seat: Seat, awaited: Awaited, timer: Timer | None) -> float | None:
        """When its grace began or begins. None for a player with no running timer."""
        if seat in self._silent_since:
            return self._silent_since[seat]
        if awaited.prompt is None or timer is None:
            return self._free_since(seat) + WORKING_TIME
        if timer.deadline is None:
            return None
        # A laptop that was restarted has begun its own timer afresh.
        afresh = self._back_at.get(seat, -math.inf) + (awaited.prompt.seconds or 0)
        return max(timer.deadline, self._progress_at, afresh)

    def _free_since(self, seat: Seat) -> float:
        return max(self._progress_at, self._back_at.get(seat, -math.inf))

    def _deal_with(self, plight: _Plight) -> None:
        seat, answered = self._asked(), partial(self._answered, plight)
        waits = WAITS_STRANDED if plight.stranded else WAITS_OUTVOTED
        if plight.stranded and not self._may_close:
            return
        if self._may_close and not seat and now() >= self._plight_began + waits * self._long_wait:
            answered("close")
        elif not plight.stranded and not set(self._seats) & set(plight.roster):
            return  # it is for those who still play to decide
        elif seat:
            prompt = self._question_about(plight, seat)
            self._question = self._desk.ask(prompt, Timer(prompt.seconds), answered, shown=True).id
        elif not plight.stranded:
            answered("drop")

    def _answered(self, plight: _Plight, option: str) -> None:
        self._ask_at = now() + (self._long_wait if plight.thinking else self._grace)
        if option == "drop":
            self._runner.order(lambda node: node.vote_to_drop(plight.overdue))
        elif option == "close":
            self._runner.order(lambda node: node.give_up())

    def _question_about(self, plight: _Plight, seat: Seat) -> Prompt:
        who = listed(plight.overdue) if len(plight.overdue) <= 3 else f"{len(plight.overdue)} players"
        silent = all(other in self._silent_since for other in plight.overdue)
        lapse = "can't be reached" if silent else "didn't answer in time"
        if plight.thinking:
            secret = self._awaited and self._awaited.prompt and self._awaited.prompt.secret
            trouble = f"It is a long wait for {'whoever is still choosing' if secret else who}."
        elif plight.stranded:
            trouble = f"{who} {lapse}, and too few are here to go on."
        elif plight.alone:
            trouble = f"{who} {lapse}, but it may be this laptop that is cut off."
        else:
            trouble = f"{who} {lapse}."
        if plight.stranded:
            text = f"{trouble} Wait, or close the game as unfinished?"
            return Prompt("stranded", text, ("wait", "close"), "wait", seat=seat)
        default = "wait" if plight.thinking else "drop"
        seconds = None if plight.thinking or plight.alone else DECIDING_TIME
        return Prompt("drop", f"{trouble} Go on without them?", ("drop", "wait"), default, seconds, seat=seat)
