"""The evening's score. Each node adds a result to the seating's sheet, and the next host passes it on."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from lanfox.p2p.frames import MAX_COUNT
from lanfox.sealed.dealer import UNFINISHED
from lanfox.sealed.outputs import Ended
from lanfox.table.events import Score, Tally
from lanfox.table.seating import MAX_SCORED, Person, PlayerScore, Scoresheet, Seating
from lanfox.text import distinct_names


def sheet_after(seating: Seating[Any], ending: Ended | None) -> Scoresheet:
    """An unfinished game doesn't count, since each laptop closes one for itself."""
    if ending is None or ending.verdict == UNFINISHED:
        return seating.score
    marks = {(each.key, each.name): each for each in seating.score.players}
    renamings = _renamings(seating.score.players)
    for chair in seating.charter.chairs:
        player = (None if chair.bot else chair.key, chair.name)
        old = marks.pop(player, PlayerScore(*player, 0, 0, renamings.get(player[0], 0)))
        marks[player] = replace(
            old, won=_add(old.won, chair.name in ending.winners), played=_add(old.played, 1)
        )
    return Scoresheet(_add(seating.score.games, 1), tuple(marks.values())[-MAX_SCORED:])


def merged(sheet: Scoresheet, others: Iterable[PlayerScore], games: int = 0) -> Scoresheet:
    """For a room that was split. Each player was in one part at a time, so their longer count is true."""
    others = [each for each in others if each.won <= each.played]
    latest = _renamings([*sheet.players, *others])
    marks = {(each.key, each.name): each for each in sheet.players if each.renamings == latest[each.key]}
    for each in (each for each in others if each.renamings == latest[each.key]):
        if each.played > marks.get((each.key, each.name), PlayerScore(None, "", 0, 0)).played:
            marks[each.key, each.name] = each
    games = max(sheet.games, games, *(each.played for each in marks.values()))
    return Scoresheet(games, tuple(marks.values())[-MAX_SCORED:])


def renamed(sheet: Scoresheet, person: Person, name: str) -> Scoresheet:
    """For that person's own laptop, whose lines then replace everyone's copies."""

    def line(each: PlayerScore) -> PlayerScore:
        if each.key != person.key:
            return each
        return replace(
            each, name=name if each.name == person.name else each.name, renamings=_add(each.renamings, 1)
        )

    if any((each.key, each.name) == (person.key, name) for each in sheet.players):
        return sheet  # someone who played here earlier has the laptop back
    return replace(sheet, players=tuple(map(line, sheet.players)))


def _renamings(players: Iterable[PlayerScore]) -> dict[bytes | None, int]:
    return {each.key: each.renamings for each in sorted(players, key=lambda each: each.renamings)}


def score_of(sheet: Scoresheet) -> Score:
    latest_first = sheet.players[::-1]  # of two players with one name, it is the absent one that is numbered
    names = distinct_names(each.name for each in latest_first)
    tallies = [Tally(name, each.won, each.played) for name, each in zip(names, latest_first, strict=True)]
    return Score(sheet.games, tuple(sorted(tallies, key=lambda t: (-t.won, t.played, t.name))))


def _add(count: int, more: int) -> int:
    """A host may have written any number, and we may have to pass it on."""
    return min(count + more, MAX_COUNT)
