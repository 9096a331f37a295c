"""A bot for any role. It knows only what its own seat is told."""

from collections.abc import Callable, Sequence
from random import Random

from lanfox.actions import Point, Say
from lanfox.events import Event, Prompt, Said, Seat, Whispered
from lanfox.games.chicken import lines
from lanfox.games.chicken.events import DayBegan, NightFell
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import NOBODY, PASS
from lanfox.games.chicken.suspicion import CERTAIN, Notes
from lanfox.games.game import Settings

TALKERS = 4  # about how many bots speak up at once, however large the table
ROOSTER_EVIDENCE = 2
PATIENT_MOTHER = 8  # at a larger table she lets the first Night pass, to learn who is trusted


class Bot:
    def __init__(self, seat: Seat, settings: Settings, random: Random) -> None:
        self._notes = Notes(seat)
        self._random = random
        self._phrases = lines.Phrasebook(random)
        self._hunches: dict[Seat, float] = {}
        self._turns = 0  # in the present talk
        self._pointer: str | None = None
        self._has_denied = False

    def see(self, event: Event) -> None:
        self._notes.see(event)
        if isinstance(event, Said | Whispered):
            self._phrases.hear(event.text)
        elif isinstance(event, NightFell | DayBegan):
            self._begin_talk()

    def chatter(self, prompt: Prompt) -> Sequence[Say | Point]:
        self._turns += 1
        if prompt.kind == "meeting":
            return self._maybe(0.5 * (self._turns == 1), lines.HELLOS)
        earlier = self._pointer
        self._pointer = at = self._night_pick() if prompt.kind == "night" else self._suspect()
        moves = [] if at == earlier else [Point(at)]
        if prompt.kind == "day":
            return [*moves, *self._openers(), *self._argue(at, changed=bool(moves))]
        proposes = len(self._notes.pack) > 1 and at in self._notes.living and not self._notes.fingers_at(at)
        return [*moves, *self._maybe(0.7 * (proposes and not earlier), lines.WHISPERS, at)]

    def choose(self, prompt: Prompt) -> str:
        picks = {"night": self._night_pick, "second": self._second_victim, "vote": self._suspect}
        chosen = picks[prompt.kind]() if prompt.kind in picks else prompt.default
        return chosen if chosen in prompt.options else prompt.default

    def _begin_talk(self) -> None:
        self._turns, self._pointer, self._has_denied = 0, None, False
        self._hunches = {seat: self._random.random() for seat in self._notes.living}

    # Choosing

    def _best(self, seats: Sequence[Seat], score: Callable[[Seat], float]) -> str:
        return max(seats, key=lambda seat: score(seat) + self._hunches[seat], default=PASS)

    def _night_pick(self) -> str:
        notes = self._notes
        if notes.role is Role.SUIT and len(notes.pack) == 2:
            return NOBODY  # The last Fox knows who this is, so there is no cover to keep.
        if notes.pack:
            prey = notes.prey
            led = [at for member in notes.pack if (at := notes.pointers.get(member)) and at in prey]
            return led[0] if led else self._best(prey, notes.is_a_threat)
        if notes.role is Role.HEN:
            # The pack's likeliest victim is a good ward, and a Fox is a better one.
            return self._best(
                notes.living, lambda seat: max(notes.is_a_threat(seat), notes.is_guilty(seat)) / 3
            )
        if notes.role is Role.CHICK:
            unseen = [seat for seat in notes.others if seat not in notes.glances and seat != notes.cub]
            has_news = any(notes.glances.get(seat) for seat in notes.living)
            return PASS if has_news else self._best(unseen, notes.is_guilty)
        if notes.role is Role.ROOSTER:
            likely = [seat for seat in notes.others if notes.is_guilty(seat) >= ROOSTER_EVIDENCE]
            return self._best(likely, notes.is_guilty)
        return self._best(notes.others, notes.is_guilty)

    def _second_victim(self) -> str:
        notes = self._notes
        waits = notes.night == 1 and len(notes.living) > PATIENT_MOTHER
        if notes.role is not Role.MOTHER or notes.second_meal_spent or waits:
            return PASS
        return self._best([seat for seat in notes.prey if seat != notes.pack_victim], notes.is_a_threat)

    def _suspect(self) -> str:
        """A vote counts only if half agree, so the crowd weighs more as the Day goes on."""
        notes = self._notes

        def score(seat: Seat) -> float:
            crowd = notes.fingers_at(seat) * (0.4 if self._turns < 2 else 1.5)
            if notes.role.team == "chickens":
                return crowd + notes.is_guilty(seat)
            lost_cause = 2 * notes.fingers_at(seat) >= len(notes.living)
            return (
                crowd + notes.looks_guilty(seat) - CERTAIN / 2 * (seat not in notes.prey and not lost_cause)
            )

        return self._best(notes.others, score)

    # Talking

    def _openers(self) -> list[Say]:
        notes = self._notes
        if self._turns > 1:
            return []
        if notes.victims:
            said = self._maybe(self._share / 3, lines.MOURNING, self._random.choice(notes.victims))
        else:
            said = self._maybe(self._share / 3 * notes.quiet_dawn, lines.RELIEF)
        # The Cub must say its word. Some of the others do too, or it would stand out.
        if notes.in_play[Role.CUB] and not notes.cub:
            if self._random.random() < self._share * 0.7 or notes.role is Role.CUB:
                said.append(Say(self._phrases.three_foxes()))
        return said

    def _argue(self, suspect: str, changed: bool) -> list[Say]:
        notes = self._notes
        if changed and notes.glances.get(suspect):
            return [Say(self._phrases.any(lines.REPORTS, suspect))]
        if not self._has_denied and notes.fingers_at(notes.seat) >= max(2, len(notes.living) // 4):
            self._has_denied = True
            return self._maybe(0.9, lines.DENIALS, suspect)
        if not changed:
            return []
        if suspect == notes.cub:
            return self._maybe(self._share / 2, lines.CUB_CALLS, suspect)
        if self._turns > 1 and notes.fingers_at(suspect):
            return self._maybe(self._share * 0.6, lines.AGREEMENTS, suspect)
        if (wronged := notes.wronged_by(suspect)) and self._random.random() < 0.5:
            return self._maybe(self._share, lines.GRUDGES, suspect, wronged[-1])
        return self._maybe(self._share * 0.8, lines.HUNCHES, suspect)

    @property
    def _share(self) -> float:
        return min(1.0, TALKERS / len(self._notes.living))

    def _maybe(self, chance: float, choices: Sequence[str], *names: str) -> list[Say]:
        line = self._phrases.fresh(choices, *names) if self._random.random() < chance else None
        return [Say(line)] if line else []
