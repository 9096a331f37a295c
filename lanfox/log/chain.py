"""The hash chain of a game, and the rules for what may be appended to it.

An entry is a step or a change of roster, and its number is its place in the log. Signatures are the
notary's concern, and what a step's bodies mean is the dealer's.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from lanfox.events import Departure
from lanfox.log.charter import Charter
from lanfox.log.laptops import Laptops
from lanfox.log.records import Change, Clash, Entry, Forfeit, Gone, Grounds, Handover, Message, Standing, Step


class BadEntry(ValueError):
    """Signed, but not what the log allows at this place. It accuses nobody."""


@dataclass
class Mark:
    """The log as it was after an entry."""

    standing: Standing
    roster: tuple[int, ...]
    earlier_roster: tuple[int, ...]  # before that entry
    gone: Gone


class Chain:
    def __init__(self, charter: Charter, expellable: Collection[int] = ()) -> None:
        """The `expellable` can be dropped with no majority, on the word of a tournament's witnesses."""
        everyone = tuple(range(len(charter.chairs)))
        self.game = charter.id
        self.laptops = Laptops(charter)
        self._expellable = expellable
        self.expelled: set[int] = set()  # those that were
        self.entries: list[Entry] = []
        self.marks = [Mark(Standing(0, 0, 0, self.game), everyone, everyone, ())]
        self.by_head = {self.game: self.tip}

    @property
    def tip(self) -> Mark:
        return self.marks[-1]

    @property
    def anchor(self) -> Standing:
        """The log that the whole roster last signed. It is never undone."""
        return self._anchor_of(self.tip.standing)

    def is_recent(self, head: bytes, *, for_laggard: bool = False) -> bool:
        """Whether a seat of the roster may still be at this head. It lags by one confirmed step at most.

        With `for_laggard`, whether a seat that lags so may think the head recent.
        """
        anchor = self._anchor_of(self.anchor) if for_laggard else self.anchor
        return head in self.by_head and self.by_head[head].standing.length >= anchor.confirmed

    def _anchor_of(self, standing: Standing) -> Standing:
        return self.marks[max(0, standing.confirmed - 1)].standing

    def message(self, seat: int, body: bytes) -> Message:
        """A message for the open step."""
        at = self.tip.standing
        return Message(self.game, seat, at.epoch, at.length, at.head, body)

    def fits(self, message: Message) -> bool:
        at = self.tip.standing
        return message.head == at.head and message.step == at.length and message.epoch == at.epoch

    def remove(self, seats: Collection[int]) -> None:
        """For what the script makes of the last entry: a foul, or a player who is out."""
        self.tip.roster = tuple(seat for seat in self.tip.roster if seat not in seats)

    def append_step(self, step: Step, speakers: Sequence[int]) -> None:
        at, messages = self.tip.standing, [each.statement for each in step.messages]
        if step.before != at.head or not all(map(self.fits, messages)):
            raise BadEntry("a message was signed for another place in the log")
        if [message.seat for message in messages] != list(speakers):
            raise BadEntry("the wrong seats speak")
        confirmed = at.length + 1 if tuple(speakers) == self.tip.roster else at.confirmed
        self._append(step, Standing(at.epoch, confirmed, at.length + 1, step.head), self.tip.gone)

    def append_change(self, change: Change) -> None:
        self.check_change(self.tip, change)
        self.expelled |= self._dropped_by_a_minority(self.tip, change.gone)
        at = self.tip.standing
        self._append(
            change, Standing(len(change.gone), at.confirmed, at.length + 1, change.head), change.gone
        )
        self.remove(self.seats_of(change.gone))

    def seats_of(self, gone: Iterable[tuple[int, Departure]]) -> set[int]:
        """Whoever goes takes the other seats of their laptop with them."""
        return self.laptops.with_mates(seat for seat, _ in gone)

    def check_change(self, base: Mark, change: Change) -> None:
        gone = change.gone
        if change.before != base.standing.head:
            raise BadEntry("a change of roster follows another log")
        if list(gone) != sorted(set(gone)) or not set(base.gone) < set(gone):
            raise BadEntry("a change of roster must add to the earlier ones")
        if list(map(departure_shown_by, change.grounds)) != needing_grounds(base, gone):
            raise BadEntry("a seat is removed without grounds")
        self.check_handovers(base, gone, [each.statement for each in change.handovers])

    def check_handovers(self, base: Mark, gone: Gone, handovers: Sequence[Handover]) -> None:
        signers = [handover.seat for handover in handovers]
        staying = set(base.roster) - self.seats_of(gone)
        # A seat that the last entry retired may be the only one that holds that entry.
        entitled = set(base.earlier_roster) - self.seats_of(gone)
        if signers != sorted(set(signers)) or not (staying and staying <= set(signers) <= entitled):
            raise BadEntry("not every remaining seat has handed over")
        if any(handover.gone != gone for handover in handovers):
            raise BadEntry("the handovers are for different rosters")
        if max(handover.standing for handover in handovers) != base.standing:
            raise BadEntry("the new epoch doesn't start from the best log that was handed over")
        if self.dropped_by_too_few(base, gone):
            raise BadEntry("half of the votes or fewer dropped a seat")

    def dropped_by_too_few(self, base: Mark, gone: Gone) -> set[int]:
        return self._dropped_by_a_minority(base, gone).difference(self._expellable)

    def _dropped_by_a_minority(self, base: Mark, gone: Gone) -> set[int]:
        """The seats that didn't go by their own hand, if those who stay are no majority."""
        going = set(base.roster) & self.seats_of(gone)
        if self.laptops.is_majority(set(base.roster) - going, base.roster):
            return set()
        return going - self.seats_of(departure for departure in gone if departure[1] != "dropped")

    def _append(self, entry: Entry, standing: Standing, gone: Gone) -> None:
        self.entries.append(entry)
        self.marks.append(Mark(standing, self.tip.roster, self.tip.roster, gone))
        self.by_head[standing.head] = self.tip


def departure_shown_by(grounds: Grounds) -> tuple[int, Departure]:
    if isinstance(grounds, Clash):
        return grounds.first.statement.seat, "cheated"
    statement = grounds.statement
    return statement.seat, statement.reason if isinstance(statement, Forfeit) else "left"


def needing_grounds(base: Mark, gone: Gone) -> list[tuple[int, Departure]]:
    """A drop needs no other evidence than the handovers of a majority."""
    return [departure for departure in gone if departure not in base.gone and departure[1] != "dropped"]
