"""What the players of Fox & Chicken are told.

Its prompts, each put to every living seat alike:

    meeting   the opening chat; answer "ready"
    night     a seat, "nobody" or "pass". It is the pack's pointer, the Hen's ward, the Rooster's
              target or the Chick's glance, and for anyone else it does nothing.
    second    while the Den Mother is in play: her second victim, or "pass"
    day       the talk; answer "ready"
    vote      a seat or "abstain"
    cub       while the Cub is in play at a table that talks aloud: did you say "fox" three times?

And one for a player who is out, and wasn't in the pack:

    guess     a seat that may be a Fox, once for each Fox still hidden, or "pass" to seal what there is
"""

from typing import Literal, TypeAlias

import msgspec

from lanfox.events import Event, Seat
from lanfox.games.chicken.roles import Role

Cause: TypeAlias = Literal["eaten", "spotted", "rooster"]
Verdict: TypeAlias = Literal["chickens", "foxes", "draw", "unfinished"]
Why: TypeAlias = Literal["no_foxes", "egg", "outnumbered", "prize", "missing", "hen", "stalemate", "too_few"]


class RolesAnnounced(Event, frozen=True, tag="roles_announced"):
    """Before the deal, and again if a departure forces a new one."""

    roles: tuple[Role, ...]
    talk: str  # "aloud" or "typed"


class CardDealt(Event, frozen=True, tag="card_dealt"):
    """Private."""

    role: Role


class PackMet(Event, frozen=True, tag="pack_met"):
    """Private, and told to every living seat: outside the pack, the list is empty."""

    pack: tuple[Seat, ...]


class NightFell(Event, frozen=True, tag="night_fell"):
    """Told again, with the same number, if a departure makes the Night start over."""

    night: int
    living: tuple[Seat, ...]


class PackDecided(Event, frozen=True, tag="pack_decided"):
    """Private, for the pack."""

    victim: Seat | None


class Loss(msgspec.Struct, frozen=True):
    seat: Seat
    causes: tuple[Cause, ...]


class DawnBroke(Event, frozen=True, tag="dawn_broke"):
    """Each card follows, as `CardShown` or `LeaversShown`."""

    night: int
    out: tuple[Loss, ...]


class Glanced(Event, frozen=True, tag="glanced"):
    """Private, for the Little Chick."""

    seat: Seat
    in_pack: bool


class SecondMealSpent(Event, frozen=True, tag="second_meal_spent"):
    """Private, for the Den Mother."""


class CardShown(Event, frozen=True, tag="card_shown"):
    """The card of a player who is out."""

    seat: Seat
    role: Role


class RoosterRetired(Event, frozen=True, tag="rooster_retired"):
    """He has chased two Chickens, and is out."""

    seat: Seat


class LeaversShown(Event, frozen=True, tag="leavers_shown"):
    """The cards of players who left, in no particular order."""

    seats: tuple[Seat, ...]
    roles: tuple[Role, ...]


class DayBegan(Event, frozen=True, tag="day_began"):
    """Told again, with the same number, if a departure interrupts the talk."""

    day: int
    living: tuple[Seat, ...]
    votes_needed: int
    days_left: int | None  # this one included, once the Prize Chicken has been eaten


class VoteCalled(Event, frozen=True, tag="vote_called"):
    votes_needed: int


class VotesRevealed(Event, frozen=True, tag="votes_revealed"):
    votes: dict[Seat, Seat | None]  # None abstains
    chased: Seat | None


class CubNamed(Event, frozen=True, tag="cub_named"):
    seat: Seat


class GameEnded(Event, frozen=True, tag="game_ended"):
    verdict: Verdict
    why: Why
    cards: dict[Seat, Role | None]  # None was not shown


class Guess(msgspec.Struct, frozen=True):
    """Only what was still hidden when it was sealed counts."""

    seat: Seat
    fate: Literal["scored", "late", "unopened"]
    named: tuple[Seat, ...] = ()
    right: tuple[Seat, ...] = ()  # a point for each
    foxes: int = 0  # how many there were to find


class GuessesOpened(Event, frozen=True, tag="guesses_opened"):
    guesses: tuple[Guess, ...]  # in the order that they were sealed
    best: tuple[Seat, ...]  # with the most points, if anyone has one
