"""The Forest's storyteller. The story names no card, or the log would show finished tricks again."""

from collections.abc import Iterable, Iterator

from lanfox.app.narrator import Narrator
from lanfox.events import Event, Prompt, SeatLeft, Started
from lanfox.games.forest import events
from lanfox.games.forest.cards import CARDS, POWERS
from lanfox.games.forest.rules import LADDER, TRICKS, rung
from lanfox.games.forest.view import SeatView
from lanfox.text import counted
from lanfox.ui.games.forest import words

HUMBLE, *_, VICTORIOUS, GREEDY = (step.tricks for step in LADDER)

_OPENINGS = (
    "Round {round}. {dealer} deals under the old oak, and {leader} leads.",
    "Round {round}. The leaves settle. {dealer} deals, and {leader} leads.",
    "Round {round}. An owl looks on as {dealer} deals. {leader} leads.",
    "Round {round}. Deeper into the wood: {dealer} deals, and {leader} leads.",
)
_MILESTONES = {
    HUMBLE.stop: (
        "A fourth trick: it is too late for {seat} to be Humble.",
        "{seat} has four tricks. The only way out is up, to seven.",
        "Four tricks for {seat}, and the Humble path closes.",
    ),
    VICTORIOUS.start: (
        "Seven tricks: {seat} is Victorious, for now.",
        "{seat} reaches seven tricks. The art is knowing when to stop.",
        "The seventh trick crowns {seat}. Three more would undo it.",
    ),
    VICTORIOUS[-1]: (
        "Nine tricks. One more, and {seat} is Greedy.",
        "{seat} has nine tricks, and the branch begins to creak.",
    ),
    GREEDY.start: (
        "Ten tricks! The forest has nothing for Greedy {seat}.",
        "{seat} takes a tenth trick, and the branch snaps: Greedy.",
    ),
}
_ENDINGS = {
    "points": "{winner} walks out of the forest ahead. Points: {totals}.",
    "tiebreak": "Level on points: {totals}. The better last round decides it for {winner}.",
    "resigned": "To leave is to resign, so the match ends here.",
}


class ForestNarrator(Narrator):
    def __init__(self, started: Started) -> None:
        super().__init__(started)
        self._view = SeatView(next(iter(started.you), None))
        self._drawn = self._lapse = ""

    def tell(self, event: Event) -> Iterable[str]:
        self._view.see(event)
        match event:
            case events.RoundBegan(round, dealer, leader):
                return [self.vary(_OPENINGS, round=round, dealer=dealer, leader=leader)]
            case events.CardDrawn(card):
                self._drawn = card
            case events.TrickWon(winner=seat) if self._view.round:
                wordings = _MILESTONES.get(self._view.round.tricks[seat])
                return [self.vary(wordings, seat=seat)] if wordings and event.trick < TRICKS else []
            case events.RoundScored():
                return [words.earnings(event, seat) for seat in event.points]
            case SeatLeft(_, reason):
                self._lapse = reason
            case events.MatchEnded("resigned", winner) if winner and self._lapse in words.LAPSES:
                return [f"{winner} takes the match {words.LAPSES[self._lapse]}."]
            case events.MatchEnded(verdict, winner, totals):
                return [_ENDINGS[verdict].format(winner=winner, totals=words.each(totals))]
        return []

    def describe(self, event: Event) -> Iterator[str]:
        match event:
            case events.RoundBegan(round=1):
                yield f"The first to {self.started.settings['points']} points wins."
            case events.DecreeTurned(card):
                yield f"The decree is the {words.name(card)}: {CARDS[card].suit.title()} are trumps."
            case events.CardPlayed(seat, card):
                power = POWERS.get(CARDS[card].rank)
                yield f"{seat} plays the {words.name(card)}{f', a {power.name}' if power else ''}."
            case events.DecreeSwapped(seat):
                yield f"{seat} {words.swap(event)}"
            case events.DecreeKept(seat):
                yield f"{seat} leaves the decree as it is."
            case events.WoodcutterWorked(seat):
                yield f"{seat} draws a card and buries one."
            case events.TrickWon(trick, winner=winner) if self._view.round:
                yield f"{winner} wins trick {trick}: {words.why_won(event)}."
                yield " ".join([*words.aftermath(event), f"Tricks: {words.each(self._view.round.tricks)}."])
            case events.RoundScored():
                yield f"Points: {words.each(event.totals)}."

    def in_play(self) -> Iterator[str]:
        settings = self.started.settings
        yield f"This match is to {settings['points']} points."
        yield f"Finished tricks {'may' if settings['review'] == 'on' else 'may not'} be looked at again."

    def situation(self) -> Iterator[str]:
        view = self._view
        if view.began:
            yield f"Round {view.began.round}. Points: {words.each(view.totals)}."
        if round := view.round:
            yield f"The decree is the {words.name(round.decree)}."
            for seat, tricks in round.tricks.items():
                held = f"{counted(tricks, 'trick')} and {counted(round.treasures[seat], 'Treasure')}"
                yield f"{seat} has {held}: {rung(tricks).name} so far."
            for seat, card in zip((round.leader, round.follower), round.trick, strict=False):
                yield f"{seat} has played the {words.name(card)}."
        if self.started.settings["review"] == "on":
            yield from map(words.recalled, view.finished)

    def secrets(self) -> Iterator[str]:
        yield f"Your hand: {words.by_suit(self._view.hand) or 'empty'}."
        if self._view.buried:
            yield f"You buried: {words.by_suit(sorted(self._view.buried))}."

    def introduce(self, prompt: Prompt) -> Iterator[str]:
        round = self._view.round
        if round is None or prompt.kind not in events.PROMPT_KINDS:
            yield prompt.text
            return
        if prompt.kind == "bury":
            yield f"You drew the {words.name(self._drawn)}."
        if prompt.kind == "swap":
            yield f"The decree is the {words.name(round.decree)}."
        yield f"{round.decree.suit.title()} are trumps."
        yield f"Your hand: {words.by_suit(self._view.hand)}."
        yield words.duty(round.trick[0], self._view.hand) if prompt.kind == "follow" else prompt.text

    def label(self, prompt: Prompt, option: str) -> str:
        if option not in CARDS:
            return "Keep the decree" if option == events.KEEP else option
        power = POWERS.get(CARDS[option].rank)
        return words.name(option) + (f", {power.name}" if power else "")
