"""A watcher's idea of its table: the roll that its one neighbour shows it, and whether anyone is left."""

from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.table.frames import Seating
from lanfox.table.mesh import Mesh
from lanfox.table.roll import table_info, why_closed
from lanfox.tasks import now
from lanfox.versions import KNOWN_PROTOCOLS

SHOWING_TIME = 5.0  # seconds for a new link to bring a roll
# Seconds without a source: at first, after the last one said goodbye, and otherwise.
FIRST_PATIENCE, PARTED_PATIENCE, LOST_PATIENCE = 15.0, 5.0, 120.0


class Lookout:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self.roll: Seating | None = None
        self.closed = False
        self._source: bytes | None = None
        self._served_at = now()

    def review(self) -> Seating | None:
        """Raises LanfoxError if the table is lost."""
        mesh, served = self._mesh, False
        for key, source in mesh.neighbours.items():
            if source.shown and self._accept(source.shown):
                self._source, served = key, True
            elif source.shown or now() > source.since + SHOWING_TIME:
                source.link.close()
        if served:
            self._served_at = now()
        if self.roll:
            mesh.admit_also([*mesh.neighbours, *self.roll.room])
        self._judge(now() - self._served_at)
        return self.roll

    def _accept(self, roll: Seating) -> bool:
        if roll is self.roll:
            return True
        if roll.charter.game not in GAMES:
            raise LanfoxError(why_closed(table_info(roll)))
        if self.roll and _progress(roll) < _progress(self.roll):
            return False
        if roll.stage == "started" and not (
            roll.charter.protocol in KNOWN_PROTOCOLS and roll.signed.is_valid()
        ):
            return False
        self.roll = roll
        return True

    def _judge(self, unserved: float) -> None:
        posts = self._mesh.posts
        if self._source is None:
            if unserved > FIRST_PATIENCE:
                raise LanfoxError("That table can't be watched just now: it may have too many watchers.")
        elif posts[self._source].gone:
            self.closed = unserved > PARTED_PATIENCE or all(posts[key].gone for key in self._mesh.members)
        elif unserved > LOST_PATIENCE:
            raise LanfoxError("The table can't be reached any more: `lanfox doctor` may say why.")


def _progress(roll: Seating) -> tuple[int, bool]:
    return roll.round, roll.stage == "started"
