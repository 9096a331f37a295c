"""A list of options, and the forgiving ways to name one."""

import re
from collections.abc import Callable, Sequence

from lanfox.app.menus import Option
from lanfox.errors import Refused
from lanfox.text import fitting, fold, match, unquoted


class OptionList:
    def __init__(
        self,
        options: Sequence[str],
        label: Callable[[str], str] = str,
        listed: Sequence[str] | None = None,
        seats: Sequence[str] = (),
    ) -> None:
        """Each of the `seats` keeps its number all game. They start at 2, so that 1 always picks no seat."""
        self._options, self._label = options, label
        self._listed = listed = options if listed is None else listed
        others = [option for option in listed if option not in seats]
        order = [*(others[:1] or [""]), *seats, *others[1:]] if len(others) < len(listed) else others
        self._numbers = {number: option for number, option in enumerate(order, 1) if option in listed}
        if any(option[:1].isdigit() for option in others):  # beside "7 moons", a 7 must not mean the seventh
            self._numbers = {}

    def lines(self) -> list[str]:
        numbered = [f"  {number}. {self._label(option)}" for number, option in self._numbers.items()]
        return numbered or [f"  {self._label(option)}" for option in self._listed]

    def how(self) -> str:
        if not self._numbers:
            return "Type one of these, or how it starts."
        return (
            "Type a number from the list, or a word." if self._listed[1:] else f"Type {min(self._numbers)}."
        )

    def find(self, typed: str) -> str | None:
        """By its number, or by the start of it or of its label, with or without spaces. Raises Refused."""
        if self._numbers and (number := unquoted(typed)).isdecimal():
            return self._by_number(number)
        for spell in (str, self._label):
            spellings = [spell(option) for option in self._options]
            if found := match(typed, spellings):
                return self._options[spellings.index(found)]
            spellings = [spelling.replace(" ", "") for spelling in spellings]
            if found := match(typed.replace(" ", ""), spellings):
                return self._options[spellings.index(found)]
        return None

    def spelled_out(self, typed: str) -> str | None:
        """Among chat, "read" is more likely a word of its own than the start of "ready"."""
        found = self.find(typed)
        return found if found and (typed.isdecimal() or fold(typed) == fold(found)) else None

    def _by_number(self, number: str) -> str | None:
        numbered, named = self._numbers.get(int(number)), number if number in self._options else None
        if numbered and named and numbered != named:
            own = next(each for each, option in self._numbers.items() if option == named)
            raise Refused(
                f'A player is called "{named}". Type {own} for them, or {numbered} for number {number}.'
            )
        return numbered or named


def labels_of(options: Sequence[Option]) -> list[str]:
    return [": ".join(filter(None, [option.label, option.note])) for option in options]


def menu_list(options: Sequence[Option], seats: Sequence[str]) -> OptionList:
    labels = [option.label for option in options]
    in_full = dict(zip(labels, labels_of(options), strict=True))
    return OptionList(labels, in_full.__getitem__, seats=seats if set(labels) <= set(seats) else ())


def option_meant(options: Sequence[Option], typed: str, seats: Sequence[str]) -> Option | None:
    """A whole word comes before a mere start: "chick" is the Little Chick, and no Chicken."""
    words = {option.label: re.findall(r"\w+", option.label) for option in options}
    listed = menu_list(options, seats).find(typed)
    ways = [
        [label for label in words if fold(typed) == fold(label)],
        [label for label in words if fold(typed) in map(fold, words[label])],
        [listed] if listed else [],
        [label for label in words if fitting(typed, words[label])],
    ]
    found = listed if typed.isdecimal() else next((way[0] for way in ways if len(way) == 1), None)
    return next((option for option in options if option.label == found), None)
