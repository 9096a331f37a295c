"""Chat before and after a game. Each node's last few lines travel in its post."""

from lanfox.errors import Refused
from lanfox.events import Said
from lanfox.rates import TokenBucket
from lanfox.table.feed import Feed
from lanfox.table.frames import MAX_LINES, MAX_LINKS, ChatLine, Seating
from lanfox.table.mesh import Mesh
from lanfox.tasks import now
from lanfox.text import clean

LINES_PER_SECOND = 1.0
LINE_BURST = 5


class RoomChat:
    def __init__(self, mesh: Mesh, feed: Feed) -> None:
        self._mesh, self._feed = mesh, feed
        self._saying = TokenBucket(LINES_PER_SECOND, LINE_BURST)
        self._shown: dict[bytes, tuple[tuple[ChatLine, ...], TokenBucket]] = {}

    def say(self, typed: str) -> None:
        if not (text := clean(typed)):
            raise Refused("There is nothing to say in that line.")
        if not self._saying.spend(now()):
            raise Refused("You are chatting too fast: wait a moment.")
        mine = self._mesh.posts.mine
        self._mesh.post(lines=(*mine.lines, ChatLine(mine.serial, text))[-MAX_LINES:])

    def show(self, roll: Seating) -> None:
        """Tell the face what those on the roll have said since last time."""
        for key in roll.room:
            # More lenient than `say`, since lines that were spaced out may arrive together.
            shown, bucket = self._shown.pop(key, ((), TokenBucket(2 * LINES_PER_SECOND, MAX_LINES)))
            lines = self._mesh.posts[key].lines
            for line in lines:
                if line not in shown and (text := clean(line.text)) and bucket.spend(now()):
                    self._feed.emit(Said(roll.name_of(key), text))
            self._shown[key] = (lines, bucket)
        for key in list(self._shown)[:-MAX_LINKS]:
            del self._shown[key]
