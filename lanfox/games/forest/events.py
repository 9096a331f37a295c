"""What the players of The Fox in the Forest are told. A card is its label, such as "7 moons".

Its prompts, each put to one seat:

    lead     any card of the hand
    follow   a card that may answer the lead
    swap     after a Fox: the card to lay down as the decree, or "keep"
    bury     after a Woodcutter: the card to put under the deck
"""

from lanfox.events import Event, Seat
from lanfox.games.forest.rules import MatchVerdict, WhyWon

PROMPT_KINDS = ("lead", "follow", "swap", "bury")
KEEP = "keep"


class RoundBegan(Event, frozen=True, tag="round_began"):
    """Told before the shuffle."""

    round: int
    dealer: Seat
    leader: Seat


class HandDealt(Event, frozen=True, tag="hand_dealt"):
    """Private."""

    cards: tuple[str, ...]


class DecreeTurned(Event, frozen=True, tag="decree_turned"):
    card: str


class CardPlayed(Event, frozen=True, tag="card_played"):
    seat: Seat
    card: str


class DecreeSwapped(Event, frozen=True, tag="decree_swapped"):
    seat: Seat
    taken: str
    decree: str


class DecreeKept(Event, frozen=True, tag="decree_kept"):
    seat: Seat


class CardDrawn(Event, frozen=True, tag="card_drawn"):
    """Private."""

    card: str


class CardBuried(Event, frozen=True, tag="card_buried"):
    """Private."""

    card: str


class WoodcutterWorked(Event, frozen=True, tag="woodcutter_worked"):
    """The seat drew a card and buried one."""

    seat: Seat


class TrickWon(Event, frozen=True, tag="trick_won"):
    trick: int
    cards: dict[Seat, str]  # the lead first
    winner: Seat
    why: WhyWon
    treasures: int
    next_leader: Seat | None  # None after the last trick


class RoundScored(Event, frozen=True, tag="round_scored"):
    round: int
    tricks: dict[Seat, int]
    treasures: dict[Seat, int]
    points: dict[Seat, int]  # Treasures included
    totals: dict[Seat, int]


class MatchEnded(Event, frozen=True, tag="match_ended"):
    verdict: MatchVerdict
    winner: Seat | None  # None if both resigned at once
    totals: dict[Seat, int]
