"""Text measured in the terminal's cells, of which a character takes none, one or two."""

import re
from functools import lru_cache
from unicodedata import category

from prompt_toolkit.utils import get_cwidth

# Terminals disagree on how much room a compound emoji takes, but not on its parts.
_PARTS: dict[int, int | None] = {
    0xFE0F: None,  # "draw it as an emoji"
    0x20E3: None,  # a keycap
    **dict.fromkeys(range(0x1F3FB, 0x1F400)),  # skin tones
    **{0x1F1E6 + letter: ord("A") + letter for letter in range(26)},  # a flag is two letters
}
_EMOJI_JOINER = re.compile(r"(?<=[\u2190-\u2bff\U0001f000-\U0001faff])\u200d+")


def simplify(text: str) -> str:
    """What to draw for `text`. It has the same `width`."""
    return text if text.isascii() else _EMOJI_JOINER.sub("", text.translate(_PARTS))


@lru_cache(maxsize=4096)
def _size(character: str) -> int:
    # Most terminals give a cell to a vowel sign that stands beside its letter, as in Hindi.
    return 1 if category(character) == "Mc" else get_cwidth(simplify(character))


def in_doubt(cell: str) -> bool:
    """Whether some terminals give what is in this cell another width."""
    return len(cell) > 1 or any(category(c) in ("Mc", "Cn") or ord(c) > 0xFFFF for c in cell)


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_size, text))


def head(text: str, cells: int) -> str:
    """The longest start of `text` that fits."""
    for index, character in enumerate(text):
        cells -= _size(character)
        if cells < 0:
            return text[:index]
    return text


def tail(text: str, cells: int) -> str:
    return head(text[::-1], cells)[::-1]


def fit(text: str, cells: int) -> str:
    return text if width(text) <= cells else head(text, cells - 1) + "…"


def fit_name(name: str, cells: int) -> str:
    """Cut from the middle, since it is the end that tells "Alexandra" from "Alexandra 2"."""
    if width(name) <= cells or cells < 6:
        return fit(name, cells)
    end = tail(name, max(2, cells // 4))
    return f"{head(name, cells - 1 - width(end))}…{end}"


def pad(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def wrap(text: str, cells: int, indent: str = "") -> list[str]:
    """Break at spaces, else after a path's slash, else inside a word. `indent` starts the later lines."""
    lines: list[str] = []
    cells = max(cells, len(indent) + 2)
    while width(text) > cells:
        line = head(text, cells)
        space = text.rfind(" ", len(indent) + 1, len(line) + 1)
        slash = line.rfind("/")
        if space > len(line) // 2:
            line = text[:space]
        elif slash > max(len(line) // 3, len(indent)):
            line = text[: slash + 1]
        lines.append(line)
        text = indent + text[len(line) :].lstrip()
    return [*lines, text]
