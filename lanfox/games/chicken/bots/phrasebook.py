"""Picks from lines.txt whichever line of a kind the table has gone longest without."""

import re
from functools import lru_cache
from importlib.resources import files
from itertools import count
from random import Random

RECENT = 60  # lines of chat, within which a bot would rather be silent than repeat one


def _read() -> dict[str, tuple[str, ...]]:
    text = files(__package__).joinpath("lines.txt").read_text(encoding="utf-8")
    sections = re.findall(r"^\[(.+)\]\n((?:.+\n)+)", text, re.MULTILINE)
    return {kind: tuple(lines.splitlines()) for kind, lines in sections}


LINES = _read()
# The stretches between a line's names, longest first.
_MARKS = {
    line: sorted(re.split(r"{\w+}", line), key=len, reverse=True)
    for lines in LINES.values()
    for line in lines
}


@lru_cache(maxsize=2048)  # each of a laptop's bots hears the same text
def lines_in(text: str) -> tuple[str, ...]:
    return tuple(
        line for line, marks in _MARKS.items() if marks[0] in text and all(mark in text for mark in marks)
    )


class Phrasebook:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._heard: list[str] = []
        self._clock = count(1)
        self._last_use: dict[str, int] = {}

    def hear(self, text: str) -> None:
        self._heard = [*self._heard[1 - RECENT :], text]
        for line in lines_in(text):
            self._last_use[line] = next(self._clock)

    def pick(self, kind: str, **names: object) -> str:
        lines = self._random.sample(LINES[kind], len(LINES[kind]))
        return min(lines, key=lambda line: self._last_use.get(line, 0)).format(**names)

    def fresh(self, kind: str, **names: object) -> str | None:
        """None if every way to say it has been used lately, or if it has just been said of these players."""
        recent = [(line, said) for said in self._heard for line in lines_in(said) if line in LINES[kind]]
        if names and any(all(str(name) in said for name in names.values()) for _, said in recent):
            return None
        return self.pick(kind, **names) if len(dict(recent)) < len(LINES[kind]) else None
