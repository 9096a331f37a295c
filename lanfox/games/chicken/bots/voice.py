"""What a bot says by Day. It knows the bot's cover and whom it points at, but not its card."""

from dataclasses import dataclass, field
from random import Random

from lanfox.events import Seat
from lanfox.games.chicken.bots.cover import Cover
from lanfox.games.chicken.bots.evidence import Evidence, Reason
from lanfox.games.chicken.bots.hearing import Meaning
from lanfox.games.chicken.bots.notes import Notes
from lanfox.games.chicken.bots.phrasebook import LINES, Phrasebook
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import FOXES_TO_SAY, count_foxes

TALKERS = 4  # about how many bots speak up at once, however large the table
MAX_REMARKS = 3  # that nobody asked for, in one talk
MAX_ANSWERS = 8  # in one talk
TIGHT_BEAKED = 0.6  # the share of bots that won't name their card just to save themselves
CHORUS = 7  # bots, from which on they chant the Cub's word rather than each make a joke of it
CHANT = "Fox, fox, fox!"
LULL = 4  # the turn from which a bot looks for something to say


@dataclass
class Talk:
    """What a bot has done in this one."""

    turn: int = 0
    remarks: int = 0
    answers: int = 0
    foxes: int = 0
    done: set[str] = field(default_factory=set)
    asked: tuple[Seat, Meaning] | None = None


class BotTalker:
    def __init__(self, notes: Notes, evidence: Evidence, cover: Cover, phrases: Phrasebook, random: Random):
        self._notes, self._evidence, self._cover, self._phrases = notes, evidence, cover, phrases
        self._random = random
        self._is_tight_beaked = random.random() < TIGHT_BEAKED
        self.talk = Talk()

    def hear(self, speaker: Seat, meaning: Meaning) -> None:
        """Bots answer only people, or two of them would never stop."""
        notes = self._notes
        if speaker not in notes.people or speaker == notes.seat:
            return
        # A question to nobody is for the asker's neighbour, so that one bot is sure to answer it.
        to_all = meaning.question == "who" and not meaning.named
        volunteers = to_all and (notes.bot_after(speaker) == notes.seat or self._chance(0.3))
        if volunteers or notes.seat in meaning.named:
            self.talk.asked = (speaker, meaning) if self.talk.answers < MAX_ANSWERS else None

    def greet(self) -> str | None:
        if asked := self._take_question():
            return self._phrases.pick("hello back", who=asked[0])
        return self._phrases.fresh("hello") if self.talk.turn == 1 and self._chance(0.8) else None

    def speak(self, suspect: Seat | None, changed: bool) -> str | None:
        line = (
            (not self._notes.is_stand_in and self._news()) or self._answer(suspect) or self._defence(suspect)
        )
        if not line and self.talk.remarks < MAX_REMARKS and not self._notes.is_stand_in:
            line = self._case(suspect) if suspect and changed else self._aside(suspect)
            self.talk.remarks += bool(line)
        self.talk.foxes += count_foxes(line or "")
        return " ".join(filter(None, [line, *self._cubs_words(alone=not line)])) or None

    def chant(self) -> str | None:
        """A line of its own, and the same from every bot, so that a screen can tell of them all at once."""
        if self._notes.talkers < CHORUS or self._foxes_owed() < FOXES_TO_SAY:
            return None
        self.talk.foxes += count_foxes(CHANT)
        return CHANT

    # What has to be said

    def _news(self) -> str | None:
        notes, cover = self._notes, self._cover
        for seat in notes.others:
            if cover.glances.get(seat) and self._first_time(f"saw {seat}"):
                return self._phrases.pick("report", who=seat)
            if notes.claims.get(seat) is cover.role and self._first_time(f"rival {seat}"):
                self.talk.done.add("claim")
                return self._phrases.pick("counterclaim", who=seat, card=cover.role.label)
            if notes.reports.get((seat, notes.seat)) and self._first_time("framed"):
                return self._phrases.pick("framed", who=seat)
        return None

    def _answer(self, suspect: Seat | None) -> str | None:
        if not (asked := self._take_question()):
            return None
        (asker, meaning), notes, pick = asked, self._notes, self._phrases.pick
        about = next((seat for seat in meaning.named if seat not in (notes.seat, asker)), None)
        if meaning.question == "card":
            is_safe = not notes.pointing_at(notes.seat) and notes.seat not in notes.claims
            return pick("coy", who=asker) if is_safe and self._first_time("coy") else self._claim()
        if (guilty := dict(meaning.verdicts).get(notes.seat)) is not None and not about:
            return self._denial(asker, suspect) if guilty else pick("thanks", who=asker)
        if not (who := about or suspect):
            return pick("no suspect")
        if reasons := self._reasons(who, 1 if who == suspect else 0):
            return pick(reasons[0].kind, **_names(reasons[0]))
        if who != suspect:
            return pick("no opinion", who=who)
        has_moved = notes.today.first_pointers.get(notes.seat, who) != who and notes.pointing_at(who)[1:]
        follows = has_moved or who in notes.accusations(notes.today).values()
        return pick("following" if follows else "only a hunch", who=who)

    def _defence(self, suspect: Seat | None) -> str | None:
        notes = self._notes
        accusers = notes.pointing_at(notes.seat)
        is_cornered = len(accusers) >= max(2, notes.votes_needed - 1)
        if is_cornered and not self._is_tight_beaked and self._first_time("claim"):
            return self._claim()
        people = [seat for seat in accusers if seat in notes.people]
        if (people or len(accusers) >= max(2, notes.votes_needed // 2)) and self._first_time("denial"):
            return self._denial((people or accusers)[0], suspect)
        return None

    def _claim(self) -> str:
        cover, pick = self._cover, self._phrases.pick
        self.talk.done |= {"claim", "denial"}
        if self._notes.is_stand_in:  # which tells no more than the person has told
            told = self._notes.claims.get(self._notes.seat)
            return pick("claim", card=told.label) if told and told is not Role.CHICKEN else pick("away")
        if cleared := [seat for seat in self._notes.others if cover.glances.get(seat) is False]:
            return pick("all clear", who=cleared[-1])
        return pick("plain claim") if cover.role is Role.CHICKEN else pick("claim", card=cover.role.label)

    def _denial(self, accuser: Seat, suspect: Seat | None) -> str:
        self.talk.done.add("denial")
        for reason in self._reasons(self._notes.seat, -1):
            if (kind := f"my {reason.kind}") in LINES and self._first_time(kind):
                return self._phrases.pick(kind, other=reason.other)
        return self._phrases.pick("retort" if accuser == suspect else "denial", who=accuser)

    def _cubs_words(self, alone: bool) -> list[str]:
        """Every bot says them, so that they point to none, and by the second turn: a third may not come."""
        owed = self._foxes_owed()
        if owed <= 0 or (alone and self.talk.turn == 1):
            return []
        self.talk.foxes += owed
        counts = self._random.choice([[1, 2], [2, 1], [3]]) if owed == FOXES_TO_SAY else [owed]
        return [self._phrases.pick(f"word {count}") for count in counts]

    def _foxes_owed(self) -> int:
        notes = self._notes
        return FOXES_TO_SAY - self.talk.foxes if notes.in_play[Role.CUB] and not notes.cub else 0

    # What may be said

    def _case(self, suspect: Seat) -> str | None:
        notes, fresh = self._notes, self._phrases.fresh
        backers = [seat for seat in notes.pointing_at(suspect) if seat != notes.seat]
        people = [seat for seat in backers if seat in notes.people]
        if people and self._chance(0.7) and (line := fresh("persuaded", who=suspect, other=people[0])):
            return line
        if line := self._quote(self._reasons(suspect, 1)):
            return line
        if not self._chance(0.9):
            return None
        if backers:
            return fresh("agreement", who=suspect) if self.talk.turn > 1 else None
        return (self.talk.turn == 1 and self._chance(0.35) and self._on_dawn()) or fresh("hunch", who=suspect)

    def _on_dawn(self) -> str | None:
        losses = self._notes.losses
        if eaten := [loss.seat for loss in losses if "eaten" in loss.causes]:
            return self._phrases.fresh("mourning", who=self._random.choice(eaten))
        return None if losses else self._phrases.fresh("relief")

    def _aside(self, suspect: Seat | None) -> str | None:
        notes, fresh = self._notes, self._phrases.fresh
        for seat in notes.claims:  # A claim that can't be true is news, whomever it points at.
            if seat in notes.others and (line := self._quote(self._reasons(seat, 1), "claim")):
                return line
        if not suspect and (line := self._wait()):
            return line
        if self.talk.turn < LULL or not self._chance(0.2):
            return None
        accused = [seat for seat in notes.others if seat != suspect and notes.pointing_at(seat)]
        decided = notes.accusations(notes.today)
        undecided = [seat for seat in notes.others if seat in notes.people and seat not in decided]
        remarks = [
            *(self._urge(suspect) if suspect else ()),
            *(self._quote(self._reasons(seat, -1)) for seat in accused),
            *(fresh("nudge", who=seat) for seat in undecided),
        ]
        return self._random.choice([line for line in remarks if line] or [None])

    def _wait(self) -> str | None:
        """Says why it doesn't point, so that the people know what would move it."""
        notes, fresh = self._notes, self._phrases.fresh
        accusations = notes.accusations(notes.today)
        alone = [(seat, at) for seat, at in accusations.items() if notes.pointing_at(at) == [seat]]
        for seat, at in alone:
            if at != notes.seat and self._first_time("doubt") and self._chance(0.5):
                return fresh("doubt", who=at, other=seat)
        if self.talk.turn > 1 or accusations or not self._chance(0.7):
            return None
        return (self._chance(0.4) and self._on_dawn()) or fresh("waiting")

    def _urge(self, suspect: Seat) -> list[str | None]:
        notes = self._notes
        short = notes.votes_needed - len(notes.pointing_at(suspect))
        reasons = self._reasons(suspect, 1)
        may_rally = 0 < short <= 2 and (reasons or not notes.people_lead or notes.pointing_at(suspect)[1:])
        tally = self._phrases.fresh("tally", who=suspect, count=short) if may_rally else None
        return [self._quote(reasons), tally]

    def _quote(self, reasons: list[Reason], ending: str = "") -> str | None:
        lines = (self._phrases.fresh(r.kind, **_names(r)) for r in reasons if r.kind.endswith(ending))
        return next(filter(None, lines), None)

    def _reasons(self, seat: Seat, sign: int) -> list[Reason]:
        """The weightiest first: those against the seat (1), for it (-1), or both (0)."""
        me, everything = self._notes.seat, self._evidence.reasons()
        # It doesn't blame others for what it did itself.
        sins = {r.other: r.weight for r in everything if r.who == me != seat and r.other and r.weight > 0}
        reasons = [r for r in everything if r.who == seat and r.other != me]
        reasons = [r for r in reasons if not 0 < r.weight <= sins.get(r.other, 0)]
        return sorted((r for r in reversed(reasons) if sign * r.weight >= 0), key=lambda r: -abs(r.weight))

    def _take_question(self) -> tuple[Seat, Meaning] | None:
        asked, self.talk.asked = self.talk.asked, None
        self.talk.answers += bool(asked)
        return asked

    def _first_time(self, deed: str) -> bool:
        is_new = deed not in self.talk.done
        self.talk.done.add(deed)
        return is_new

    def _chance(self, among_few: float) -> bool:
        return self._random.random() < among_few * min(1.0, TALKERS / self._notes.talkers)


def _names(reason: Reason) -> dict[str, str]:
    return {"who": reason.who, "other": reason.other, "card": reason.card}
