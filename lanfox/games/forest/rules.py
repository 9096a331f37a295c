"""The rules, as pure functions on what lies face up. No hand is part of this state."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from lanfox.events import Seat
from lanfox.games.forest.cards import MONARCH, PACK, SWAN, TREASURE, WITCH, PlayingCard, Suit

TRICKS = 13  # in a round, so also the cards in a hand

WhyWon: TypeAlias = Literal["higher", "led_suit", "trump", "higher_trump", "witch"]
MatchVerdict: TypeAlias = Literal["points", "tiebreak", "resigned"]
SeatCounts: TypeAlias = Mapping[Seat, int]


class Rung(NamedTuple):
    tricks: range
    points: int
    name: str


LADDER = (
    Rung(range(4), 6, "Humble"),
    Rung(range(4, 5), 1, "Defeated"),
    Rung(range(5, 6), 2, "Defeated"),
    Rung(range(6, 7), 3, "Defeated"),
    Rung(range(7, 10), 6, "Victorious"),
    Rung(range(10, TRICKS + 1), 0, "Greedy"),
)


def rung(tricks: int) -> Rung:
    return next(rung for rung in LADDER if tricks in rung.tricks)


def forbidding(lead: PlayingCard, answer: PlayingCard) -> frozenset[PlayingCard]:
    """The cards that forbid this answer: it is legal if the hand holds none of them."""
    followers = (card for card in PACK if card.suit == lead.suit and card != lead)
    if answer.suit != lead.suit:
        return frozenset(followers)
    if lead.rank == MONARCH and answer.rank != SWAN:
        return frozenset(card for card in followers if card.rank > answer.rank)
    return frozenset()


def judge(lead: PlayingCard, answer: PlayingCard, trump: Suit) -> tuple[PlayingCard, WhyWon]:
    """The card that wins a trick, and why."""
    lone_witch = (lead.rank == WITCH) != (answer.rank == WITCH)
    trumps = [card for card in (lead, answer) if card.suit == trump or (lone_witch and card.rank == WITCH)]
    contenders = trumps or [card for card in (lead, answer) if card.suit == lead.suit]
    best = max(contenders, key=lambda card: card.rank)
    if not trumps:
        return best, "higher" if len(contenders) == 2 else "led_suit"
    if best.suit != trump:
        return best, "witch"
    return best, "higher_trump" if len(contenders) == 2 else "trump"


class TrickOutcome(NamedTuple):
    winner: Seat
    why: WhyWon
    treasures: int
    next_leader: Seat


@dataclass(frozen=True)
class Round:
    leader: Seat
    follower: Seat
    decree: PlayingCard
    tricks: SeatCounts
    treasures: SeatCounts
    trick: tuple[PlayingCard, ...] = ()  # the lead, then the answer
    played: frozenset[PlayingCard] = frozenset()  # this trick's cards too

    @property
    def tricks_left(self) -> int:
        """The present one included."""
        return TRICKS - sum(self.tricks.values())

    @property
    def face_up(self) -> frozenset[PlayingCard]:
        """The cards that everyone knows to be in no hand."""
        return self.played | {self.decree}


def begin_round(leader: Seat, dealer: Seat, decree: PlayingCard) -> Round:
    nothing = {leader: 0, dealer: 0}
    return Round(leader, dealer, decree, tricks=nothing, treasures=nothing)


def play(round: Round, card: PlayingCard) -> Round:
    return replace(round, trick=(*round.trick, card), played=round.played | {card})


def swap_decree(round: Round, card: PlayingCard) -> Round:
    return replace(round, decree=card)


def outcome(round: Round) -> TrickOutcome:
    """Of the trick on the table, once both cards are down and their powers are used."""
    lead, answer = round.trick
    best, why = judge(lead, answer, round.decree.suit)
    winner, loser, beaten = (
        (round.leader, round.follower, answer) if best == lead else (round.follower, round.leader, lead)
    )
    treasures = sum(card.rank == TREASURE for card in round.trick)
    return TrickOutcome(winner, why, treasures, loser if beaten.rank == SWAN else winner)


def gather_trick(round: Round) -> Round:
    winner, _, treasures, leader = outcome(round)
    return replace(
        round,
        leader=leader,
        follower=round.follower if leader == round.leader else round.leader,
        tricks=added(round.tricks, {winner: 1}),
        treasures=added(round.treasures, {winner: treasures}),
        trick=(),
    )


def points(round: Round) -> SeatCounts:
    """What a finished round is worth to each seat."""
    return added(round.treasures, {seat: rung(won).points for seat, won in round.tricks.items()})


def added(tally: SeatCounts, more: SeatCounts) -> SeatCounts:
    return {seat: count + more.get(seat, 0) for seat, count in tally.items()}


def decide_match(totals: SeatCounts, last_round: SeatCounts, goal: int) -> tuple[Seat, MatchVerdict] | None:
    """The winner, or None if another round is played. `totals` include the last round."""
    if max(totals.values()) < goal:
        return None
    tests: dict[MatchVerdict, SeatCounts] = {"points": totals, "tiebreak": last_round}
    for verdict, tally in tests.items():
        behind, ahead = sorted(tally, key=tally.__getitem__)
        if tally[ahead] > tally[behind]:
            return ahead, verdict
    return None
