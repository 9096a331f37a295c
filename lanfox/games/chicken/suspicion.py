"""What one seat can make of the game so far, from its own events alone."""

import re
from collections import Counter
from collections.abc import Mapping

from lanfox.events import Event, Pointed, PointedInDen, Said, Seat, SeatLeft
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role

CERTAIN = 100.0
EYEWITNESS = 5.0  # the weight of a player who says that they peeked
_PEEKED = re.compile(r"\bI (peeked|glanced)\b|\bI('m|’m| am) the (little )?chick\b", re.IGNORECASE)


class Notes:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.role = Role.CHICKEN
        self.in_play: Counter[Role] = Counter()
        self.living: list[Seat] = []
        self.pack: tuple[Seat, ...] = ()
        self.pointers: dict[Seat, str | None] = {}  # today's, or tonight's in the den
        self.glances: dict[Seat, bool] = {}
        self.pack_victim: Seat | None = None
        self.second_meal_spent = False
        self.night = 0
        self.cub: Seat | None = None
        self.victims: list[Seat] = []  # eaten last Night
        self.quiet_dawn = False
        self._witnesses: set[Seat] = set()  # who claim to be the Chick
        self._traitors: set[Seat] = set()  # of the pack, who turned on it unprompted
        self._escapes: Counter[Seat | None] = Counter()  # from the pack
        self._shown: dict[Seat, Role] = {}
        self._eaten: set[Seat] = set()
        self._ballots: list[Mapping[Seat, Seat | None]] = []
        # Of each Day. They say more than the votes, which mostly follow the crowd.
        self._first_pointers: dict[int, dict[Seat, Seat | None]] = {}

    def see(self, event: Event) -> None:
        match event:
            case events.RolesAnnounced(roles):
                self.in_play = Counter(roles)
            case events.CardDealt(role):
                self.role = role
            case events.PackMet(pack):
                self.pack = pack
            case events.NightFell(number, living) | events.DayBegan(number, living):
                self.night, self.living, self.pointers = number, list(living), {}
            case Pointed(seat, at):
                if seat in self.pack and at in self.pack and at not in (self.cub, *self.pointers.values()):
                    self._traitors.add(seat)
                self._first_pointers.setdefault(self.night, {}).setdefault(seat, at)
                self.pointers[seat] = at
            case PointedInDen(seat, at):
                self.pointers[seat] = at
            case Said(seat, text) if _PEEKED.search(text):
                self._witnesses.add(seat)
            case events.PackDecided(victim):
                self.pack_victim = victim
            case events.DawnBroke(_, out):
                self.victims = [loss.seat for loss in out if "eaten" in loss.causes]
                self.quiet_dawn = not out
                self._eaten.update(self.victims)
                self._escapes[self.pack_victim] += 1  # It matters only if they live.
            case events.Glanced(seat, in_pack):
                self.glances[seat] = in_pack
            case events.SecondMealSpent():
                self.second_meal_spent = True
            case events.CubNamed(seat):
                self.cub = seat
            case events.VotesRevealed(votes):
                self._ballots.append(votes)
            case events.CardShown(seat, role):
                self._shown[seat] = role
                self.in_play[role] -= 1
            case events.LeaversShown(seats, roles):
                self.living = [seat for seat in self.living if seat not in seats]
                self.in_play.subtract(roles)
            case SeatLeft(seat) if seat in self.living:
                self.living.remove(seat)

    @property
    def others(self) -> list[Seat]:
        return [seat for seat in self.living if seat != self.seat]

    @property
    def prey(self) -> list[Seat]:
        """As the pack sees it: the outsiders, and a member who seems to be the Suit."""
        suits = self.pack if len(self.pack) == 2 else self._traitors
        return [s for s in self.others if s not in self.pack or (self.in_play[Role.SUIT] and s in suits)]

    def is_a_threat(self, seat: Seat) -> float:
        """How much the pack wants it gone. Whoever got away before may be the Egg."""
        knows = seat in self._believed or (seat in self.pack and seat in self.prey)
        return EYEWITNESS * knows - self.looks_guilty(seat) - 2 * EYEWITNESS * self._escapes[seat]

    def wronged_by(self, seat: Seat) -> list[Seat]:
        """Those whom it voted for, and who turned out to be on the Chicken team."""
        named = [votes.get(seat) or "" for votes in self._ballots]
        return [at for at in named if at in self._shown and self._shown[at].team == "chickens"]

    def looks_guilty(self, seat: Seat) -> float:
        """By what everyone has seen: whom it accused, and who accused it, as their cards turned out."""
        score = CERTAIN * (seat == self.cub)
        score += EYEWITNESS * sum(self.pointers.get(witness) == seat for witness in self._believed)
        for votes in (*self._ballots, *self._first_pointers.values()):
            if role := self._shown.get(votes.get(seat) or ""):
                score += -2 if role.team == "foxes" else 1
            for voter in [voter for voter, at in votes.items() if at == seat and voter in self._shown]:
                score += -1.5 if self._shown[voter].team == "foxes" else 0.5 * (voter in self._eaten)
        return score

    def is_guilty(self, seat: Seat) -> float:
        """The same, with what this seat alone knows."""
        known = self.glances.get(seat, seat in self.pack if self.pack else None)
        return self.looks_guilty(seat) + (0 if known is None else CERTAIN if known else -CERTAIN)

    def fingers_at(self, seat: str) -> int:
        return sum(at == seat for other, at in self.pointers.items() if other != self.seat)

    @property
    def _believed(self) -> set[Seat]:
        """A claim to be the Chick is worth nothing if there is none, or if this seat is the real one."""
        return self._witnesses if self.in_play[Role.CHICK] and self.role is not Role.CHICK else set()
