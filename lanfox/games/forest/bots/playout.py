"""A round played out quickly with every card known, for the search to compare its choices.

Here a card is one bit and a hand is an integer, weaker ranks in lower bits. Which card beats
which, and which may answer a Monarch, is tabulated from the rules.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from lanfox.games.forest.cards import FOX, MONARCH, PACK, SWAN, TREASURE, WITCH, WOODCUTTER, PlayingCard
from lanfox.games.forest.rules import judge

BIT = {card: 1 << n for n, card in enumerate(sorted(PACK, key=lambda card: card.rank))}


def bits(cards: Iterable[PlayingCard]) -> int:
    return sum(BIT[card] for card in cards)


def _ranked(*ranks: int) -> int:
    return bits(card for card in PACK if card.rank in ranks)


SWANS, FOXES, WOODCUTTERS, TREASURES, WITCHES, MONARCHS = map(
    _ranked, (SWAN, FOX, WOODCUTTER, TREASURE, WITCH, MONARCH)
)
HIGH = _ranked(8, WITCH, 10, MONARCH)
SUIT = {BIT[card]: bits(other for other in PACK if other.suit == card.suit) for card in PACK}
WHIM = 0.15  # the chance of leading from a suit drawn by lot, so that playouts don't all err alike
_SUITS = sorted(set(SUIT.values()))


@cache
def _beating(trumps: int) -> dict[int, int]:
    """For each lead, the answers that win."""
    trump = next(card.suit for card in PACK if BIT[card] & trumps)
    return {
        BIT[lead]: bits(card for card in PACK if card != lead and judge(lead, card, trump)[0] == card)
        for lead in PACK
    }


def _highest(cards: int) -> int:
    return 1 << cards.bit_length() - 1


def answers(hand: int, lead: int) -> int:
    followers = hand & SUIT[lead]
    if followers and lead & MONARCHS:
        return followers & SWANS | _highest(followers)
    return followers or hand


def _spare(cards: int, trumps: int, hungry: bool) -> int:
    """The card that is least use: the weakest to a hungry player, else the strongest."""
    if hungry:
        cards = cards & ~(trumps | WITCHES) or cards
        return cards & -cards
    return _highest(cards & (trumps | WITCHES) or cards)


@dataclass(slots=True)
class Playout:
    """Seats are 0 and 1. A card that isn't there is 0."""

    hands: list[int]
    deck: list[int]
    decree: int
    tricks: list[int]
    treasures: list[int]
    leader: int
    trick: list[int]
    humble: list[bool | None]  # each seat's plan while it has three tricks at most; None goes by the hand
    chance: Callable[[], float]

    def play(self, seat: int, card: int, hungry: bool) -> None:
        self.hands[seat] ^= card
        self.trick.append(card)
        if card & FOXES and self.hands[seat]:
            self.swap(seat, self._best_decree(self.hands[seat] | self.decree, hungry))
        elif card & WOODCUTTERS:
            hand = self.hands[seat] | self.deck.pop()
            self.hands[seat] = hand ^ _spare(hand, SUIT[self.decree], hungry)

    def swap(self, seat: int, card: int) -> None:
        self.hands[seat] = (self.hands[seat] | self.decree) ^ card
        self.decree = card

    def finish(self) -> None:
        hands, trick = self.hands, self.trick
        while trick or hands[0]:
            leader, follower = self.leader, 1 - self.leader
            if not trick:
                hungry = self.is_hungry(leader)
                self.play(leader, self._lead(hands[leader], hungry), hungry)
            if len(trick) == 1:
                hungry = self.is_hungry(follower)
                self.play(follower, self._answer(hands[follower], trick[0], hungry), hungry)
            lead, answer = trick
            winner, beaten = (
                (follower, lead) if _beating(SUIT[self.decree])[lead] & answer else (leader, answer)
            )
            self.tricks[winner] += 1
            self.treasures[winner] += ((lead | answer) & TREASURES).bit_count()
            self.leader = 1 - winner if beaten & SWANS else winner
            trick.clear()

    def is_hungry(self, seat: int) -> bool:
        """Whether the seat wants this trick."""
        mine, theirs, hand = self.tricks[seat], self.tricks[1 - seat], self.hands[seat]
        if mine > 3:
            return theirs > 3 or mine + (hand & HIGH & (SUIT[self.decree] | WITCHES)).bit_count() < 8
        if theirs > 6:
            return False
        if self.humble[seat] is not None:
            return not self.humble[seat]
        return 2 * mine + (hand & HIGH).bit_count() + (hand & SUIT[self.decree]).bit_count() > 6

    def _lead(self, hand: int, hungry: bool) -> int:
        if (lot := self.chance()) < WHIM:
            hand = hand & _SUITS[int(lot / WHIM * len(_SUITS))] or hand
        if hungry:
            return _highest(hand)
        return _spare(hand, SUIT[self.decree], hungry=True)

    def _answer(self, hand: int, lead: int, hungry: bool) -> int:
        trumps, legal = SUIT[self.decree], answers(hand, lead)
        winners = legal & _beating(trumps)[lead]
        losers = legal ^ winners
        if winners and (hungry or not losers):
            return _spare(winners & TREASURES or winners, trumps, hungry)
        return _spare(losers & ~TREASURES or losers, trumps, hungry)

    @staticmethod
    def _best_decree(cards: int, hungry: bool) -> int:
        """A hungry player makes trumps of the longest suit, and the other of the shortest."""
        suits = sorted((cards & suit for suit in _SUITS if cards & suit), key=int.bit_count)
        return suits[-1] & -suits[-1] if hungry else _highest(suits[0])
