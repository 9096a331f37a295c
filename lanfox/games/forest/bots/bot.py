"""What all the bots share, and the one that doesn't think."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from lanfox.actions import PointAt, Say
from lanfox.events import Event, Prompt, Seat
from lanfox.games.forest.cards import CARDS, PlayingCard
from lanfox.games.forest.events import KEEP, PROMPT_KINDS
from lanfox.games.forest.rules import Round
from lanfox.games.forest.view import SeatView


class ForestBot(ABC):
    def __init__(self, seat: Seat, goal: int, random: Random) -> None:
        self.seat = seat
        self.goal = goal
        self.random = random
        self.view = SeatView(seat)

    def see(self, event: Event) -> None:
        self.view.see(event)

    def chatter(self, prompt: Prompt) -> Sequence[Say | PointAt]:
        return ()

    def choose(self, prompt: Prompt) -> str:
        round = self.view.round
        if round is None or prompt.kind not in PROMPT_KINDS:
            return prompt.default
        cards = [round.decree if option == KEEP else CARDS[option] for option in prompt.options]
        return prompt.options[cards.index(self.decide(prompt.kind, cards, round))]

    @abstractmethod
    def decide(self, kind: str, cards: Sequence[PlayingCard], round: Round) -> PlayingCard:
        """The card to part with. To keep the decree is to part with the decree itself."""

    def rival(self, round: Round) -> Seat:
        return round.follower if round.leader == self.seat else round.leader


class RandomBot(ForestBot):
    def decide(self, kind: str, cards: Sequence[PlayingCard], round: Round) -> PlayingCard:
        return self.random.choice(cards)
