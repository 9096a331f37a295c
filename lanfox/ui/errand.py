"""What a script comes to a table for: one game in a seat, though it may have to watch others first."""

from lanfox.errors import LanfoxError
from lanfox.events import Event, Result, Started
from lanfox.table.events import Lobby, Watching


class Errand:
    def __init__(self) -> None:
        self.staying = False  # for game after game
        self._seated = True
        self._hosted: bool | None = None  # whether the table was ours when we came

    def is_done_after(self, event: Event) -> bool:
        """Raises LanfoxError rather than inherit the table that it joined: nobody would start a game."""
        hosting = isinstance(event, Lobby) and event.hosting
        if self._hosted is None and isinstance(event, Lobby | Started):
            self._hosted = hosting
        if hosting and not (self._hosted or self.staying):
            raise LanfoxError("The table closed before there was a seat for you.")
        if isinstance(event, Watching) or (isinstance(event, Started) and event.you):
            self._seated = isinstance(event, Started)
        return isinstance(event, Result) and self._seated and not self.staying
