"""What a bot picks at Night."""

from collections.abc import Callable, Sequence

from lanfox.events import Seat
from lanfox.games.chicken.bots.evidence import Evidence
from lanfox.games.chicken.bots.judgement import Judgement
from lanfox.games.chicken.bots.notes import Notes, SecretNotes
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import NOBODY, PASS

ROOSTER_EVIDENCE = 2.0
GOT_AWAY = 4.0  # whoever did may be the Egg
TRAITOR = 10.0
GUARDED = -3.0
APPETITE = {Role.CHICK: 4.0, Role.PRIZE: 4.0, Role.ROOSTER: 1.0, Role.HEN: 3.0, Role.EGG: -20.0}  # by claim


class Prowler:
    def __init__(self, notes: Notes, secrets: SecretNotes, evidence: Evidence, judgement: Judgement) -> None:
        self._notes, self._secrets, self._evidence, self._judgement = notes, secrets, evidence, judgement

    def pick(self) -> str:
        notes, secrets = self._notes, self._secrets
        if secrets.role is Role.SUIT and len(secrets.pack) == 2:
            return NOBODY  # The last Fox knows who this is, so there is no cover to keep.
        if secrets.pack:
            return self._lead_to_follow() or self._best(self._prey(), self._threat())
        guilt = self._judgement.guilt()
        if secrets.role is Role.HEN:
            # The pack's likeliest victim is a good ward, and a Fox is a better one.
            threat = self._threat()
            return self._best(notes.living, lambda seat: max(threat(seat), guilt.get(seat, 0)) / 2)
        if secrets.role is Role.CHICK:
            has_news = any(secrets.glances.get(seat) for seat in notes.living)
            unseen = [seat for seat in guilt if seat not in secrets.glances and seat != notes.cub]
            return PASS if has_news else self._best(unseen, guilt.__getitem__)
        if secrets.role is Role.ROOSTER:
            return self._best([seat for seat in guilt if guilt[seat] >= ROOSTER_EVIDENCE], guilt.__getitem__)
        return self._best(notes.others, guilt.__getitem__)

    def second_victim(self) -> str:
        secrets = self._secrets
        if secrets.role is not Role.MOTHER or secrets.second_meal_spent:
            return PASS
        return self._best([seat for seat in self._prey() if seat != secrets.victim], self._threat())

    def _best(self, seats: Sequence[Seat], score: Callable[[Seat], float]) -> str:
        return max(seats, key=lambda seat: score(seat) + self._judgement.hunches[seat], default=PASS)

    def _lead_to_follow(self) -> str | None:
        """People come first. The order is the same for each bot, so that two never swap their picks."""
        notes, secrets, traitor, prey = self._notes, self._secrets, self._traitor(), self._prey()
        # A person who leads the pack to go hungry may be the Suit.
        meals = [seat for seat in prey if secrets.bitten[seat] < 2]
        whims = meals if notes.in_play[Role.SUIT] else [*notes.others, NOBODY]
        stand_in = notes.seat if notes.is_stand_in else None  # who gives way to those who are present
        for member in sorted(
            secrets.pack, key=lambda member: (member not in notes.people, member == stand_in)
        ):
            at = secrets.den.get(member)
            if member != traitor and at in (whims if member in notes.people else prey):
                return at
        return None

    def _prey(self) -> list[Seat]:
        notes, traitor = self._notes, self._traitor()
        prey = [seat for seat in notes.others if seat not in self._secrets.pack or seat == traitor]
        # One who plays alone should see a Day. With more people, mercy would show that the Fox is a bot.
        spared = notes.people if len(notes.people) == 1 and notes.night == 1 else ()
        return [seat for seat in prey if seat not in spared]

    def _traitor(self) -> Seat | None:
        """The member who seems to be the Suit, for having turned on the pack most."""
        notes, secrets = self._notes, self._secrets
        if not notes.in_play[Role.SUIT] or secrets.role is Role.SUIT:
            return None
        members = [seat for seat in notes.others if seat in secrets.pack and seat != notes.cub]
        if len(members) == 1:
            return members[0]

        def treachery(member: Seat) -> int:
            against = [(day, at) for day in notes.days.values() if (at := day.votes.get(member))]
            deeds = sum(
                at != day.chased or day.starters.get(at) == member
                for day, at in against
                if self._was_in_pack(at)
            )
            return deeds - secrets.bitten[member]

        return max([member for member in members if treachery(member) > 0], key=treachery, default=None)

    def _was_in_pack(self, seat: Seat) -> bool:
        return seat in self._secrets.pack or self._notes.shown.get(seat, Role.CHICKEN).in_pack

    def _threat(self) -> Callable[[Seat], float]:
        """How much the pack wants a seat gone: most of all, one whom the table would never chase."""
        notes, secrets, suspicion = self._notes, self._secrets, self._evidence.suspicion()
        dodges_hen = bool(secrets.pack and notes.in_play[Role.HEN])  # who guards the obvious victim

        def threat(seat: Seat) -> float:
            claim = notes.claims.get(seat, Role.CHICKEN)
            appetite = GUARDED if dodges_hen and claim is Role.CHICK else APPETITE.get(claim, 0)
            trust = 0 if dodges_hen else -suspicion[seat]
            return appetite + trust + TRAITOR * (seat in secrets.pack) - GOT_AWAY * secrets.bitten[seat]

        return threat
