"""What the player can do now, and what picking each thing sends to the table."""

import random

from lanfox.actions import PointAt
from lanfox.app.table_state import TableState
from lanfox.events import Prompt
from lanfox.games.chicken.rules import NOBODY, PASS, READY
from lanfox.ui.games.chicken.farm import PublicFarm
from lanfox.ui.games.chicken.ghost import Guessing
from lanfox.ui.kit.picker import Picker


class Moves:
    def __init__(self, farm: PublicFarm, state: TableState) -> None:
        self.picker = Picker(self._pick)
        self.guessing = Guessing(farm, state)
        self._farm, self._state = farm, state
        self._night_pick: str | None = None

    @property
    def question(self) -> Prompt | None:
        """A talk stays the question after it has been answered."""
        prompt = self._state.prompt
        if self._farm.you in self._farm.out:
            return prompt if prompt and prompt.kind == "guess" else None
        return prompt or self._state.talk

    def begin(self, prompt: Prompt) -> None:
        self._night_pick = None
        seats = self._seats(prompt)
        if prompt.kind == "guess":
            self.guessing.answer(prompt)
        elif prompt.kind == "night" and seats:
            # So that a neighbour can't count key presses.
            self.picker.cursor = random.choice(seats)
        elif prompt.kind == "day":
            self.picker.cursor = next((seat for seat in seats if seat != self._farm.you), None)
        else:
            pointed = self._farm.pointers.get(prompt.seat)
            self.picker.cursor = pointed if pointed in prompt.options else prompt.default

    def refresh(self) -> None:
        question = self.question
        self.picker.offer([*self._seats(question), *self.buttons()] if question else [])

    def _seats(self, question: Prompt) -> list[str]:
        return [seat for seat in self._farm.living if seat in question.options + question.targets]

    def buttons(self) -> dict[str, str]:
        """Each option that isn't a seat, and its label."""
        question = self.question
        if question is None:
            return {}
        if question.kind == "guess":
            return {PASS: "Seal my guess" if self.guessing.marked else "No guess"}
        labels = {
            option: option.capitalize() for option in question.options if option not in self._farm.seats
        }
        if question.talk:
            if self._farm.pointers.get(question.seat):
                labels = {NOBODY: "Stop pointing"} | labels
            ready = "Ready to vote" if question.kind == "day" else "Ready"
            labels[READY] = ready if self._state.prompt else "Ready ✓"
        return labels

    def _pick(self, option: str) -> None:
        question, state = self.question, self._state
        if question is None:
            return
        if question.kind == "guess" and option == PASS:
            self.guessing.seal(question)
        elif question.kind == "guess":
            self.guessing.mark(option)
        elif not question.talk:
            state.choose(question, option)
        elif option == READY:
            state.choose(question, self._night_pick or question.default)
        elif question.secret:
            self._night_pick = option
            state.act(PointAt(option))
            self.picker.cursor = READY  # left on the seat, it would show the pick to the room
        else:
            state.act(PointAt(None if option == NOBODY else option))
            self.picker.cursor = READY if option == NOBODY else option
        self.refresh()
