"""Sentences that the screen and plain lines share."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from lanfox.events import Seat
from lanfox.games.forest import events
from lanfox.games.forest.cards import CARDS, MONARCH, POWERS, PlayingCard
from lanfox.text import counted, listed

_WHY = {
    "higher": "The {best} is the higher card.",
    "led_suit": "The {beaten} is the wrong suit.",
    "trump": "The {best} is a trump.",
    "higher_trump": "The {best} is the higher trump.",
    "witch": "The Witch is the only 9, so it is a trump.",
}
_VERDICTS = {"points": "with more points", "tiebreak": "the tie, with more points in the last deal"}
_LAPSES = {"out of time": "ran out of time", "absent": "did not come", "cheated": "cheated"}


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
    return ", ".join(f"{sign}{count} for {seat}" for seat, count in tally.items())


def duty(lead: PlayingCard, hand: Iterable[PlayingCard]) -> str:
    """What the lead asks of this hand."""
    suit = lead.suit.title()
    if not any(card.suit == lead.suit for card in hand):
        return f"You have no {suit}, so play any card."
    if lead.rank == MONARCH:
        return f"After a Monarch, you must play your 1 or your highest of {suit}."
    return f"You must play {suit}, the same suit as the first card."


def why_won(won: events.TrickWon) -> str:
    (beaten,) = (card for seat, card in won.cards.items() if seat != won.winner)
    return _WHY[won.why].format(best=name(won.cards[won.winner]), beaten=name(beaten))


def decree(card: PlayingCard) -> str:
    return f"The decree is the {name(card)}, so {card.suit.title()} are trumps."


def ending(ended: events.MatchEnded, lapse: str) -> str:
    """`lapse` is why a player left, if one did."""
    if not ended.winner:
        return "Both players left"
    if ended.verdict == "resigned":
        return f"{ended.winner} wins, because the other player {_LAPSES.get(lapse, 'left')}"
    return f"{ended.winner} wins {_VERDICTS[ended.verdict]}"


def recalled(won: events.TrickWon) -> str:
    cards = listed(f"{seat}'s {name(card)}" for seat, card in won.cards.items())
    return f"Trick {won.trick}: {cards}, won by {won.winner}."


def earnings(scored: events.RoundScored, seat: Seat) -> str:
    tricks, treasures = scored.tricks[seat], scored.treasures[seat]
    haul = counted(tricks, "trick") + f" and {counted(treasures, 'Treasure')}" * bool(treasures)
    return f"{seat} gets {counted(scored.points[seat], 'point')} for {haul}."
