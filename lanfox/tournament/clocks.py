"""The two clocks of a match of the Forest, as one of its players' laptops keeps them."""

from contextlib import suppress
from pathlib import Path

from lanfox.events import Seat
from lanfox.sealed.outputs import Awaited
from lanfox.table.timing import now
from lanfox.tournament.events import MatchClocks


class Clocks:
    def __init__(self, seats: tuple[Seat, ...], seconds: int, path: Path) -> None:
        """They are noted in `path`, so that a restart doesn't wind them back."""
        self._used, self._seconds, self._path = dict.fromkeys(seats, 0.0), seconds, path
        self._running, self._since = tuple[Seat, ...](), now()
        with suppress(OSError, ValueError):
            self._used = dict(zip(seats, map(float, map(int, path.read_bytes()[:64].split())), strict=True))

    def used(self, seat: Seat) -> float:
        return self._used[seat] + (now() - self._since if seat in self._running else 0)

    @property
    def reading(self) -> MatchClocks:
        left = {seat: round(max(self._seconds - self.used(seat), 0), 1) for seat in self._used}
        return MatchClocks(left, self._running)

    def follow(self, awaited: Awaited | None) -> bool:
        """Whether one started or stopped. A clock runs while its player is being asked something."""
        running = awaited.seats if awaited and awaited.prompt else ()
        if running == self._running:
            return False
        used = {seat: self.used(seat) for seat in self._used}
        if [*map(int, used.values())] != [*map(int, self._used.values())]:
            with suppress(OSError):  # the witnesses keep the time that counts
                self._path.write_bytes(b" ".join(b"%d" % seconds for seconds in used.values()))
        self._used, self._running, self._since = used, running, now()
        return True
