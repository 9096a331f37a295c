"""A match as one seat has been told it. Bots and screens both keep one."""

from collections.abc import Sequence

from lanfox.events import Event, Seat
from lanfox.games.forest import events, rules
from lanfox.games.forest.cards import CARDS, PlayingCard
from lanfox.games.forest.rules import Round, SeatCounts


class SeatView:
    def __init__(self, seat: Seat | None) -> None:
        self.seat = seat  # None for a watcher
        self.began: events.RoundBegan | None = None
        self.round: Round | None = None  # None during a deal
        self.totals: SeatCounts = {}  # before this round, until it is scored
        self.hand: Sequence[PlayingCard] = ()
        self.buried: Sequence[PlayingCard] = ()
        self.finished: Sequence[events.TrickWon] = ()  # in this round

    def see(self, event: Event) -> None:
        match event:
            case events.RoundBegan():
                self.began, self.round = event, None
                self.hand = self.buried = self.finished = ()
                self.totals = self.totals or {event.leader: 0, event.dealer: 0}
            case events.HandDealt():
                self._exchange(gained=event.cards)
            case events.DecreeTurned() if self.began:
                self.round = rules.begin_round(self.began.leader, self.began.dealer, CARDS[event.card])
            case events.CardPlayed() if self.round:
                self.round = rules.play(self.round, CARDS[event.card])
                self._exchange(lost=event.card)
            case events.DecreeSwapped() if self.round:
                self.round = rules.swap_decree(self.round, CARDS[event.decree])
                if event.seat == self.seat:
                    self._exchange(gained=[event.taken], lost=event.decree)
            case events.CardDrawn():
                self._exchange(gained=[event.card])
            case events.CardBuried():
                self.buried = (*self.buried, CARDS[event.card])
                self._exchange(lost=event.card)
            case events.TrickWon() if self.round:
                self.round = rules.gather_trick(self.round)
                self.finished = (*self.finished, event)
            case events.RoundScored():
                self.totals = event.totals

    def _exchange(self, gained: Sequence[str] = (), lost: str | None = None) -> None:
        kept = [card for card in self.hand if card.label != lost]
        self.hand = sorted([*kept, *(CARDS[label] for label in gained)])
