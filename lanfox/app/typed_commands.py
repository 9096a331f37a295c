"""Tells a command from chat, so that a secret with a mistyped command in front is never said aloud."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches

from lanfox.text import fold

_SLASHES = "/⁄∕、・"  # Chinese and Japanese input methods give the last two for that key
_CARRY_SECRETS = ("whisper", "bluff")


def split_command(line: str) -> tuple[str, str] | None:
    """Its name and the rest, if the line starts with a slash of any shape."""
    if not line or unicodedata.normalize("NFKC", line[0]) not in _SLASHES:
        return None
    name, _, rest = line[1:].strip().partition(" ")
    return fold(name), rest


def mistyped_command(line: str, names: Collection[str] = ()) -> str | None:
    """The one that it seems to be: after a wrong sign, as in "\\whisper" or "7whisper", or with none."""
    if not (found := re.match(r"([\W\d_]?)([^\W\d_]{3,})", fold(line))):
        return None
    sign, word = found.groups()
    if not sign:
        return word if word in _CARRY_SECRETS else None
    return next(iter(get_close_matches(word, [*_CARRY_SECRETS, *names], 1, 0.8)), None)


def looks_like_command(line: str) -> bool:
    """For a face that has none."""
    command = split_command(line.strip())
    return bool(command[0].isalpha() if command else mistyped_command(line))
