"""What one seat can make of the game so far, from its own events alone."""

from collections import Counter
from collections.abc import Mapping

from lanfox.events import Event, Pointed, PointedInDen, Seat, SeatLeft
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role

CERTAIN = 100.0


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
        self._cub: Seat | None = None
        self._shown: dict[Seat, Role] = {}
        self._eaten: set[Seat] = set()
        self._ballots: list[Mapping[Seat, Seat | None]] = []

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
            case Pointed(seat, at) | PointedInDen(seat, at):
                self.pointers[seat] = at
            case events.PackDecided(victim):
                self.pack_victim = victim
            case events.DawnBroke(_, out):
                self._eaten.update(loss.seat for loss in out if "eaten" in loss.causes)
            case events.Glanced(seat, in_pack):
                self.glances[seat] = in_pack
            case events.SecondMealSpent():
                self.second_meal_spent = True
            case events.CubNamed(seat):
                self._cub = seat
            case events.VotesRevealed(votes):
                self._ballots.append(votes)
            case events.CardShown(seat, role):
                self._shown[seat] = role
                self.in_play[role] -= 1
            case events.LeaversShown(_, roles):
                self.in_play.subtract(roles)
            case SeatLeft(seat) if seat in self.living:
                self.living.remove(seat)

    @property
    def others(self) -> list[Seat]:
        return [seat for seat in self.living if seat != self.seat]

    def looks_guilty(self, seat: Seat) -> float:
        """By what everyone has seen: whom it voted for, and who voted for it and was then eaten."""
        score = CERTAIN * (seat == self._cub)
        for votes in self._ballots:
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
