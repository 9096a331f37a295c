"""A bot that plays by rules of thumb, as someone does after a few evenings."""

from collections.abc import Sequence

from lanfox.games.forest.bots.bot import ForestBot
from lanfox.games.forest.cards import MONARCH, PACK, TREASURE, WITCH, PlayingCard, Suit
from lanfox.games.forest.rules import Round, judge


def strength(card: PlayingCard, trump: Suit) -> float:
    """Roughly, its chance of taking a trick."""
    if card.suit == trump or card.rank == WITCH:
        return 0.4 + 0.6 * card.rank / MONARCH
    return 0.8 * (card.rank / MONARCH) ** 2


class SensibleBot(ForestBot):
    def decide(self, kind: str, cards: Sequence[PlayingCard], round: Round) -> PlayingCard:
        trump, hungry = round.decree.suit, self._wants_tricks(round)
        weakest_first = sorted(cards, key=lambda card: strength(card, trump))
        match kind:
            case "lead":
                return self._lead(weakest_first, round) if hungry else weakest_first[0]
            case "follow":
                return self._follow(weakest_first, round, hungry)
            case "swap":
                return (max if hungry else min)(cards, key=lambda card: self._after_swap(card, round))
        return weakest_first[0 if hungry else -1]

    def _wants_tricks(self, round: Round) -> bool:
        """Aim for seven to nine tricks, or for three at most with a weak hand."""
        mine, theirs = round.tricks[self.seat], round.tricks[self.rival(round)]
        chances = [strength(card, round.decree.suit) for card in self.view.hand]
        if mine <= 3:
            return theirs < 7 and mine + sum(chances) > 5
        unavoidable = sum(chance > 0.85 for chance in chances)
        return theirs >= 4 or mine + unavoidable < 8

    def _lead(self, weakest_first: Sequence[PlayingCard], round: Round) -> PlayingCard:
        """Cash a card that nothing of its suit can beat, else the strongest."""
        unseen = set(PACK) - round.face_up - {*self.view.hand, *self.view.buried}
        masters = [
            card
            for card in weakest_first
            if not any(other.suit == card.suit and other.rank > card.rank for other in unseen)
        ]
        return masters[0] if masters else weakest_first[-1]

    def _follow(self, weakest_first: Sequence[PlayingCard], round: Round, hungry: bool) -> PlayingCard:
        """Win cheaply, or lose with the most dangerous card. Take Treasures, and give none away."""
        lead = round.trick[0]
        winners = [card for card in weakest_first if judge(lead, card, round.decree.suit)[0] == card]
        losers = [card for card in weakest_first if card not in winners]
        if winners and (hungry or not losers):
            return min(winners if hungry else winners[::-1], key=lambda card: card.rank != TREASURE)
        return min(losers if hungry else losers[::-1], key=lambda card: card.rank == TREASURE)

    def _after_swap(self, decree: PlayingCard, round: Round) -> float:
        """The tricks to expect with this decree, the present one included."""
        hand = {*self.view.hand, round.decree} - {decree}
        expected = sum(strength(card, decree.suit) for card in sorted(hand))
        if self.seat == round.leader:
            return expected + strength(round.trick[0], decree.suit)
        lead, fox = round.trick
        return expected + (judge(lead, fox, decree.suit)[0] == fox)
