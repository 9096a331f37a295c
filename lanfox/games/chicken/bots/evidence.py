"""Why a player looks guilty or innocent, by what the whole table has seen.

Suspicion is the sum of these reasons, and a bot argues by quoting one. So what it says is what it thinks.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lanfox.events import Seat
from lanfox.games.chicken.bots.notes import Day, Notes
from lanfox.games.chicken.roles import Role

# Roughly the logarithm of how much likelier each makes a Fox. Each is a heading in lines.txt.
WEIGHTS = {
    "named cub": 50.0,
    "false claim": 12.0,
    "false report": 12.0,
    "seen": 7.0,
    "rival claim": 3.0,
    "spared a fox": 0.8,
    "got off": 0.7,
    "led against a chicken": 0.4,
    "victim voted": 0.4,
    "victim pointed": 0.35,
    "pointed at a chicken": 0.3,
    "voted against a chicken": 0.2,
    "pointed at a fox": -0.8,
    "fox pointed": -0.8,
    "voted against a fox": -0.4,
    "fox voted": -1.0,
    "led against a fox": -1.2,
    "cleared": -3.0,
    "sole claim": -0.8,
}


class Reason(NamedTuple):
    kind: str
    who: Seat
    other: Seat = ""
    card: str = ""

    @property
    def weight(self) -> float:
        return WEIGHTS[self.kind]


class Evidence:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._record: list[Reason] = []

    def review(self) -> None:
        """Go over the past Days again, since a card that is shown changes what they mean."""
        notes = self._notes
        found = (
            r for day in notes.days.values() for r in (*_from_pointers(notes, day), *_from_votes(notes, day))
        )
        self._record = [reason for reason in found if reason.who in notes.living]

    def reasons(self) -> list[Reason]:
        cub = [Reason("named cub", self._notes.cub)] if self._notes.cub else []
        return [*cub, *self._record, *_from_claims(self._notes), *_from_reports(self._notes)]

    def suspicion(self) -> dict[Seat, float]:
        totals: dict[Seat, float] = defaultdict(float)
        for reason in self.reasons():
            totals[reason.who] += reason.weight
        return totals


def _from_pointers(notes: Notes, day: Day) -> Iterator[Reason]:
    if day.chased and day.chased in notes.shown and not notes.was_a_fox(day.chased):
        suspects = Counter(day.first_pointers.values())
        for seat in [seat for seat in suspects if suspects[seat] >= max(suspects[day.chased], 2)]:
            yield Reason("got off", seat, day.chased)
    for seat, at in day.first_pointers.items():
        if notes.was_a_fox(at) and day.starters[at] != seat:
            yield Reason("pointed at a fox", seat, at)
        elif at in notes.shown and not notes.was_a_fox(at) and day.votes.get(seat) != at:
            yield Reason("pointed at a chicken", seat, at)
        if notes.was_a_fox(seat):
            yield Reason("fox pointed", at, seat)
        elif seat in day.eaten and day.votes.get(seat) != at:
            yield Reason("victim pointed", at, seat)


def _from_votes(notes: Notes, day: Day) -> Iterator[Reason]:
    for voter, at in day.votes.items():
        if day.chased and notes.was_a_fox(day.chased) and at != day.chased:
            yield Reason("spared a fox", voter, day.chased)
        if at is None or at == voter:
            continue
        if role := notes.shown.get(at):
            deed = "led" if day.starters.get(at) == voter else "voted"
            yield Reason(f"{deed} against a {'fox' if role.team == 'foxes' else 'chicken'}", voter, at)
        if role := notes.shown.get(voter):
            if role.team == "foxes":
                yield Reason("fox voted", at, voter)
            elif voter in day.eaten:
                yield Reason("victim voted", at, voter)


def _from_claims(notes: Notes) -> Iterator[Reason]:
    for seat, role in notes.claims.items():
        rivals = [other for other in notes.claimants(role) if other != seat]
        if holders := [other for other, shown in notes.shown.items() if shown is role]:
            yield Reason("false claim", seat, holders[0], role.label)
        elif rivals:
            yield Reason("rival claim", seat, rivals[0], role.label)
        elif notes.in_play[role]:
            yield Reason("sole claim", seat, card=role.label)


def _from_reports(notes: Notes) -> Iterator[Reason]:
    for (chick, seat), in_pack in notes.reports.items():
        if (role := notes.shown.get(seat)) and role.in_pack != in_pack:
            yield Reason("false report", chick, seat)
        elif notes.shown.get(chick) is Role.CHICK or believed_chick(notes) == chick:
            yield Reason("seen" if in_pack else "cleared", seat, chick)


def believed_chick(notes: Notes) -> Seat | None:
    claimants = notes.claimants(Role.CHICK)
    return claimants[0] if len(claimants) == 1 and notes.in_play[Role.CHICK] else None
