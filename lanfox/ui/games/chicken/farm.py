"""What everyone at the table knows, pieced together from the public events."""

from collections import Counter
from typing import Literal, TypeAlias

from lanfox.events import DisclosuresChecked, Event, Pointed, Result, Said, Seat, SeatLeft, Started
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import count_foxes
from lanfox.games.chicken.truth import TrueStory

Hour: TypeAlias = Literal["deal", "meeting", "night", "dawn", "day", "vote", "dusk", "end"]

FATES = {"eaten": "eaten", "spotted": "caught peeking", "rooster": "chased away by the Rooster"}
_DEPARTURES = {
    "dropped": "lost contact",
    "withdrew": "left",
    "absent": "never came",
    "out of time": "ran out of time",
}


def fate_of(loss: events.Loss) -> str:
    return " and ".join(FATES[cause] for cause in loss.causes)


class PublicFarm:
    def __init__(self, started: Started) -> None:
        self.seats = started.seats
        self.you = started.you[0] if started.you else None
        self.phase: Hour = "deal"
        self.number = 0  # of the Night, and of the Day after it
        self.roles: tuple[Role, ...] = ()
        self.hidden: Counter[Role] = Counter()  # the cards that are still face down
        self.cards: dict[Seat, Role] = {}
        self.out: dict[Seat, str] = {}  # and how
        self.out_since: dict[Seat, str] = {}  # such as "Night 2"
        self.just_out: list[Seat] = []
        self.ghosts: list[Seat] = []
        self.dawns: dict[int, events.DawnBroke] = {}
        self.votes: dict[int, events.VotesRevealed] = {}  # by Day
        self.nights: dict[int, tuple[Seat, ...]] = {}  # who was alive in each
        self.pointers: dict[Seat, Seat | None] = {}  # at dusk, the votes
        self.votes_needed = 0
        self.days_left: int | None = None
        self.named_cub: Seat | None = None
        self.two_eaten = False  # in one Night, which takes the Den Mother
        self.foxes_said = 0
        self.ending: events.GameEnded | None = None
        self.checked: DisclosuresChecked | None = None
        self.true_story: TrueStory | None = None
        self.guesses: events.GuessesOpened | None = None
        self._departed: set[Seat] = set()
        self._typed_talk = False

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in self.seats if seat not in self.out]

    @property
    def over(self) -> bool:
        return self.phase == "end"

    def fate(self, seat: Seat) -> str:
        """ "was eaten", or "left"."""
        how = self.out[seat]
        return f"was {how}" if how.startswith((*FATES.values(), "voted out")) else how

    @property
    def quorum(self) -> str:
        return "1 vote" if self.votes_needed == 1 else f"{self.votes_needed} votes"

    def is_enough(self, votes: int) -> bool:
        """To vote a player out."""
        return votes >= self.votes_needed > 0

    @property
    def foxes_hidden(self) -> int:
        named = bool(self.named_cub and self.hidden[Role.CUB])
        return sum(count for role, count in self.hidden.items() if role.team == "foxes") - named

    @property
    def counts_foxes(self) -> bool:
        """Everyone is shown their count, so that a screen that shows one gives nothing away."""
        return (
            self._typed_talk and self.phase == "day" and Role.CUB in +self.hidden and self.you in self.living
        )

    def see(self, event: Event) -> None:
        match event:
            case events.RolesAnnounced(roles, talk):
                self.phase, self.roles, self.hidden = "deal", roles, Counter(roles)
                self._typed_talk = talk == "typed"
            case events.CardDealt():
                self.phase = "meeting"
            case events.NightFell(night, living):
                self._begin("night")
                self.number, self.nights[night], self.foxes_said = night, living, 0
            case events.DawnBroke(night, losses):
                self.dawns[night] = event
                self._begin("dawn")
                self.two_eaten |= sum("eaten" in loss.causes for loss in losses) > 1
                for loss in losses:
                    self._put_out(loss.seat, fate_of(loss))
            case events.DayBegan(day, _, votes_needed, days_left):
                self._begin("day")
                self.number, self.votes_needed, self.days_left = day, votes_needed, days_left
            case events.VoteCalled(votes_needed):
                self.phase, self.votes_needed = "vote", votes_needed
            case events.VotesRevealed(votes, chased):
                self.phase, self.pointers = "dusk", dict(votes)
                self.votes[self.number] = event
                if chased:
                    self._put_out(chased, "voted out")
            case events.RoosterRetired(seat):
                self._put_out(seat, "chased away two Chickens")
                self._show(seat, Role.ROOSTER)
            case events.CardShown(seat, role):
                self._show(seat, role)
            case events.LeaversShown((seat,), (role,)):
                self._show(seat, role)
            case events.LeaversShown(_, roles):
                self.hidden.subtract(roles)
            case events.CubNamed(seat):
                self.named_cub = seat
            case events.GameEnded(cards=cards):
                self._begin("end")
                self.ending = event
                self.cards |= {seat: role for seat, role in cards.items() if role}
            case DisclosuresChecked():
                self.checked = event
            case TrueStory():
                self.true_story = event
            case events.GuessesOpened():
                self.guesses = event
            case Result():  # a game that is closed unfinished has no ending of its own
                self._begin("end")
            case SeatLeft(seat, reason):
                if seat not in self.ghosts:
                    self._departed.add(seat)
                self._note_out(seat, _DEPARTURES.get(reason, reason))
                self.pointers = {who: at for who, at in self.pointers.items() if seat not in (who, at)}
            case Pointed(seat, at) if self.phase in ("meeting", "day"):
                self.pointers[seat] = at
            case Said(seat, text) if seat == self.you and self.phase == "day":
                self.foxes_said += count_foxes(text)

    def _begin(self, phase: Hour) -> None:
        self.phase, self.pointers, self.just_out = phase, {}, []
        if phase in ("night", "day"):  # Only now is it sure that nothing they type is said aloud.
            self.ghosts = [seat for seat in self.out if seat not in self._departed]

    def _put_out(self, seat: Seat, how: str) -> None:
        self._note_out(seat, how)
        self.just_out.append(seat)

    def _note_out(self, seat: Seat, how: str) -> None:
        half = "Night" if self.phase in ("night", "dawn") else "Day"
        self.out.setdefault(seat, how)
        self.out_since.setdefault(seat, f"{half} {self.number}" if self.number else "The Meeting")

    def _show(self, seat: Seat, role: Role) -> None:
        if seat not in self.cards:
            self.cards[seat] = role
            self.hidden[role] -= 1
