"""A player's own laptop times them too: the two clocks of a duel, and the wait for a first answer."""

from contextlib import suppress
from pathlib import Path

from lanfox.events import Seat
from lanfox.sealed.outputs import Awaited
from lanfox.table.events import Notice
from lanfox.table.feed import Feed
from lanfox.tasks import now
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


class Absence:
    """For one round."""

    def __init__(self, feed: Feed, seconds: int) -> None:
        self._feed, self._seconds = feed, seconds
        self.ruled_out = False  # by any action of the player's
        self._asked_at: float | None = None
        self._warned = False

    def review(self, *, asked: bool) -> bool:
        """Whether the time is up. It runs from the first question, since a timer may answer that one."""
        if asked and self._asked_at is None:
            self._asked_at = now()
        if self.ruled_out or self._asked_at is None:
            return False
        left = self._asked_at + self._seconds - now()
        if left <= self._seconds / 2 and not self._warned:
            self._warned = True
            text = f"Are you there? Play or chat within {left:.0f} seconds, or you lose this round."
            self._feed.emit(Notice(text))
        return left <= 0
