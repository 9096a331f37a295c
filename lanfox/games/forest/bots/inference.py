"""What the play so far says about the other hand."""

from collections.abc import Collection
from random import Random

from lanfox.events import Event
from lanfox.games.forest import events
from lanfox.games.forest.cards import CARDS, PACK, PlayingCard
from lanfox.games.forest.rules import Round, forbidding

KEPT = 0.9  # the chance that a Woodcutter spared a card which its player chose to take


class Inference:
    """For one round. It is shown only what the other seat does."""

    def __init__(self) -> None:
        self.holds: set[PlayingCard] = set()  # taken from the decree
        self.lacks: set[PlayingCard] = set()  # these would have forbidden one of their answers
        # A Woodcutter turns both certainties into these.
        self._held: set[PlayingCard] = set()
        self._lacked: set[PlayingCard] = set()
        self._draws = 0

    def see(self, event: Event, round: Round) -> None:
        """`round` is as it was before the event."""
        match event:
            case events.CardPlayed() if round.trick:
                self.lacks |= forbidding(round.trick[0], CARDS[event.card])
            case events.DecreeSwapped():
                self.holds.add(CARDS[event.taken])
                self.lacks.discard(CARDS[event.taken])
            case events.WoodcutterWorked():
                self._held |= self.holds
                self._lacked |= self.lacks
                self.holds, self.lacks = set(), set()
                self._draws += 1

    def imagine(
        self, seen: Collection[PlayingCard], size: int, random: Random
    ) -> tuple[list[PlayingCard], list[PlayingCard]]:
        """A hand that they might hold, and the cards that are then left for the deck."""
        unseen = [card for card in PACK if card not in seen]
        random.shuffle(unseen)
        drawn = unseen[: self._draws]

        def doubt(card: PlayingCard) -> int:
            if card in self.holds:
                return 0
            if card in self.lacks:
                return 4
            if card in self._held:
                return 1 if random.random() < KEPT else 3
            return 3 if card in self._lacked and card not in drawn else 2

        unseen.sort(key=doubt)
        deck = unseen[size:]
        random.shuffle(deck)
        return unseen[:size], deck
