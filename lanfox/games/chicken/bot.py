"""A bot for any role. It knows only what its own seat is told."""

from collections.abc import Callable, Sequence
from random import Random

from lanfox.actions import Point, Say
from lanfox.events import Event, Prompt, Seat
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import ABSTAIN, PASS
from lanfox.games.chicken.suspicion import CERTAIN, Notes
from lanfox.games.game import Settings

_HELLOS = (
    "Evening, all.",
    "Just a plain chicken here.",
    "Cluck cluck.",
    "Nice quiet farm, this.",
    "Who left the gate open?",
)
_ACCUSATIONS = (
    "{} has been awfully quiet.",
    "Is that fur on your wing, {}?",
    "I don't trust {}.",
    "Where were you last night, {}?",
    "My beak says {}.",
)
_AGREEMENTS = ("All right, {} it is.", "I'll go along with {}.", "You've convinced me: {}.")
_DENIALS = ("Me? I laid an egg this morning!", "You have the wrong bird.", "Chase me and you'll be sorry.")
_FOX_LINES = (
    "A fox is a fox, and I'm no fox.",
    "Think like a fox to catch a fox, said the fox.",
    "One fox, two foxes, too many foxes.",
)
_WHISPERS = ("{} looks tasty.", "{} is getting too clever.", "How about {}?")


class Bot:
    def __init__(self, seat: Seat, settings: Settings, random: Random) -> None:
        self._notes = Notes(seat)
        self._random = random
        self._typed = settings["talk"] == "typed"
        self._hunches: dict[Seat, float] = {}
        self._topic = ""
        self._turns = 0  # in the present talk
        self._pointer: str | None = None

    def see(self, event: Event) -> None:
        self._notes.see(event)

    def chatter(self, prompt: Prompt) -> Sequence[Say | Point]:
        self._take_up(prompt)
        self._turns += 1
        if prompt.kind == "meeting":
            return self._maybe(0.5 * (self._turns == 1), _HELLOS)
        earlier, self._pointer = (
            self._pointer,
            self._night_pick() if prompt.kind == "night" else self._suspect(),
        )
        actions: list[Say | Point] = [] if self._pointer == earlier else [Point(self._pointer)]
        if prompt.kind == "night":
            return [*actions, *self._maybe(0.4 * (len(self._notes.pack) > 1 and not earlier), _WHISPERS)]
        return [*actions, *self._day_talk(first=earlier is None, changed=bool(actions))]

    def choose(self, prompt: Prompt) -> str:
        self._take_up(prompt)
        picks = {"night": self._night_pick, "second": self._second_victim, "vote": self._suspect}
        chosen = picks[prompt.kind]() if prompt.kind in picks else prompt.default
        return chosen if chosen in prompt.options else prompt.default

    def _take_up(self, prompt: Prompt) -> None:
        if prompt.talk and prompt.key != self._topic:
            self._topic, self._turns, self._pointer = prompt.key, 0, None
            self._hunches = {seat: self._random.random() for seat in self._notes.living}

    def _best(self, seats: Sequence[Seat], score: Callable[[Seat], float]) -> str:
        return max(seats, key=lambda seat: score(seat) + self._hunches.get(seat, 0), default=PASS)

    def _night_pick(self) -> str:
        notes = self._notes
        if notes.pack:
            # Follow the first member who points at an outsider; else go for whom the table trusts most.
            prey = [seat for seat in notes.living if seat not in notes.pack]
            led = [at for member in notes.pack if (at := notes.pointers.get(member)) and at in prey]
            return led[0] if led else self._best(prey or notes.others, lambda seat: -notes.looks_guilty(seat))
        if notes.role is Role.HEN:
            return self._best(notes.living, lambda seat: abs(notes.is_guilty(seat)) / 4)
        if notes.role is Role.CHICK and not any(notes.glances.get(seat) for seat in notes.living):
            return self._best([seat for seat in notes.others if seat not in notes.glances], notes.is_guilty)
        if notes.role is Role.ROOSTER:
            return self._best([seat for seat in notes.others if notes.is_guilty(seat) >= 2], notes.is_guilty)
        return PASS if notes.role is Role.CHICK else self._best(notes.others, notes.is_guilty)

    def _second_victim(self) -> str:
        notes = self._notes
        if (
            notes.role is not Role.MOTHER
            or notes.second_meal_spent
            or (notes.night == 1 and len(notes.living) > 8)
        ):
            return PASS
        prey = [seat for seat in notes.living if seat not in notes.pack and seat != notes.pack_victim]
        return self._best(prey, lambda seat: -notes.looks_guilty(seat))

    def _suspect(self) -> str:
        """A vote counts only if half agree, so the crowd weighs more as the Day goes on."""
        notes = self._notes

        def score(seat: Seat) -> float:
            crowd = notes.fingers_at(seat) * (0.4 if self._turns < 2 else 1.5)
            if notes.role.team == "chickens":
                return crowd + notes.is_guilty(seat)
            lost_cause = 2 * notes.fingers_at(seat) >= len(notes.living)
            return crowd + notes.looks_guilty(seat) - CERTAIN / 2 * (seat in notes.pack and not lost_cause)

        return self._best(notes.others, score) if notes.others else ABSTAIN

    def _day_talk(self, first: bool, changed: bool) -> list[Say]:
        notes, share = self._notes, min(1.0, 4 / len(self._notes.living))
        lines: list[Say] = []
        if first and notes.in_play[Role.CUB]:
            # The Cub must, and so that it doesn't stand out, the others do too.
            lines += self._maybe(1 if self._typed or notes.role is Role.CUB else share, _FOX_LINES)
        if changed and notes.glances.get(self._pointer or ""):
            return [*lines, Say(f"I peeked in the night, and {self._pointer} was with the pack!")]
        if self._turns == 2 and notes.fingers_at(notes.seat) >= 2:
            return [*lines, *self._maybe(0.9, _DENIALS)]
        return [
            *lines,
            *self._maybe(changed * share * (0.8 if first else 0.4), _ACCUSATIONS if first else _AGREEMENTS),
        ]

    def _maybe(self, chance: float, lines: Sequence[str]) -> list[Say]:
        return (
            [Say(self._random.choice(lines).format(self._pointer))] if self._random.random() < chance else []
        )
