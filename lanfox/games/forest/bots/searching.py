"""A bot that imagines hands the other seat might hold, and plays each choice out against them.

A choice is a card with a plan: to stay Humble, or not. Every choice meets the same imagined
deals, and after each heat the worse half is dropped. A playout is scored by the ladder, so the
bot sees for itself that a tenth trick loses.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from lanfox.events import Event, Seat
from lanfox.games.forest import events
from lanfox.games.forest.bots.bot import ForestBot
from lanfox.games.forest.bots.inference import Inference
from lanfox.games.forest.bots.playout import BIT, Playout, bits
from lanfox.games.forest.cards import PlayingCard
from lanfox.games.forest.rules import TRICKS, Round, decide_match, rung

HEATS = 3
PLAYOUTS = 200  # in a heat, however many cards are legal: a quick answer would betray a short suit
MATCH_POINT = 4  # what ending the match is worth, in points
_POINTS = [rung(tricks).points for tricks in range(TRICKS + 1)]


class Candidate(NamedTuple):
    card: PlayingCard
    humble: bool


class SearchingBot(ForestBot):
    def __init__(self, seat: Seat, goal: int, random: Random) -> None:
        super().__init__(seat, goal, random)
        self.inference = Inference()

    def see(self, event: Event) -> None:
        if isinstance(event, events.RoundBegan):
            self.inference = Inference()
        elif self.view.round and getattr(event, "seat", self.seat) != self.seat:
            self.inference.see(event, self.view.round)
        super().see(event)

    def decide(self, kind: str, cards: Sequence[PlayingCard], round: Round) -> PlayingCard:
        if round.tricks_left == 1:
            return cards[0]
        scores = {Candidate(card, humble): 0 for card in cards for humble in (False, True)}
        for _ in range(HEATS):
            for _ in range(PLAYOUTS // len(scores)):
                theirs, deck = self.imagine(round)
                for choice in scores:
                    scores[choice] += self._try(kind, choice, round, theirs, deck)
            best_first = sorted(scores, key=scores.__getitem__, reverse=True)
            scores = {choice: scores[choice] for choice in best_first[: max(2, len(scores) // 2)]}
        return next(iter(scores)).card

    def imagine(self, round: Round) -> tuple[int, list[int]]:
        """The other hand and the deck, as they might be."""
        seen = round.face_up.union(self.view.hand, self.view.buried)
        has_played = self.seat == round.follower
        theirs, deck = self.inference.imagine(seen, round.tricks_left - has_played, self.random)
        return bits(theirs), [BIT[card] for card in deck]

    def _try(self, kind: str, choice: Candidate, round: Round, theirs: int, deck: list[int]) -> int:
        seats = (self.seat, self.rival(round))
        playout = Playout(
            hands=[bits(self.view.hand), theirs],
            deck=deck.copy(),
            decree=BIT[round.decree],
            tricks=[round.tricks[seat] for seat in seats],
            treasures=[round.treasures[seat] for seat in seats],
            leader=seats.index(round.leader),
            trick=[BIT[card] for card in round.trick],
            humble=[choice.humble, None],
            chance=self.random.random,
        )
        if kind == "swap":
            playout.swap(0, BIT[choice.card])
        elif kind == "bury":
            playout.hands[0] ^= BIT[choice.card]
        else:
            playout.play(0, BIT[choice.card], playout.is_hungry(0))
        playout.finish()
        return self._worth(seats, playout)

    def _worth(self, seats: tuple[Seat, Seat], playout: Playout) -> int:
        points = {seat: _POINTS[playout.tricks[n]] + playout.treasures[n] for n, seat in enumerate(seats)}
        totals = {seat: self.view.totals[seat] + points[seat] for seat in seats}
        margin = points[seats[0]] - points[seats[1]]
        if ending := decide_match(totals, points, self.goal):
            return margin + (MATCH_POINT if ending[0] == self.seat else -MATCH_POINT)
        return margin
