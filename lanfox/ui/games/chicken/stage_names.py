"""Names for a yard too crowded to show them whole."""

from collections import Counter
from collections.abc import Sequence

from lanfox import cells
from lanfox.events import Seat


def shortened(seats: Sequence[Seat], room: int) -> dict[Seat, str]:
    """Each keeps as much of its end as tells it from the others. Failing that, it gets its seat's number."""

    def cut(seat: Seat, end: int) -> str:
        if cells.width(seat) <= room:
            return seat
        return f"{cells.head(seat, room - 1 - end)}…{cells.tail(seat, end)}"

    names: dict[Seat, str] = {}
    for end in range(room):
        alike = Counter(cut(seat, end) for seat in seats)
        for seat in seats:
            if alike[name := cut(seat, end)] == 1 and name not in names.values():
                names.setdefault(seat, name)
    return {seat: names.get(seat, f"{cells.fit(seat, room - 4)} #{n}") for n, seat in enumerate(seats, 1)}
