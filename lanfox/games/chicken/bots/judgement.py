"""Whom a bot points at by Day, and votes for.

While people lead, a bot needs a reason: evidence, or a person's word. Otherwise the bots settle on someone
among themselves, since a game in which nobody is ever voted out is the Foxes'.
"""

from collections import Counter, defaultdict
from random import Random
from statistics import median
from typing import Literal

from lanfox.events import Seat
from lanfox.games.chicken.bots.cover import Cover
from lanfox.games.chicken.bots.evidence import Evidence, believed_chick
from lanfox.games.chicken.bots.notes import Notes, SecretNotes
from lanfox.games.chicken.roles import Role

# All on the scale of the evidence. A hunch is between 0 and 1.
CERTAIN = 30.0
PERSON = 1.1  # a person's pointer, which stands for all that they said aloud
PLEA = 0.3  # a person's typed word for or against someone
EYEWITNESS = 4.0  # the pointer of the only claimed Chick
HERD = 0.6  # n bots that point alike weigh n ** HERD
HERD_AMONG_PEOPLE = 0.4  # so that one who speaks up late can still turn them
LEAD = 0.7  # for having the most pointers, times the table's share that they come to
# How much the table counts in a Day's first turn, its second, and from then on. So a first pointer is
# the bot's own opinion.
PULLS = (0.0, 0.9, 1.2)
VOTE_PULL = 2.5  # a vote is wasted unless half agree
STUBBORN = 0.25
LOYALTY = 2.0  # of a Fox to the pack
# How good a reason a bot needs while people lead: each Day it draws a bar between the two.
FIRST_BARS = (0.9, 1.8)  # one person moves a few bots, and two move them all
FIRST_VERDICT = PERSON + PLEA / 2  # for the deciding vote, one pointer alone is too little
LATER_BARS = (0.5, 1.2)
OPINIONS = 0.25  # the share of bots that point on a hunch while people lead
SCATTER = 5  # votes needed, from which on hunches don't add up to them by chance


class Judgement:
    def __init__(
        self, notes: Notes, secrets: SecretNotes, evidence: Evidence, cover: Cover, random: Random
    ) -> None:
        self._notes, self._secrets, self._evidence, self._cover = notes, secrets, evidence, cover
        self.hunches: dict[Seat, float] = defaultdict(random.random)
        self._mood: dict[Literal["doubt", "reserve"], float] = defaultdict(random.random)

    def start_afresh(self) -> None:
        self.hunches.clear()
        self._mood.clear()

    def guilt(self) -> dict[Seat, float]:
        """What it believes of each other living seat, with all that it knows."""
        guilt = self._as_its_cover_sees_it()
        for seat in guilt:
            if (known := self._secrets.in_pack(seat)) is not None:
                guilt[seat] += CERTAIN if known else -CERTAIN
        return guilt

    def pointer(self, turn: int) -> Seat | None:
        return self._suspect(PULLS[min(turn, len(PULLS)) - 1], OPINIONS)

    def vote(self) -> Seat | None:
        """Votes that scatter put nobody out, but they are evidence once cards are shown."""
        notes = self._notes
        if notes.is_stand_in and (theirs := notes.today.pointers.get(notes.seat)) in notes.others:
            return theirs
        return self._suspect(VOTE_PULL, 1 if notes.votes_needed >= SCATTER else OPINIONS)

    def _suspect(self, pull: float, opinions: float) -> Seat | None:
        notes, is_fox = self._notes, self._secrets.role.team == "foxes"
        beliefs = self._as_its_cover_sees_it() if is_fox else self.guilt()
        backing, crowd, pointer = self._backing(), self._crowd(), notes.today.pointers.get(notes.seat)

        def score(seat: Seat, pull: float) -> float:
            loyalty = LOYALTY * max(pull, self._is_at_ease()) if self._is_loyal_to(seat) else 0
            own = beliefs[seat] + self.hunches[seat] + STUBBORN * (seat == pointer) - loyalty
            return own + pull * (backing[seat] + crowd[seat])

        suspects = list(beliefs)
        if notes.people_lead:
            reasons = self._reasons()
            suspects = [seat for seat in suspects if reasons[seat] + backing[seat] >= self._bar(seat)]
            if not suspects and self._mood["reserve"] < opinions:
                suspects, pull = [seat for seat in self._open_to_a_hunch() if score(seat, 0) > 0], 0
        return max(suspects, key=lambda seat: score(seat, pull), default=None)

    def _reasons(self) -> dict[Seat, float]:
        """Only what it could say aloud, or the Suit would stand out by always having one."""
        suspicion = self._evidence.suspicion()
        # Once most players look innocent, it counts against the rest.
        usual = min(median(suspicion[seat] for seat in self._notes.living), 0)
        return {seat: guilt - usual for seat, guilt in self._as_its_cover_sees_it().items()}

    def _bar(self, seat: Seat) -> float:
        """A Fox is as slow to turn on the pack as the slowest Chicken, so that it proves nothing."""
        low, high = FIRST_BARS if self._notes.night == 1 else LATER_BARS
        bar = low + max(self._mood["doubt"], self._is_loyal_to(seat)) * (high - low)
        return max(bar, FIRST_VERDICT) if self._notes.night == 1 and self._votes_short(seat) <= 1 else bar

    def _open_to_a_hunch(self) -> list[Seat]:
        """Not whom another picked first, so that hunches never add up. Nor a person, on the first Day."""
        notes, today = self._notes, self._notes.today
        taken = [at for seat, at in today.pointers.items() if notes.seat not in (seat, today.starters[at])]
        return [s for s in notes.others if s not in taken and not (notes.night == 1 and s in notes.people)]

    def _as_its_cover_sees_it(self) -> dict[Seat, float]:
        notes, cover, suspicion = self._notes, self._cover, self._evidence.suspicion()
        guilt = {seat: suspicion[seat] for seat in notes.others}
        for seat in guilt:
            if notes.claims.get(seat) is cover.role or notes.reports.get((seat, notes.seat)):
                guilt[seat] += CERTAIN
            elif seat in cover.glances:
                guilt[seat] += CERTAIN if cover.glances[seat] else -CERTAIN
        return guilt

    def _backing(self) -> dict[Seat, float]:
        """How hard the other people press for each seat."""
        notes, credit = self._notes, self._credit()
        witness = believed_chick(notes) if self._cover.role is not Role.CHICK else None
        backing: dict[Seat, float] = defaultdict(float)
        for seat, at in notes.accusations(notes.today).items():
            backing[at] += (EYEWITNESS if seat == witness else PERSON * credit[seat]) * (seat != notes.seat)
        for (seat, about), guilty in notes.today.pleas.items():
            if seat in notes.others and (not guilty or seat in notes.today.pointers):
                backing[about] += credit[seat] * (PLEA if guilty else -PLEA)
        return backing

    def _crowd(self) -> dict[Seat, float]:
        """How much it helps that other bots point at a seat: not at all, if people agree on another."""
        notes, credit = self._notes, self._credit()
        agreed = Counter(notes.accusations(notes.today).values())
        most = max(agreed.values(), default=0)
        # A claim that nobody contests is good for one Day's reprieve.
        spoken_for = {seat for seat in notes.today.claimed if notes.claimants(notes.claims[seat]) == [seat]}
        pointers = {
            seat: at
            for seat, at in notes.today.pointers.items()
            if at not in spoken_for and (most < 2 or agreed[at] == most)
        }
        herd: dict[Seat, float] = defaultdict(float)
        for seat, at in pointers.items():
            herd[at] += credit[seat] if seat in notes.others and seat not in notes.people else 0
        power = HERD if notes.talkers == len(notes.living) else HERD_AMONG_PEOPLE
        crowd = defaultdict(float, {at: size**power for at, size in herd.items()})
        for at, count in Counter(pointers.values()).most_common(1):
            crowd[at] += LEAD * min(count / notes.votes_needed, 1)
        return crowd

    def _credit(self) -> dict[Seat, float]:
        """One who looks guilty is listened to less."""
        suspicion = self._evidence.suspicion()
        return {seat: min(max(1 - suspicion[seat] / 4, 0.0), 1.4) for seat in self._notes.living}

    def _is_at_ease(self) -> bool:
        """Against special cards a Fox needs every trick, and first points at the pack as often as anyone."""
        return all(card is Role.CHICKEN or card.team == "foxes" for card in self._notes.in_play)

    def _is_loyal_to(self, seat: Seat) -> bool:
        """Not once they are lost: to stand by them then would only show who their friends are."""
        is_friend = self._secrets.role.team == "foxes" and seat in self._secrets.pack
        return is_friend and self._votes_short(seat) > 0

    def _votes_short(self, seat: Seat) -> int:
        """If all but this bot voted as they point."""
        notes = self._notes
        return notes.votes_needed - sum(other != notes.seat for other in notes.pointing_at(seat))
