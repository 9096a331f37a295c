"""Sentences that the screen and plain lines share."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from lanfox.events import Seat
from lanfox.games.forest import events
from lanfox.games.forest.cards import CARDS, MONARCH, POWERS, PlayingCard
from lanfox.games.forest.rules import rung
from lanfox.text import counted, listed

_WHY = {
    "higher": "the {best} is the higher card",
    "led_suit": "the {beaten} is off suit, and no trump",
    "trump": "the {best} is a trump",
    "higher_trump": "the {best} is the higher trump",
    "witch": "a lone Witch counts as the 9 of trumps",
}
LAPSES = {"out of time": "on time", "absent": "by a no-show"}  # how a match is won, when a laptop gives it up


def name(card: PlayingCard | str) -> str:
    suit, rank = CARDS[card] if isinstance(card, str) else card
    return f"{rank} of {suit.title()}"


def with_power(card: PlayingCard) -> str:
    power = POWERS.get(card.rank)
    return f"{name(card)}, {power.name}: {power.rule}" if power else name(card)


def by_suit(cards: Iterable[PlayingCard]) -> str:
    suits = groupby(cards, key=lambda card: card.suit)
    return "; ".join(f"{suit.title()} {', '.join(str(card.rank) for card in held)}" for suit, held in suits)


def each(tally: Mapping[Seat, int], sign: str = "") -> str:
    return ", ".join(f"{seat} {sign}{count}" for seat, count in tally.items())


def duty(lead: PlayingCard, hand: Iterable[PlayingCard]) -> str:
    """What the lead asks of this hand."""
    suit = lead.suit.title()
    if not any(card.suit == lead.suit for card in hand):
        return f"You have no {suit}, so play any card."
    if lead.rank == MONARCH:
        return f"The Monarch calls for your 1 or your highest of {suit}."
    return f"You must follow {suit}."


def why_won(won: events.TrickWon) -> str:
    (beaten,) = (card for seat, card in won.cards.items() if seat != won.winner)
    return _WHY[won.why].format(best=name(won.cards[won.winner]), beaten=name(beaten))


def aftermath(won: events.TrickWon) -> list[str]:
    """What the Treasures and the Swan did."""
    treasure = [f"Treasure: {counted(won.treasures, 'point')}."] * bool(won.treasures)
    return treasure + ["Swan: the loser leads."] * (won.next_leader not in (None, won.winner))


def swap(swapped: events.DecreeSwapped) -> str:
    trumps = CARDS[swapped.decree].suit.title()
    return f"takes the {name(swapped.taken)} and lays down the {name(swapped.decree)}: {trumps} are trumps."


def recalled(won: events.TrickWon) -> str:
    cards = listed(f"{seat}'s {name(card)}" for seat, card in won.cards.items())
    return f"Trick {won.trick}: {cards}, won by {won.winner}."


def standing(tricks: int) -> str:
    return f"{counted(tricks, 'trick')}: {rung(tricks).name}"


def earnings(scored: events.RoundScored, seat: Seat) -> str:
    tricks, treasures = scored.tricks[seat], scored.treasures[seat]
    haul = counted(tricks, "trick") + f" and {counted(treasures, 'Treasure')}" * bool(treasures)
    return f"{seat} is {rung(tricks).name} with {haul}: {counted(scored.points[seat], 'point')}."
