"""Notices a player who has walked off with the lid open, and whose laptop has sat down without them."""

from lanfox.table.events import Notice
from lanfox.table.feed import Feed
from lanfox.table.timing import now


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
            text = f"Are you there? Play or chat within {left:.0f} seconds, or you are a no-show."
            self._feed.emit(Notice(text))
        return left <= 0
