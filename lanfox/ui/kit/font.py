"""Capitals, digits and marks, five dots high. A sixth row of dots, above them, is for an accent."""

import unicodedata
from functools import lru_cache
from typing import TypeAlias

Dots: TypeAlias = tuple[str, ...]  # rows of equal length, in which "#" is ink

HEIGHT = 6

_SHEETS = {
    "ABCDEFGHIJKLM": """
.#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...#
#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##
### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#
#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#
#.# ##. .## ##. ### #.. .##. #.# ### .#. #.# ### #...#
""",
    "NOPQRSTUVWXYZ": """
#..# .##. ##. .##. ##. .## ### #.# #...# #...# #.# #.# ###
##.# #..# #.# #..# #.# #.. .#. #.# #...# #...# #.# #.# ..#
#.## #..# ##. #..# ##. .#. .#. #.# .#.#. #.#.# .#. .#. .#.
#..# #..# #.. #.#. #.# ..# .#. #.# .#.#. ##.## #.# .#. #..
#..# .##. #.. .#.# #.# ##. .#. ### ..#.. #...# #.# .#. ###
""",
    "0123456789": """
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### .## ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
""",
    ".,:;!?'\"-+&()/[]→": """
. .. . .. # ##. # #.# .. ... .#.. .# #. ..# ## ## ..#..
. .. # .# # ..# # #.# .. .#. #.#. #. .# ..# #. .# ...#.
. .. . .. # .#. . ... ## ### .#.# #. .# .#. #. .# #####
. .# # .# . ... . ... .. .#. #.#. #. .# #.. #. .# ...#.
# #. . #. # .#. . ... .. ... .#.# .# #. #.. ## ## ..#..
""",
}
_ACCENTS = {
    "\u0300": "#..",  # grave
    "\u0301": "..#",  # acute
    "\u0302": ".#.",  # circumflex
    "\u0303": "###",  # tilde
    "\u0308": "#.#",  # diaeresis
    "\u030a": ".#.",  # ring
    "\u030c": ".#.",  # caron
}


def cut(sheet: str) -> list[Dots]:
    """Pictures that stand side by side, with a space between them."""
    return list(zip(*(row.split() for row in sheet.strip().splitlines()), strict=True))


_GLYPHS = {c: dots for order, sheet in _SHEETS.items() for c, dots in zip(order, cut(sheet), strict=True)}


def _glyph(character: str) -> Dots | None:
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if (dots := _GLYPHS.get(letter)) is None:
        return None
    blank = "." * len(dots[0])
    if not accents:
        return (blank, *dots)
    if len(accents) > 1 or accents[0] not in _ACCENTS:
        return None
    left, middle, right = tuple(_ACCENTS[accents[0]])
    spared = 1 if letter == "E" else 3  # the letter stoops, by the row that it misses least
    return (left + middle * (len(blank) - 2) + right, blank, *dots[:spared], *dots[spared + 1 :])


@lru_cache(maxsize=1024)
def spell(word: str) -> Dots | None:
    """None if the font lacks any of its characters."""
    glyphs = [_glyph(character) for character in word.upper()]
    if not all(glyphs):
        return None
    return tuple(map(".".join, zip(*filter(None, glyphs), strict=True)))
