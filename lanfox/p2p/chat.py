"""Chat outside a game. Each node's last few lines travel in its presence."""

from collections.abc import Mapping
from typing import Any

from lanfox.errors import Refused
from lanfox.events import Said
from lanfox.p2p.frames import MAX_LINES, MAX_LINKS, ChatLine
from lanfox.p2p.mesh import Mesh
from lanfox.rates import TokenBucket
from lanfox.tasks import now
from lanfox.text import clean

LINES_PER_SECOND, LINE_BURST = 1.0, 5


class RoomChat:
    def __init__(self, mesh: Mesh[Any]) -> None:
        self._mesh = mesh
        self._saying = TokenBucket(LINES_PER_SECOND, LINE_BURST)
        self._read: dict[bytes, tuple[tuple[ChatLine, ...], TokenBucket]] = {}

    def say(self, typed: str) -> None:
        if not (text := clean(typed)):
            raise Refused("There is nothing to say in that line.")
        if not self._saying.spend(now()):
            raise Refused("You are chatting too fast. Wait a moment.")
        mine = self._mesh.board.mine
        self._mesh.post(lines=(*mine.lines, ChatLine(mine.serial, text))[-MAX_LINES:])

    def news(self, names: Mapping[bytes, str]) -> list[Said]:
        """What the laptops with these keys have said since last time."""
        said = []
        for key, name in names.items():
            # More lenient than `say`, since lines that were spaced out may arrive together.
            read, bucket = self._read.pop(key, ((), TokenBucket(2 * LINES_PER_SECOND, MAX_LINES)))
            self._read[key] = (lines := self._mesh.board[key].lines), bucket
            texts = [clean(line.text) for line in lines if line not in read]
            said += [Said(name, text) for text in texts if text and bucket.spend(now())]
        for key in list(self._read)[:-MAX_LINKS]:
            del self._read[key]
        return said
