"""Whom a bot points at by Day, and votes for."""

from collections import Counter, defaultdict
from random import Random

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
GRACE = 0.5  # for a person on the first Day, unless another person accuses them
LEAD = 0.7  # for having the most pointers, times the table's share that they come to
# How much the table counts in a Day's first turn, its second, and from then on. So a first pointer is
# the bot's own opinion.
PULLS = (0.0, 0.9, 1.2)
VOTE_PULL = 2.5  # a vote is wasted unless half agree
STUBBORN = 0.25
LOYALTY = 2.0  # of a Fox to the pack


class Judgement:
    def __init__(
        self, notes: Notes, secrets: SecretNotes, evidence: Evidence, cover: Cover, random: Random
    ) -> None:
        self._notes, self._secrets, self._evidence, self._cover = notes, secrets, evidence, cover
        self._random = random
        self.hunches: dict[Seat, float] = defaultdict(random.random)

    def guilt(self) -> dict[Seat, float]:
        """What it believes of each other living seat, with all that it knows."""
        guilt = self._as_its_cover_sees_it()
        for seat in guilt:
            if (known := self._secrets.in_pack(seat)) is not None:
                guilt[seat] += CERTAIN if known else -CERTAIN
        return guilt

    def suspect(self, pull: float) -> Seat:
        notes, is_fox = self._notes, self._secrets.role.team == "foxes"
        scores = self._as_its_cover_sees_it() if is_fox else self.guilt()
        support, pointer = self._support(), notes.today.pointers.get(notes.seat)
        for seat in scores:
            scores[seat] += self.hunches[seat] + pull * support[seat] + STUBBORN * (seat == pointer)
            scores[seat] -= GRACE * self._is_owed_grace(seat)
            if is_fox and seat in self._secrets.pack and not self._is_lost(seat):
                scores[seat] -= LOYALTY * max(pull, self._is_at_ease())
        return max(scores, key=scores.__getitem__, default=notes.seat)

    def _as_its_cover_sees_it(self) -> dict[Seat, float]:
        notes, cover, suspicion = self._notes, self._cover, self._evidence.suspicion()
        guilt = {seat: suspicion[seat] for seat in notes.others}
        for seat in guilt:
            if notes.claims.get(seat) is cover.role or notes.reports.get((seat, notes.seat)):
                guilt[seat] += CERTAIN
            elif seat in cover.glances:
                guilt[seat] += CERTAIN if cover.glances[seat] else -CERTAIN
        return guilt

    def _support(self) -> dict[Seat, float]:
        """How hard the others press for each seat. One who looks guilty is listened to less."""
        notes, suspicion = self._notes, self._evidence.suspicion()
        witness = believed_chick(notes) if self._cover.role is not Role.CHICK else None
        # A claim that nobody contests is good for one Day's reprieve.
        spoken_for = {seat for seat in notes.today.claimed if notes.claimants(notes.claims[seat]) == [seat]}
        support: dict[Seat, float] = defaultdict(float)
        herd: dict[Seat, float] = defaultdict(float)

        def credit(seat: Seat) -> float:
            return min(max(1 - suspicion[seat] / 4, 0.0), 1.4)

        for seat, at in notes.today.pointers.items():
            if seat in notes.people and seat != notes.seat:
                support[at] += EYEWITNESS if seat == witness else PERSON * credit(seat)
            elif seat != notes.seat and at not in spoken_for:
                herd[at] += credit(seat)
        for (seat, about), guilty in notes.today.pleas.items():
            support[about] += credit(seat) * (PLEA if guilty else -PLEA) * (seat != notes.seat)
        for at, size in herd.items():
            support[at] += size ** (HERD if notes.talkers == len(notes.living) else HERD_AMONG_PEOPLE)
        pointed_at = Counter(at for at in notes.today.pointers.values() if at not in spoken_for)
        for at, count in pointed_at.most_common(1):
            support[at] += LEAD * min(count / notes.votes_needed, 1)
        return support

    def _is_owed_grace(self, seat: Seat) -> bool:
        notes, people = self._notes, set(self._notes.people)
        return notes.night == 1 and seat in people and not people.intersection(notes.pointing_at(seat))

    def _is_at_ease(self) -> bool:
        """Against special cards a Fox needs every trick, and first points at the pack as often as anyone."""
        return all(card is Role.CHICKEN or card.team == "foxes" for card in self._notes.in_play)

    def _is_lost(self, member: Seat) -> bool:
        """Then to stand by them would only show who their friends are."""
        notes = self._notes
        against = [seat for seat in notes.pointing_at(member) if seat != notes.seat]
        return len(against) >= notes.votes_needed
