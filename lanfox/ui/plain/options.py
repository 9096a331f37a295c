"""A list of options, and the forgiving ways to name one."""

from collections.abc import Callable, Sequence

from lanfox.text import fold, match


class OptionList:
    def __init__(
        self, options: Sequence[str], label: Callable[[str], str] = str, listed: Sequence[str] | None = None
    ) -> None:
        self._options, self._label = options, label
        self._listed = options if listed is None else listed
        # Beside "7 moons", a 7 must not mean the seventh option.
        self._numbered = not any(option[:1].isdigit() for option in self._listed)

    def lines(self) -> list[str]:
        return [
            f"  {number}. {self._label(option)}" if self._numbered else f"  {self._label(option)}"
            for number, option in enumerate(self._listed, 1)
        ]

    def how(self) -> str:
        if not self._numbered:
            return "Type an option, or enough of its start."
        return f"Type a number from 1 to {len(self._listed)}, or a word." if self._listed[1:] else "Type 1."

    def find(self, typed: str) -> str | None:
        """By its number, or by the start of it or of its label, with or without spaces."""
        number = typed.rstrip(".")
        if self._numbered and number.isdecimal():
            return self._listed[int(number) - 1] if 1 <= int(number) <= len(self._listed) else None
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
