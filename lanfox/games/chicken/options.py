"""The settings of a table of Fox & Chicken."""

import re
from dataclasses import dataclass

from lanfox.errors import UsageError
from lanfox.games.chicken import setups
from lanfox.games.game import Setting, Settings
from lanfox.text import clean, fold

MAX_SECONDS = 3600
MEETING_SECONDS = 45
VOTE_SECONDS = 30
QUESTION_SECONDS = 15  # the Den Mother's prompt, and the Cub's

_DURATION = re.compile(r"(?:([0-9]{1,4}) ?(?:m|mins?|minutes?|:) ?)?(?:([0-9]{1,5}) ?(?:s|secs?|seconds?)?)?")


def _seconds(typed: str) -> str:
    text = fold(typed)
    found = _DURATION.fullmatch("0" if text in ("off", "none", "no") else text)
    if not text or not found or (seconds := 60 * int(found[1] or 0) + int(found[2] or 0)) > MAX_SECONDS:
        raise UsageError(
            f'"{clean(typed, 30)}" is not a time: give 1 to {MAX_SECONDS} seconds, or 0 for no timer.'
        )
    return str(seconds)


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
