"""Lengths of time, as people type them and as they read them."""

import re
from fractions import Fraction

from lanfox.errors import UsageError
from lanfox.text import clean, counted, fold, listed, unquoted

_UNITS = {"hour": 3600, "minute": 60, "second": 1}
_NO_TIMER = ("off", "none", "no", "no timer")
_CLOCK = re.compile(r"(?:(\d{1,2}):)?(\d{1,2}):([0-5]\d)(?: ?mins?)?")
_AMOUNT, _AND = r"(\d{1,5}(?:[.,]\d{1,2})?|(?<![^ ])\.\d{1,2}) ?", r"(?:[.,]? (?:and )?)?"
_SPELLED = re.compile(
    rf"(?:{_AMOUNT}(?:h|hrs?|hours?){_AND})?(?:{_AMOUNT}(?:m|mins?|minutes?){_AND})?"
    rf"(?:{_AMOUNT}(s|secs?|seconds?)?)?"
)


def read_duration(typed: str, allowed: range) -> int:
    """Seconds, from "90", "1:30", "1m 30s" or "1.5 minutes". Raises UsageError."""
    text = fold(unquoted(typed))
    if clock := _CLOCK.fullmatch(text):
        text = "{}h{}m{}s".format(*clock.groups("0"))
    if text and (found := _SPELLED.fullmatch("0" if text in _NO_TIMER else text)):
        hours, minutes, seconds, unit = found.groups("")
        if hours and seconds and not (minutes or unit):  # "1h30" is an hour and a half
            minutes, seconds = seconds, ""
        amounts = (Fraction(amount.replace(",", ".") or 0) for amount in (hours, minutes, seconds))
        total = sum(amount * size for amount, size in zip(amounts, _UNITS.values(), strict=True))
        if total == int(total) and int(total) in allowed:
            return int(total)
    span = f"from {duration(max(allowed[0], 1))} to {duration(allowed[-1])}"
    none = ", or 0 to turn it off" * (0 in allowed)
    raise UsageError(f'"{clean(typed, 30)}" is not a time {span}. Type it like 45s or 3m{none}.')


def duration(seconds: int) -> str:
    """ "45 seconds", "3 minutes", "1 hour and 30 minutes"."""
    if seconds < 120 and seconds != 60:
        return counted(seconds, "second")
    parts = []
    for unit, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        parts += [counted(count, unit)] * bool(count)
    return listed(parts)
