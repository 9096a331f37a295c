"""Cards as the dealer holds them: rows of (suit, rank), and what must be proved about a hand."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from lanfox.dealer import ALWAYS, AllOf, AnyOf, CardRow, Condition, Dealer, Face, Holds, Lacks, Offer, Private
from lanfox.events import Seat
from lanfox.games.forest.cards import MONARCH, PACK, SUITS, PlayingCard
from lanfox.games.forest.rules import Round, forbidding

T = TypeVar("T")
Hand: TypeAlias = Sequence[CardRow]


def face_of(card: PlayingCard) -> Face:
    return SUITS.index(card.suit), card.rank


def card_of(face: Sequence[int]) -> PlayingCard:
    suit, rank = face
    return PlayingCard(SUITS[suit], rank)


def label_of(face: Face) -> str:
    return card_of(face).label


def in_rows(cells: Sequence[T]) -> list[tuple[T, ...]]:
    return list(zip(cells[::2], cells[1::2], strict=True))


def look_at(dealer: Dealer, seat: Seat, hand: Hand) -> Private[tuple[str, ...]]:
    """The labels, for their owner alone. Sorted, since the order of the rows means nothing."""
    cells = dealer.read({seat: [cell for row in hand for cell in row]}, below=MONARCH + 1)
    return cells.map(lambda _, read: tuple(map(label_of, sorted(in_rows(read)))))


async def take_up(dealer: Dealer, seat: Seat, card: PlayingCard) -> CardRow:
    """Encrypt a face-up card for a seat, so that a shuffle can lose it among the others."""
    picked = await dealer.pick({seat: [Offer({card.label: face_of(card)})]})
    return (await dealer.show(picked))[seat]


def legality(round: Round, face: Face, rest: Hand) -> Condition:
    """What the rest of the hand must be for this card to be played: free of all that forbids it.

    Each listed value costs its part of a proof, so it takes the shorter list, without face-up cards.
    """
    if not round.trick:
        return ALWAYS
    lead, gone = round.trick[0], round.face_up | {card_of(face)}
    forbidden = forbidding(lead, card_of(face)) - gone
    if not forbidden:
        return ALWAYS
    led = SUITS.index(lead.suit)
    harmless = [card.rank for card in PACK if card.suit == lead.suit and card not in forbidden | gone]
    if not harmless:
        return AllOf([Lacks(suit, [led]) for suit, _ in rest])
    harmful = [card.rank for card in forbidden]
    is_harmless, ranks = (Holds, harmless) if len(harmless) <= len(harmful) else (Lacks, harmful)
    return AllOf([AnyOf([Lacks(suit, [led]), is_harmless(rank, ranks)]) for suit, rank in rest])
