"""A case with stacked piles, loaded dice and given answers, played on the open dealer."""

from contextlib import suppress
from itertools import cycle

from lanfox.dealer.open import OpenDealer
from lanfox.games.outfoxed import OUTFOXED, dice
from lanfox.games.outfoxed.case import Case
from lanfox.games.outfoxed.cast import ITEMS, SUSPECTS
from lanfox.games.outfoxed.rules import after

MISS = ["eye paw eye", "eye eye", "eye eye"]  # the three throws of a failed search


class OutOfAnswers(Exception):
    pass


class Rig:
    """Plays until the answers run out. `prompt` is then the open question, or None at the end.

    `cards` and `markers` are the first of their piles, in the order of the cards and of `PLACES`. Once
    `throws` are used up every throw succeeds, with six paws.
    """

    unasked = ("roll",)  # prompts that take their default

    def __init__(
        self, *answers, thief="Alder", cards=(), markers=(), throws=(), seats=("Ada", "Ben"), **typed
    ):
        self.case, self.events, self.prompts, self.prompt, self.winners = Case(), [], [], None, None
        self._answers, self._throws = list(answers), list(throws)
        tops = [SUSPECTS.index(thief)], [*map(SUSPECTS.index, cards)], [*map(ITEMS.index, markers)]
        self._tops = cycle(tops)
        self.dealer = OpenDealer(dict.fromkeys(seats, self), self)
        settings = {"first": seats[0]} | {name.replace("_", "-"): value for name, value in typed.items()}
        with suppress(OutOfAnswers):
            self.winners = self.dealer.run(OUTFOXED.prepare(settings, seats))
        assert not self._answers, "the game ended early"

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def see(self, event):
        if not self.events or event is not self.events[-1]:
            self.events.append(event)
            self.case = after(self.case, event)

    def choose(self, prompt):
        self.prompts.append(prompt)
        if prompt.kind in self.unasked:
            return prompt.default
        if not self._answers:
            self.prompt = prompt
            raise OutOfAnswers
        answer = self._answers.pop(0)
        if isinstance(answer, tuple):  # (answer, *seats that leave just after it)
            answer, *leavers = answer
            self.dealer.leave(*leavers)
        return answer

    def arrange(self, pile):
        top = next(self._tops)
        return sorted(pile, key=lambda row: top.index(row[0]) if row[0] in top else len(top))

    def roll(self, sides):
        if self.case.goal is None:
            return sides - 1
        if not self._throws:
            return sides - 1 if self.case.goal == "search" else 0
        landed = self._throws.pop(0).split()
        assert sides == 6 ** len(landed)
        return sum(dice.SIDES.index(side) * 6**place for place, side in enumerate(landed))
