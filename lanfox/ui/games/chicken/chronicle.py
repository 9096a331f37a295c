"""The end screen's second page: the whole game, Night by Night, and the ghosts' guesses."""

from collections.abc import Iterator
from typing import TypeAlias

from lanfox import cells
from lanfox.ui.games.chicken.farm import PublicFarm
from lanfox.ui.games.chicken.history import went_out
from lanfox.ui.games.chicken.truth import GAP, Chronicler, tell_gaps, tell_guesses, tell_hunches
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas

Chapter: TypeAlias = tuple[str, list[str]]

_MARGIN = 10  # columns, for the headings
_STEPS = {"up": -1, "down": 1, "left": -1, "right": 1}
_HEADINGS = {
    "Night": theme.KEY,
    "Day": theme.STRONG,
    "Ghosts": f"{theme.PURPLE} bold",
    "Hunches": theme.GOOD,
    "Missing": theme.BAD,
}


def chapters(farm: PublicFarm) -> Iterator[Chapter]:
    chronicler = Chronicler(farm.cards)
    for night in farm.true_story.nights if farm.true_story else ():
        dark, day = f"Night {night.night}", f"Day {night.night}"
        yield dark, chronicler.night(night) + went_out(farm, dark, but=[loss.seat for loss in night.out])
        if went_out(farm, day) or night.night in farm.votes:
            yield day, went_out(farm, day) or ["Nobody was voted out."]
    if farm.true_story and farm.true_story.hunches:
        yield "Hunches", list(tell_hunches(farm.true_story.hunches))
    if farm.guesses:
        yield "Ghosts", list(tell_guesses(farm.guesses))
    if farm.checked and (gaps := list(tell_gaps(farm.checked))):
        yield "Missing", gaps


class Chronicle:
    def __init__(self, farm: PublicFarm) -> None:
        self._farm = farm
        self._first = 0  # line
        self._height = 1

    def press(self, key: str) -> bool:
        """Up and down go by lines, and left and right by pages."""
        self._first += _STEPS.get(key, 0) * (self._height if key in ("left", "right") else 1)
        return key in _STEPS

    def draw(self, frame: Canvas) -> None:
        page = frame.box("The true story", theme.BLUE).inset()
        lines = list(self._lines(page.width - _MARGIN))
        self._height = max(1, page.height - 1)
        self._first = max(0, min(self._first, len(lines) - page.height))
        for y, (heading, line, style) in enumerate(lines[self._first : self._first + page.height]):
            page.put(0, y, heading, _HEADINGS.get(heading.partition(" ")[0], theme.PLAIN))
            page.put(_MARGIN, y, line, style)
        if self._first:
            frame.put(frame.width - 14, 0, " ↑ earlier ", theme.KEY, lambda: self.press("left"))
        if self._first + page.height < len(lines):
            frame.put(frame.width - 11, frame.height - 1, " ↓ more ", theme.KEY, lambda: self.press("right"))

    def _lines(self, width: int) -> Iterator[tuple[str, str, str]]:
        for index, (heading, sentences) in enumerate(chapters(self._farm)):
            if index and not heading.startswith("Day"):
                yield "", "", theme.PLAIN
            for sentence in sentences:
                for line in cells.wrap(sentence, width, "  "):
                    yield heading, line, theme.RED if sentence.startswith(GAP) else theme.PLAIN
                    heading = ""
