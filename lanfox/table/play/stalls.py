"""Notices who is silent or stalling, and asks whether to go on without them."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from lanfox.events import Prompt, Seat
from lanfox.games import GAMES
from lanfox.log.charter import Charter
from lanfox.log.laptops import Laptops
from lanfox.sealed.outputs import Awaited
from lanfox.table.play.runner import NodeRunner
from lanfox.table.prompts import OpenPrompts
from lanfox.table.timers import Timer
from lanfox.tasks import now
from lanfox.text import listed

WORKING_TIME = 15.0  # seconds that a linked laptop may take over a step that asks its player nothing
UNMASKING_TIME = 4.0  # seconds past a secret prompt's deadline, for the tokens to show that all are ready
CLOSING_TIME = 10.0  # seconds for the digest's signatures, if those who owe them can't be dropped
CLOSED_TIME, VERDICT_TIME = 4.0, 10.0  # seconds for the last items of a laptop that has ended the game
DECIDING_TIME = 20  # seconds to answer whether to drop a seat
LONG_GRACES, LONG_LEAST = 5, 120.0  # a *long wait* is this many graces, and at least this many seconds
# An unattended node acts only after so many long waits: when a player without a timer is still thinking,
# when it is left without a majority, and when the others choose to wait.
WAITS_FOR_THOUGHT, WAITS_STRANDED, WAITS_OUTVOTED = 3, 1, 10


@dataclass(frozen=True)
class _Stall:
    overdue: tuple[Seat, ...]  # none while it is hidden who is still choosing
    roster: tuple[Seat, ...]
    stranded: bool  # too few are left to drop anyone
    thinking: bool  # they have broken no deadline, since they have none
    alone: bool  # no other laptop on the roster can be reached, though this one may be a majority


class StallDetector:
    def __init__(
        self,
        runner: NodeRunner,
        prompts: OpenPrompts,
        charter: Charter,
        seats: tuple[Seat, ...],
        asked: Callable[[], Seat | None],
        will_be_back: Callable[[], bool],
        may_close: bool = True,
    ) -> None:
        """`asked` gives the person to put questions to, or None if nobody attends this laptop now."""
        self._runner, self._prompts, self._seats, self._asked = runner, prompts, seats, asked
        self._will_be_back = will_be_back
        self._names, self._laptops, self._grace = charter.names, Laptops(charter), charter.grace
        self._may_close, self._fewest = may_close, GAMES[charter.game].players[0]
        self._long_wait = max(LONG_GRACES * self._grace, LONG_LEAST)
        self._silent_since: dict[Seat, float] = {}
        self._back_at: dict[Seat, float] = {}
        self._ended: dict[Seat, tuple[float, bool]] = {}  # since when
        self._outnumbered = False
        self._awaited: Awaited | None = None
        self._progress_at = self._stall_began = now()
        self._stall: _Stall | None = None
        self._question, self._ask_at = 0, 0.0
        self._unmasked: int | None = None  # the step in which we stopped hiding that we are ready

    def review(
        self,
        awaited: Awaited | None,
        roster: tuple[Seat, ...],
        silent: tuple[Seat, ...],
        ended: Mapping[Seat, bool],
        timer: Timer | None,
    ) -> None:
        """`ended` has the seats whose laptops are done with this game, and whether they saw a verdict."""
        self._note_silence(roster, silent)
        self._ended = {seat: (self._ended.get(seat, (now(),))[0], verdict) for seat, verdict in ended.items()}
        if awaited != self._awaited:
            self._awaited, self._progress_at = awaited, now()
        if awaited and awaited.masked and timer and now() >= (timer.deadline or math.inf) + UNMASKING_TIME:
            self._unmask()
        abandoned = awaited and not self._is_majority_without(self._lost_for_good(), roster)
        if awaited and (abandoned or self._should_close_early(awaited, roster)):
            self._runner.order(lambda node: node.give_up() if node.awaited == awaited else None)
            return
        stall = self._assess(awaited, roster, timer) if awaited and awaited.doing != "epilogue" else None
        if not (stall and self._stall and stall.stranded == self._stall.stranded):
            self._stall_began = now()
        if stall != self._stall:
            self._prompts.close(self._question)
            self._stall, self._ask_at = stall, now()
        if stall and now() >= self._ask_at and not self._prompts.is_open(self._question):
            self._deal_with(stall)

    def _should_close_early(self, awaited: Awaited, roster: tuple[Seat, ...]) -> bool:
        # Cards are worth a whole grace, since a laptop that is only out of reach may hold a winner's.
        patience = CLOSING_TIME if awaited.doing == "result" else max(CLOSING_TIME, self._grace)
        waited = awaited.decided and self._may_close and now() >= self._progress_at + patience
        long_silent = [seat for seat, since in self._silent_since.items() if now() >= since + patience]
        missing = [*awaited.seats, *awaited.leaving, *self._lost_for_good(), *long_silent]
        return waited and not self._is_majority_without(missing, roster)

    def _lost_for_good(self) -> list[Seat]:
        """Those who have ended the game, once they have had time to send us how."""
        return [
            seat
            for seat, (since, verdict) in self._ended.items()
            if now() >= max(since, self._progress_at) + (VERDICT_TIME if verdict else CLOSED_TIME)
        ]

    def _unmask(self) -> None:
        awaited = self._awaited
        self._unmasked = awaited.step if awaited else None
        self._runner.order(lambda node: node.unmask() if node.awaited == awaited else None)

    def _note_silence(self, roster: tuple[Seat, ...], silent: tuple[Seat, ...]) -> None:
        outnumbered = not self._is_majority_without(silent, roster)
        for seat in self._silent_since:
            if seat not in silent:
                self._back_at[seat] = now()
        # When the whole network comes back, the last laptops to find it deserve a grace of their own.
        earlier = {} if self._outnumbered and not outnumbered else self._silent_since
        self._silent_since = {seat: earlier.get(seat, now()) for seat in silent}
        self._outnumbered = outnumbered

    def _assess(self, awaited: Awaited, roster: tuple[Seat, ...], timer: Timer | None) -> _Stall | None:
        dues = {
            seat: self._due(seat, awaited, roster, timer) for seat in awaited.seats if seat not in self._seats
        }
        late = tuple(seat for seat, due in dues.items() if due is not None and now() >= due + self._grace)
        thought = self._long_wait * (1 if self._asked() else WAITS_FOR_THOUGHT)
        slow = tuple(s for s, due in dues.items() if due is None and now() >= self._free_since(s) + thought)
        if awaited.masked and not late:
            return _Stall((), roster, False, True, False) if slow and not awaited.choosing else None
        overdue = late or (slow if len(dues) == len(awaited.seats) else ())  # not while we are slow ourselves
        going = self._laptops.with_mates(map(self._names.index, overdue))
        overdue = tuple(seat for seat in roster if self._names.index(seat) in going)
        missing = [*self._silent_since, *self._lost_for_good(), *overdue, *awaited.leaving]
        stranded = not self._is_majority_without(missing, roster)
        alone = set(roster) <= {*self._seats, *self._silent_since}
        return _Stall(overdue, roster, stranded, not late, alone) if overdue else None

    def _is_majority_without(self, missing: Iterable[Seat], roster: Iterable[Seat]) -> bool:
        places = set(map(self._names.index, roster))
        present = places - self._laptops.with_mates(map(self._names.index, missing))
        return self._laptops.is_majority(present, places)

    def _due(
        self, seat: Seat, awaited: Awaited, roster: tuple[Seat, ...], timer: Timer | None
    ) -> float | None:
        """When its grace began or begins. None for a player with no running timer."""
        if seat in self._lost_for_good():
            return -math.inf
        if seat in self._silent_since:
            return self._silent_since[seat]
        if awaited.prompt is None or timer is None:
            return self._free_since(seat) + WORKING_TIME
        if timer.deadline is None:
            # Only once a majority has stopped hiding does a missing message show who is slow.
            exposed = self._unmasked == awaited.step and self._is_majority_without(awaited.seats, roster)
            return self._free_since(seat) if exposed else None
        if awaited.masked:
            return math.inf  # It may be as ready as we are.
        # A laptop that was restarted has begun its own timer afresh.
        afresh = self._back_at.get(seat, -math.inf) + (awaited.prompt.seconds or 0)
        return max(timer.deadline, self._progress_at, afresh)

    def _free_since(self, seat: Seat) -> float:
        return max(self._progress_at, self._back_at.get(seat, -math.inf))

    def _deal_with(self, stall: _Stall) -> None:
        seat, answered = self._asked(), partial(self._answered, stall)
        waits = WAITS_STRANDED if stall.stranded and not self._is_unnamed(stall) else WAITS_OUTVOTED
        if stall.stranded and not self._may_close:
            return
        is_unattended = not (seat or self._will_be_back())
        if self._may_close and is_unattended and now() >= self._stall_began + waits * self._long_wait:
            answered("close")
        elif not stall.stranded and not set(self._seats) & set(stall.roster):
            return  # it is for those who still play to decide
        elif seat:
            prompt = self._question_about(stall, seat)
            self._question = self._prompts.ask(prompt, Timer(prompt.seconds), answered, shown=True).id
        elif not stall.stranded:
            answered("drop")

    def _answered(self, stall: _Stall, option: str) -> None:
        self._ask_at = now() + (self._long_wait if stall.thinking else self._grace)
        if option == "drop" and not stall.overdue:
            self._unmask()
        elif option == "drop":
            self._runner.order(lambda node: node.vote_to_drop(stall.overdue))
        elif option == "close":
            silent = () if self._is_unnamed(stall) else stall.overdue
            self._runner.order(lambda node: node.give_up(silent))

    def _is_unnamed(self, stall: _Stall) -> bool:
        """At a secret prompt, those who seem slow may only be hiding that they are ready."""
        return stall.thinking and bool(self._awaited and self._awaited.secret)

    def _would_be_called_off(self, stall: _Stall) -> bool:
        assert self._awaited
        # The script, which says how many it needs, begins after the keys.
        fewest = self._fewest if self._awaited.doing == "keys" else self._awaited.fewest
        return len(set(stall.roster) - {*stall.overdue, *self._awaited.leaving}) < fewest

    def _question_about(self, stall: _Stall, seat: Seat) -> Prompt:
        who = listed(stall.overdue) if len(stall.overdue) <= 3 else f"{len(stall.overdue)} players"
        silent = all(other in self._silent_since for other in stall.overdue)
        lapse = "can't be reached" if silent else "didn't answer in time"
        if stall.thinking:
            trouble = f"We have waited a long time for {'somebody' if self._is_unnamed(stall) else who}."
        elif stall.stranded:
            trouble = f"{who} {lapse}, and the game can't go on without them."
        elif stall.alone:
            trouble = f"{who} {lapse}, but it may be your own Wi-Fi that has failed."
        else:
            trouble = f"{who} {lapse}."
        if stall.stranded:
            text = f"{trouble} Wait, or end the game?"
            return Prompt("stranded", text, ("wait", "close"), "wait", seat=seat)
        if self._would_be_called_off(stall):
            trouble += " Without them there are too few players, so this game would end"
            trouble += ", and everyone would go back to the lobby." if self._may_close else "."
        default = "wait" if stall.thinking else "drop"
        seconds = None if stall.thinking or stall.alone else DECIDING_TIME
        return Prompt("drop", f"{trouble} Go on without them?", ("drop", "wait"), default, seconds, seat=seat)
