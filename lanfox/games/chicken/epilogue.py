"""The ghosts' guesses, and what is told after the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lanfox.dealer.epilogue import Testimony
from lanfox.events import Event, GuessSealed, Prompt, Seat
from lanfox.games.chicken.events import (
    CardShown,
    CubNamed,
    DayBegan,
    GameEnded,
    Guess,
    GuessesOpened,
    LeaversShown,
    NightFell,
    RolesAnnounced,
)
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import PASS
from lanfox.games.chicken.truth import true_story


@dataclass(frozen=True)
class _Riddle:
    """What is still unknown at some point of the game."""

    suspects: tuple[Seat, ...]  # whose cards aren't known
    foxes: int  # Fox-team cards among them

    def counted(self, answers: Sequence[str]) -> tuple[Seat, ...]:
        return tuple(seat for seat in dict.fromkeys(answers) if seat in self.suspects)[: self.foxes]


class Ghosts:
    """The game's `Epilogue`."""

    def may_guess(self, events: Sequence[Event], ghost: Seat) -> bool:
        """Whoever was in the pack knows the answer."""
        return any(isinstance(e, CardShown) and e.seat == ghost and not e.role.in_pack for e in events)

    def question(self, events: Sequence[Event], ghost: Seat, answers: Sequence[str]) -> Prompt | None:
        riddle = _riddle(events)
        named = riddle.counted(answers)
        if PASS in answers or len(named) == riddle.foxes or not _went_on_without(events, ghost):
            return None
        if riddle.foxes == 1:
            text = "Make a guess: who is the Fox?"
        else:
            text = f"Make a guess: who is Fox {len(named) + 1} of {riddle.foxes}?"
        return Prompt("guess", text, (*[seat for seat in riddle.suspects if seat not in named], PASS), PASS)

    def tell(self, events: Sequence[Event], testimonies: Mapping[Seat, Testimony]) -> Sequence[Event]:
        story = true_story(events, {seat: testimony.picks for seat, testimony in testimonies.items()})
        opened = self._open(events, {s: t.guess for s, t in testimonies.items() if t.guess is not None})
        return [story, opened] if opened.guesses else [story]

    def _open(self, events: Sequence[Event], answers: Mapping[Seat, Sequence[str]]) -> GuessesOpened:
        cards = next(event.cards for event in events if isinstance(event, GameEnded))
        foxes = {seat for seat, role in cards.items() if role and role.team == "foxes"}
        riddles = {e.seat: _riddle(events[:at]) for at, e in enumerate(events) if isinstance(e, GuessSealed)}
        guesses = []
        for ghost in dict.fromkeys([*riddles, *answers]):
            if not self.may_guess(events, ghost) or list(answers.get(ghost, ())) == [PASS]:
                continue
            if ghost not in riddles or not riddles[ghost].foxes:
                guesses.append(Guess(ghost, "late"))
            elif ghost not in answers:
                guesses.append(Guess(ghost, "unopened"))
            else:
                named = riddles[ghost].counted(answers[ghost])
                right = tuple(seat for seat in named if seat in foxes)
                guesses.append(Guess(ghost, "scored", named, right, riddles[ghost].foxes))
        most = max((len(guess.right) for guess in guesses), default=0)
        return GuessesOpened(tuple(guesses), tuple(g.seat for g in guesses if 0 < len(g.right) == most))


def _riddle(events: Sequence[Event]) -> _Riddle:
    dealt: Sequence[Role] = ()
    seats: dict[Seat, None] = {}
    known: dict[Seat, Role] = {}
    for event in events:
        match event:
            case RolesAnnounced(roles):
                dealt, seats, known = roles, {}, {}
            case NightFell(living=living):
                seats |= dict.fromkeys(living)
            case CardShown(seat, role):
                known[seat] = role
            case CubNamed(seat):
                known[seat] = Role.CUB
            case LeaversShown(leavers, roles):
                # They are in no order, which matters nothing to a count. A named Cub may be among them.
                known |= zip(leavers, roles, strict=True)
    foxes = sum(role.team == "foxes" for role in dealt) - sum(role.team == "foxes" for role in known.values())
    return _Riddle(tuple(seat for seat in seats if seat not in known), foxes)


def _went_on_without(events: Sequence[Event], ghost: Seat) -> bool:
    """Whoever goes out last isn't asked a question that the end would at once withdraw."""
    phases = [event for event in events if isinstance(event, NightFell | DayBegan)]
    return bool(phases) and ghost not in phases[-1].living
