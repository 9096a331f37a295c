"""The storyteller of Outfoxed!."""

from collections.abc import Iterator

from lanfox.app.narrator import Narrator
from lanfox.events import Event, Prompt, Started
from lanfox.games.outfoxed import events
from lanfox.games.outfoxed.board import PLACES, distance
from lanfox.games.outfoxed.case import Case, TurnPhase
from lanfox.games.outfoxed.dice import WANTED, loose
from lanfox.games.outfoxed.rules import after
from lanfox.text import listed
from lanfox.ui.games.outfoxed import story
from lanfox.ui.games.outfoxed.suggestion import suggestion

_SIDES = {"eye": "an eye", "paw": "a paw", "paws": "two paws"}
_LABELS = {"search": "search for a clue", "reveal": "reveal 2 suspects", "done": "end my turn"}


class OutfoxedNarrator(Narrator):
    def __init__(self, started: Started) -> None:
        super().__init__(started)
        self._case = Case()

    def tell(self, event: Event) -> list[str]:
        self._case = after(self._case, event)
        return list(self._sentences(event))

    def _sentences(self, event: Event) -> Iterator[str]:
        case = self._case
        match event:
            case events.CaseOpened():
                yield self.vary(story.OPENING)
                yield "You are all one team. Find the thief before the fox gets home, or you lose."
            case events.GoalChosen(seat, goal):
                yield self.vary(story.GOALS[goal], seat=seat)
            case events.FoxRan(steps_left) if steps_left > case.fox_speed:
                yield self.vary(story.FOX_RAN, steps=story.steps(steps_left))
            case events.FoxRan(steps_left) if steps_left:
                yield story.FOX_AT_THE_DOOR
            case events.MarkerDrawn(place, item):
                yield self.vary(story.MARKER, place=place, item=item)
            case events.ClueDecoded(item, worn):
                yield self.vary(story.DECODED[worn], item=item)
            case events.SuspectTurnedUp(_, suspect) if case.seat:
                yield f"Meet {suspect}, who {story.HABITS[suspect]}."
            case events.SuspectCleared(suspect, item, worn):
                yield self.vary(story.CLEARED[worn], who=suspect, item=item)
            case events.SuspectKept(_, suspect):
                yield self.vary(story.KEPT, who=suspect)
            case events.AccusationProposed(seat, suspect):
                yield f"{seat} thinks that it was {suspect}!"
            case events.AccusationAnswered(suspect, ()):
                yield f"Everyone accuses {suspect}. Was it {suspect}?"
            case events.AccusationAnswered(suspect, refused_by):
                yield f"{listed(refused_by)} said no, so {suspect} is not accused. The game goes on."
            case events.CaseResealed(spoilt=spoilt):
                if spoilt:
                    yield "A player left who may have seen what came next. So this turn is lost."
                yield "The hidden cards are mixed again. All your clues are still true."
            case events.CaseClosed():
                yield story.ending(event)

    def describe(self, event: Event) -> Iterator[str]:
        case = self._case
        match event:
            case events.TurnBegan(seat):
                yield f"It is {seat}'s turn."
            case events.DiceThrown(seat, dice) if case.goal:
                missing = loose(dice, case.goal)
                verdict = f"{len(dice) - missing} of {len(dice)} dice show {WANTED[case.goal]}"
                yield f"{seat} rolls {listed(_SIDES[side] for side in dice if side)}: {verdict}."
            case events.PawnMoved(seat, square):
                yield f"{seat} walks to {square}."
            case events.SuspectTurnedUp(_, suspect, outfit):
                yield f"{'' if case.seat else 'The suspect '}{suspect} has {story.things(outfit)}."
            case events.CaseClosed(thief=str(thief), outfit=outfit):
                yield f"{thief} had {story.things(outfit)}."

    def rings(self, event: Event) -> bool:
        """Once a turn, rather than for each of its questions."""
        if isinstance(event, events.TurnBegan):
            return event.seat in self.started.you
        return isinstance(event, Prompt) and self._case.phase is TurnPhase.AGREE

    def in_play(self) -> list[str]:
        return [f"In this game the fox runs {self.started.settings['fox-speed']} steps when a turn fails."]

    def situation(self) -> Iterator[str]:
        case = self._case
        yield f"The fox is {story.steps(case.steps_left)} from home."
        yield f"On the board: {listed(f'{seat} on {square.name}' for seat, square in case.pawns.items())}."
        spaces = (f"the {place} at {PLACES[place][0].name}" for place in case.unsearched)
        yield f"Clues to find: {listed(spaces) or 'none'}."
        yield from self._evidence()
        yield f"Face down: {len(case.face_down)}. Crossed out: {listed(sorted(case.cleared)) or 'nobody'}."

    def _evidence(self) -> Iterator[str]:
        case = self._case
        clues = listed(f"{'a' if worn else 'no'} {item}" for item, worn in case.clues.items())
        yield f"The thief has {clues}." if clues else "There are no clues yet."
        yield from (f"Suspect: {who}, with {story.things(case.outfits[who])}." for who in case.standing)

    def introduce(self, prompt: Prompt) -> Iterator[str]:
        if prompt.kind in ("rule_out", "agree"):
            yield from self._evidence()
        yield prompt.text
        if prompt.kind == "turn_up":
            yield f"You can type card {listed(map(str, self._case.face_down), 'or')}."
        if prompt.kind == "move":
            yield f"You are on {self._case.pawns[prompt.seat].name}. Type a place, or a square near you."
        if prompt.kind in ("goal", "move", "turn_up", "rule_out", "end_turn", "agree"):
            yield f"A good choice is: {suggestion(self._case, prompt)}"

    def shortlist(self, prompt: Prompt) -> list[str]:
        if prompt.kind == "turn_up":
            return [suggestion(self._case, prompt)]
        return [option for option in prompt.options if prompt.kind != "move" or option in PLACES]

    def label(self, prompt: Prompt, option: str) -> str:
        if prompt.kind == "move" and option in PLACES:
            away = distance(self._case.pawns[prompt.seat], option)
            arrives = self._case.moves[option] in PLACES[option]
            return f"{option} ({'you can get there' if arrives else f'{away} squares away'})"
        return _LABELS.get(option, option)
