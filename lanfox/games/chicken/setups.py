"""Which cards are in play: the presets, and sets as people type them."""

import re
from collections import Counter

from lanfox.errors import UsageError
from lanfox.games.chicken.roles import SPECIAL_ROLES, Role
from lanfox.text import clean, fold, listed, match

PLAYERS = range(5, 21)
PRESETS = {
    "basic": "only Foxes and Chickens: best for a first game",
    "farmyard": "the more players, the more special cards",
    "all": "every special card: needs 8 players",
}

_FARMYARD_FROM = {
    Role.HEN: 5,
    Role.EGG: 7,
    Role.ROOSTER: 8,
    Role.CHICK: 9,
    Role.MOTHER: 10,
    Role.SUIT: 12,
    Role.CUB: 14,
}
_SPELLINGS = {
    **{role.value: role for role in Role},
    **{role.label.lower(): role for role in Role},
    "fox suit": Role.SUIT,
    "chicken in fox suit": Role.SUIT,
}
_NAMES = {name.replace(" ", ""): role for name, role in _SPELLINGS.items()}
_NAME = "|".join(name.replace(" ", "[ ]?") for name in sorted(_SPELLINGS, key=len, reverse=True))
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": 1, "an": 1, "the": 1} | {word: number for number, word in enumerate(_NUMBERS)}
# A count comes before the name or after it. A bare one comes after only if nothing else follows it.
_ITEM = re.compile(
    rf"""(?P<before> (?P<digits>[0-9]{{1,3}}) \ ?[x×*]?\ ? | (?P<word>{"|".join(_COUNTS)})\  )?
         (?P<name>{_NAME}) (?P<plural>e?s)?
         (?(before) | (?: (?: \ ?[x×*:=(]\ ? | \ ?(?=[0-9]+\ ?(?:[,;]|$)) ) (?P<after>[0-9]{{1,3}}) )? )
         (?!\w)""",
    re.VERBOSE,
)
_BETWEEN = re.compile(r"""(?:[ ,;+&/|.、•"'“”‘’()\[\]]|[-–]\ (?![0-9])|(?:and|with|plus)\b)*""")


def tidy(typed: str) -> str:
    """The one spelling of a preset or a set, such as "2 fox, egg, hen"."""
    if preset := match(fold(typed).strip("\"'“”‘’. "), list(PRESETS)):
        return preset
    counts = _read(typed)
    _check(counts)
    spelled = [
        role.value if counts[role] == 1 else f"{counts[role]} {role.value}" for role in Role if counts[role]
    ]
    return ", ".join(spelled)


def spell(setting: str) -> str:
    """A tidy one by the names on the cards. It can be typed back."""
    if setting in PRESETS:
        return setting
    plurals = {Role.FOX: "Foxes", Role.CHICKEN: "Chickens"}
    return ", ".join(
        role.label if count == 1 else f"{count} {plurals[role]}" for role, count in _read(setting).items()
    )


def roles_for(setting: str, players: int) -> tuple[Role, ...]:
    """One card for each player, or a UsageError that says why the set can't work."""
    counts = _preset(setting, players) if setting in PRESETS else _read(setting)
    _check(counts)
    if counts.total() > players:
        raise UsageError(f"Those are {counts.total()} cards, and there are only {players} players.")
    if 2 * (foxes := _foxes(counts)) >= players:
        raise UsageError(
            f"{foxes} of these cards are Foxes. There must be more Chickens, "
            f"so you need {2 * foxes + 1} players."
        )
    counts[Role.CHICKEN] += players - counts.total()
    return tuple(role for role in Role for _ in range(counts[role]))


def fewest_players(setting: str) -> int:
    """For a tidy one."""
    if setting in PRESETS:
        return len(SPECIAL_ROLES) if setting == "all" else PLAYERS[0]
    counts = _read(setting)
    return max(PLAYERS[0], counts.total(), 2 * _foxes(counts) + 1)


def roles_that_fit(setting: str, players: int) -> tuple[Role, ...]:
    """For a new deal after somebody has left: the same set if it still works, else a preset."""
    if setting not in PRESETS:
        setting = ", ".join(role.value for role in _read(setting).elements() if role is not Role.CHICKEN)
    try:
        return roles_for(setting, players)
    except UsageError:
        return roles_for("farmyard" if setting == "all" else "basic", players)


def _preset(name: str, players: int) -> Counter[Role]:
    if name == "all" and players < len(SPECIAL_ROLES):
        raise UsageError(
            f'"all" needs {len(SPECIAL_ROLES)} players, one for each special card. Try "farmyard".'
        )
    farmyard = [role for role, fewest in _FARMYARD_FROM.items() if players >= fewest]
    counts = Counter(SPECIAL_ROLES if name == "all" else farmyard if name == "farmyard" else ())
    counts[Role.FOX] = 1 + sum(players >= step for step in (8, 12, 18)) - _foxes(counts)
    return counts


def _read(typed: str) -> Counter[Role]:
    text, at, counts = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", fold(typed)), 0, Counter[Role]()
    while (between := _BETWEEN.match(text, at)) and (at := between.end()) < len(text):
        if not (item := _ITEM.match(text, at)):
            raise _not_a_role(re.split("[,;]", text[at:])[0])
        role, count = _NAMES[item["name"].replace(" ", "")], item["digits"] or item["after"]
        if role is Role.FOX and item["plural"] and not count and not item["word"]:
            raise UsageError('Say how many Foxes, as in "2 foxes".')
        counts[role] += int(count) if count else _COUNTS.get(item["word"], 1)
        at = item.end()
    return counts


def _not_a_role(text: str) -> UsageError:
    if text.partition(" ")[0] in PRESETS:
        return UsageError('You can\'t add to a ready set. List all the cards, as in "2 fox, hen, egg".')
    presets, roles = listed(PRESETS, "or"), listed(Role, "or")
    return UsageError(f'"{clean(text, 30)}" is not a ready set ({presets}) or a card ({roles}).')


def _check(counts: Counter[Role]) -> None:
    for role in SPECIAL_ROLES:
        if counts[role] > 1:
            raise UsageError(f"There is only one {role.label}.")
    if not _foxes(counts):
        raise UsageError("You need a Fox, the Den Mother or the Fox Cub.")
    if counts[Role.SUIT] and _foxes(counts) < 2:
        raise UsageError("The Chicken in a Fox Suit needs two Foxes to hide among.")
    if max(counts.total(), 2 * _foxes(counts) + 1) > PLAYERS[-1]:
        raise UsageError(f"Those cards need more than {PLAYERS[-1]} players.")


def _foxes(counts: Counter[Role]) -> int:
    return sum(count for role, count in counts.items() if role.team == "foxes")
