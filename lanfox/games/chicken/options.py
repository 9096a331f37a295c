"""The settings of a table of Fox & Chicken."""

import re
from dataclasses import dataclass
from fractions import Fraction

from lanfox.errors import UsageError
from lanfox.games.chicken import setups
from lanfox.games.game import Setting, Settings
from lanfox.text import clean, fold

MAX_SECONDS = 3600
MEETING_SECONDS = 45
VOTE_SECONDS = 30
QUESTION_SECONDS = 15  # the Den Mother's
CUB_SECONDS = 25  # the votes are still being read out when it is asked

_NO_TIMER = ("off", "none", "no", "no timer")
_CLOCK = re.compile(r"([0-9]{1,2}):([0-5][0-9])(?: ?mins?)?")
_AMOUNT = r"([0-9]{1,5}(?:[.,][0-9]{1,2})?) ?"
_UNITS = re.compile(
    rf"(?:{_AMOUNT}(?:m|mins?|minutes?)(?:,? (?:and )?)?)?(?:{_AMOUNT}(?:s|secs?|seconds?)?)?"
)


def _seconds(typed: str) -> str:
    text = fold(typed).removesuffix(".")
    found = _UNITS.fullmatch("0" if text in _NO_TIMER else _CLOCK.sub(r"\1m\2", text))
    if text and found:
        minutes, seconds = (Fraction(amount.replace(",", ".")) for amount in found.groups("0"))
        total = 60 * minutes + seconds
        if total.denominator == 1 and total <= MAX_SECONDS:
            return str(total)
    raise UsageError(
        f'"{clean(typed, 30)}" is not a time: give 1 to {MAX_SECONDS} seconds, or 0 for no timer.'
    )


SETTINGS = (
    Setting("roles", 'a preset, or a list such as "2 fox, hen, egg"', "basic", setups.PRESETS, setups.tidy),
    Setting(
        "day",
        "seconds of talk each Day, or 0 for no timer",
        "180",
        ("60", "120", "180", "300", "0"),
        _seconds,
    ),
    Setting("night", "seconds each Night, or 0 for no timer", "45", ("30", "45", "60", "90", "0"), _seconds),
    Setting("talk", "whether people talk aloud or type", "aloud", ("aloud", "typed")),
)


@dataclass(frozen=True)
class Options:
    roles: str
    day: int | None
    night: int | None
    talk: str

    @staticmethod
    def of(settings: Settings) -> "Options":
        return Options(
            settings["roles"], int(settings["day"]) or None, int(settings["night"]) or None, settings["talk"]
        )
