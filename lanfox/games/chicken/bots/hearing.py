"""What a bot makes of a line of chat. It knows the players' names, and a few English words."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from lanfox.events import Seat
from lanfox.games.chicken.roles import Role
from lanfox.text import fold

HeardQuestion: TypeAlias = Literal["card", "why", "who"]

_NAME = "\x01"  # which no line of chat can hold
_CLAIM = re.compile(
    r"\b(?:i'?m|i am|my (?:card|role) is) (?:(?:the|a|an|your|just|only|real|really|plain|little|mother) )*"
    r"(hen|egg|chick|rooster|prize)\b(?!')"
)
_PEEKED = re.compile(r"\bi (peeked|glanced)\b")
_PROTEST = re.compile(r"\bnot me\b|\b(i'?m|i am) (not (the|a) fox|innocent|(\w+ ){0,3}chicken)\b")
_NOT = re.compile(r"\b(not|no|never|dont|isnt|cant)\b|n't\b")
_GUILTY = re.compile(
    r"\b(fox|foxes|cub|pack|den|sus|suspect|suspicious|liar|lying|lied|guilty|vote|chase|it'?s)\b"
)
_INNOCENT = re.compile(r"\b(innocent|trust|believe|clear|clean|safe|fine|good|honest|chicken)\b")
_QUESTIONS: dict[HeardQuestion, re.Pattern[str]] = {
    "card": re.compile(r"\b(your (card|role)|(what|who) are you|are you (the|a|an)|claim)\b"),
    "why": re.compile(r"\b(why|how come|explain|reason)\b"),
    "who": re.compile(r"\b(who|whom|thoughts|ideas?|what do you think)\b"),
}


@dataclass(frozen=True)
class Meaning:
    named: tuple[Seat, ...]
    verdicts: tuple[tuple[Seat, bool], ...]  # whom it calls guilty, or innocent
    claim: Role | None  # of a special card
    protests: bool  # the speaker's own innocence
    question: HeardQuestion | None


@lru_cache(maxsize=2048)  # each of a laptop's bots hears the same line
def understand(text: str, seats: tuple[Seat, ...]) -> Meaning:
    names, name = _spellings(seats)
    text = _plain(text)
    named, card = tuple(names[found] for found in name.findall(text)), _CLAIM.search(text)
    # Names are taken out, since one may hold a full stop, or a word that means something here.
    text = name.sub(_NAME, text)
    clauses = re.split(rf"[.!?;]|\bbut\b|(?<!{_NAME}),", re.sub(r"[^\x00-\x7f]", " ", text))
    moods = [mood for clause in clauses for mood in [_verdict(clause)] * clause.count(_NAME)]
    verdicts = [(seat, guilty) for seat, guilty in zip(named, moods, strict=True) if guilty is not None]
    return Meaning(
        named,
        tuple(verdicts),
        Role(card[1]) if card else Role.CHICK if _PEEKED.search(text) else None,
        bool(_PROTEST.search(text)),
        next((question for question, words in _QUESTIONS.items() if words.search(text)), None),
    )


@lru_cache(maxsize=4)
def _spellings(seats: tuple[Seat, ...]) -> tuple[dict[str, Seat], re.Pattern[str]]:
    names = {_plain(seat): seat for seat in seats}
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return names, re.compile(rf"(?<![a-z0-9])(?:{longest_first})(?![a-z0-9])")


def _plain(text: str) -> str:
    return fold(text).replace("’", "'")


def _verdict(clause: str) -> bool | None:
    innocent = bool(_INNOCENT.search(clause))
    if _QUESTIONS["who"].search(clause) or not (innocent or _GUILTY.search(clause)):
        return None
    return innocent == bool(_NOT.search(clause))
