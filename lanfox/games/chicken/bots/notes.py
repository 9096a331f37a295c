"""A bot's memory: what the whole table has seen, and apart from it, what its own seat alone was told."""

from collections import Counter
from dataclasses import dataclass, field

from lanfox.events import Event, Pointed, PointedInDen, Said, Seat, SeatLeft, Started
from lanfox.games.chicken import events
from lanfox.games.chicken.bots.hearing import Meaning, understand
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import votes_needed


@dataclass
class Day:
    pointers: dict[Seat, Seat] = field(default_factory=dict)
    first_pointers: dict[Seat, Seat] = field(default_factory=dict)  # before the crowd had formed
    starters: dict[Seat, Seat] = field(default_factory=dict)  # for each seat, who first pointed at it
    pleas: dict[tuple[Seat, Seat], bool] = field(default_factory=dict)  # a person typed: this one is guilty
    claimed: set[Seat] = field(default_factory=set)  # who named a new card as theirs
    votes: dict[Seat, Seat | None] = field(default_factory=dict)
    chased: Seat | None = None
    eaten: list[Seat] = field(default_factory=list)  # in the Night that followed


class Notes:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.people: tuple[Seat, ...] = ()
        self._seats: tuple[Seat, ...] = (seat,)
        self.living: tuple[Seat, ...] = ()
        self.in_play: Counter[Role] = Counter()
        self.shown: dict[Seat, Role] = {}
        self.night = 0
        self.days = {0: Day()}
        self.losses: tuple[events.Loss, ...] = ()  # at the last dawn
        self.cub: Seat | None = None
        self.claims: dict[Seat, Role] = {}
        self.reports: dict[tuple[Seat, Seat], bool] = {}  # a claimed Chick saw this one in the pack

    def see(self, event: Event) -> None:
        match event:
            case Pointed(seat, None):
                self.today.pointers.pop(seat, None)
            case Pointed(seat, str(at)):
                self.today.pointers[seat] = at
                self.today.first_pointers.setdefault(seat, at)
                self.today.starters.setdefault(at, seat)
            case Said(seat, text):
                self._hear(seat, self.understand(text))
            case Started(seats):
                self.living = self._seats = seats
                self.people = tuple(seat for seat in seats if seat not in event.bots)
            case events.RolesAnnounced(roles):
                self.in_play, self.claims, self.reports = Counter(roles), {}, {}
            case events.NightFell(number, living):
                self.night, self.living = number, living
                self._seats = max(self._seats, living, key=len)
            case events.DawnBroke(_, out):
                self.losses = out
                self.today.eaten = [loss.seat for loss in out if "eaten" in loss.causes]
            case events.DayBegan(number, living):
                self.living, self._seats = living, max(self._seats, living, key=len)
                self.days.setdefault(number, Day()).pointers.clear()
            case events.VotesRevealed(votes, chased):
                self.today.votes, self.today.chased = votes, chased
            case events.CubNamed(seat):
                self.cub = seat
            case events.CardShown(seat, role):
                self.shown[seat] = role
                self.in_play[role] -= 1
                self._lose(seat)
            case events.LeaversShown(seats, roles):
                self.in_play.subtract(roles)
                self._lose(*seats)
            case SeatLeft(seat):
                self._lose(seat)

    @property
    def today(self) -> Day:
        """By Night, the Day that is just over."""
        return self.days[max(self.days)]

    @property
    def others(self) -> list[Seat]:
        return [seat for seat in self.living if seat != self.seat]

    @property
    def votes_needed(self) -> int:
        return votes_needed(len(self.living))

    @property
    def is_stand_in(self) -> bool:
        """For a person who has stepped out. The other bots take what it does for that person's doing."""
        return self.seat in self.people

    @property
    def people_lead(self) -> bool:
        """Until those who live have let a whole Day pass without accusing anyone, and again once one does."""
        last = max(self.days)
        if last == 1:
            return any(seat in self.living for seat in self.people)
        return any(self.accusations(day) for number, day in self.days.items() if number >= last - 1)

    def accusations(self, day: Day) -> dict[Seat, Seat]:
        """Each living person's pointer, or else whom they typed against."""
        typed = {seat: about for (seat, about), guilty in day.pleas.items() if guilty}
        made = typed | day.pointers
        return {seat: made[seat] for seat in self.people if seat in made and seat in self.living}

    @property
    def talkers(self) -> int:
        """The living bots."""
        return max(self.in_play.total() - sum(seat in self.living for seat in self.people), 1)

    def understand(self, text: str) -> Meaning:
        return understand(text, self._seats)

    def pointing_at(self, seat: Seat) -> list[Seat]:
        return [other for other, at in self.today.pointers.items() if at == seat != other]

    def bot_after(self, seat: Seat) -> Seat | None:
        """The next living one round the table."""
        place = self._seats.index(seat)
        onwards = self._seats[place:] + self._seats[:place]
        return next((each for each in onwards if each in self.living and each not in self.people), None)

    def was_a_fox(self, seat: Seat) -> bool:
        return seat in self.shown and self.shown[seat].team == "foxes"

    def claimants(self, role: Role) -> list[Seat]:
        return [seat for seat, claim in self.claims.items() if claim is role and seat in self.living]

    def _hear(self, speaker: Seat, meaning: Meaning) -> None:
        # A claim to a card that isn't in play is a joke, or a slip.
        if meaning.claim and self.in_play[meaning.claim] and meaning.claim != self.claims.get(speaker):
            self.today.claimed.add(speaker)
            self.claims[speaker] = meaning.claim
        if meaning.protests and speaker in self.people:
            self.today.pleas[speaker, speaker] = False
        for seat, guilty in meaning.verdicts:
            if seat != speaker and meaning.claim is self.claims.get(speaker) is Role.CHICK:
                self.reports[speaker, seat] = guilty
            elif seat != speaker and speaker in self.people:
                self.today.pleas[speaker, seat] = guilty

    def _lose(self, *seats: Seat) -> None:
        self.living = tuple(seat for seat in self.living if seat not in seats)


class SecretNotes:
    def __init__(self) -> None:
        self.role = Role.CHICKEN
        self.pack: tuple[Seat, ...] = ()
        self.den: dict[Seat, str] = {}  # tonight's pointers
        self.victim: Seat | None = None  # the pack's, tonight
        self.bitten: Counter[Seat | None] = Counter()  # those of them who live got away
        self.glances: dict[Seat, bool] = {}
        self.second_meal_spent = False

    def see(self, event: Event) -> None:
        match event:
            case events.CardDealt(role):
                self.role = role
            case events.PackMet(pack):
                self.pack = pack
            case events.NightFell():
                self.den = {}
            case PointedInDen(seat, at):
                self.den[seat] = at
            case events.PackDecided(victim):
                self.victim = victim
            case events.DawnBroke():
                self.bitten[self.victim] += 1
            case events.Glanced(seat, in_pack):
                self.glances[seat] = in_pack
            case events.SecondMealSpent():
                self.second_meal_spent = True

    def in_pack(self, seat: Seat) -> bool | None:
        """None if this seat can't know."""
        return seat in self.pack if self.pack else self.glances.get(seat)
