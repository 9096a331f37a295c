"""Which seats share a laptop, and how many votes each laptop has.

One node plays all the seats of a laptop. So they stay or go together, and its bots add nothing to its say.
"""

from collections.abc import Iterable

from lanfox.log.charter import Charter


class Laptops:
    """Seats are given by their places."""

    def __init__(self, charter: Charter) -> None:
        chairs = list(enumerate(charter.chairs))
        self._mates: list[tuple[int, ...]]
        if charter.protocol == 1:  # each seat stood alone, with one vote
            self._mates = [(place,) for place, _ in chairs]
            self._voters = {place for place, _ in chairs}
        else:
            self._mates = [tuple(p for p, other in chairs if other.key == chair.key) for _, chair in chairs]
            self._voters = {place for place, chair in chairs if not chair.bot}

    def mates_of(self, seat: int) -> tuple[int, ...]:
        """All the seats of its laptop, in seat order. A place that the charter lacks has none."""
        return self._mates[seat] if seat < len(self._mates) else ()

    def with_mates(self, seats: Iterable[int]) -> set[int]:
        return {mate for seat in seats for mate in self.mates_of(seat)}

    def one_of_each(self, seats: Iterable[int]) -> list[int]:
        """The first of these seats at each laptop."""
        return sorted({self._mates[seat]: seat for seat in sorted(seats, reverse=True)}.values())

    def votes(self, seats: Iterable[int]) -> int:
        """The people at these seats' laptops, whether they still play or are out."""
        return len(self._voters & self.with_mates(seats))

    def is_majority(self, seats: Iterable[int], roster: Iterable[int]) -> bool:
        return 2 * self.votes(seats) > self.votes(roster)
