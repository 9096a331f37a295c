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

_SIDES = {"eye": "an eye", "paw": "a paw", "paws": "two paws"}
_LABELS = {"search": "search for a clue", "reveal": "reveal suspects", "done": "pass the dice"}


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
                yield f"All point at {suspect}. The thief card slides out..."
            case events.AccusationAnswered(suspect, refused_by):
                yield f"{listed(refused_by)} would rather be surer about {suspect}. Play on!"
            case events.CaseResealed(spoilt=spoilt):
                if spoilt:
                    yield "They may have peeked before they went, so this turn is lost."
                yield "Reshuffled! Every clue still holds."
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
                yield f"{seat} throws {listed(_SIDES[side] for side in dice if side)}: {verdict}."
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
        return [f"At this table the fox runs {self.started.settings['fox-speed']} steps after a failed roll."]

    def situation(self) -> Iterator[str]:
        case = self._case
        yield f"The fox is {story.steps(case.steps_left)} from the foxhole."
        yield f"Pawns: {listed(f'{seat} on {square.name}' for seat, square in case.pawns.items())}."
        spaces = (f"the {place} at {PLACES[place][0].name}" for place in case.unsearched)
        yield f"Clues to find: {listed(spaces) or 'none'}."
        yield from self._evidence()
        yield f"Face down: {len(case.face_down)}. Ruled out: {listed(sorted(case.cleared)) or 'nobody'}."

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
            yield f"You may also type any of card {listed(map(str, self._case.face_down), 'or')}."
        if prompt.kind == "move":
            yield f"You are on {self._case.pawns[prompt.seat].name}. You may also type any square in reach."

    def shortlist(self, prompt: Prompt) -> list[str]:
        if prompt.kind == "turn_up":
            return [prompt.default]
        return [option for option in prompt.options if prompt.kind != "move" or option in PLACES]

    def label(self, prompt: Prompt, option: str) -> str:
        if prompt.kind == "move" and option in PLACES:
            away = distance(self._case.pawns[prompt.seat], option)
            arrives = self._case.moves[option] in PLACES[option]
            return f"{option} ({'in reach' if arrives else f'{away} squares away'})"
        return _LABELS.get(option, option)
