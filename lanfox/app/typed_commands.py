"""Tells a command from chat, so that a secret with a mistyped command in front is never said aloud."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches

from lanfox.text import fold

_SLASHES = "/⁄∕、・"  # Chinese and Japanese input methods give the last two for that key
_LIKENESS = 0.85  # one slip in a word of seven letters
_CARRY_SECRETS = ("whisper", "bluff")


def split_command(line: str) -> tuple[str, str] | None:
    """Its name and the rest, if the line starts with a slash of any shape."""
    if not line or unicodedata.normalize("NFKC", line[0]) not in _SLASHES:
        return None
    name, _, rest = line[1:].strip().partition(" ")
    return fold(name), rest


def mistyped_command(line: str, names: Collection[str] = ()) -> str | None:
    """The one that it seems to be: after a wrong sign, as in "\\whisper" or "7whisper", or with none."""
    if not (found := re.match(r"([\W\d_]{0,3})([^\W\d_]+)", fold(line))):
        return None
    sign, word = found.groups()
    known = [*_CARRY_SECRETS, *names] if sign else _CARRY_SECRETS
    begun = [name for name in known if name.startswith(word)] if "\\" in sign else []
    return next(iter(begun or get_close_matches(word, known, 1, _LIKENESS)), None)


def looks_like_command(line: str) -> bool:
    """For a face that has none."""
    command = split_command(line.strip())
    return bool(command[0].isalpha() if command else mistyped_command(line))
