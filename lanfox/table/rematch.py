"""Between lobbies: who wants another game, and who hosts it. The host does, or else the next on the roll."""

from collections.abc import Callable, Sequence

from lanfox.errors import Refused
from lanfox.games import GAMES
from lanfox.table.events import Notice
from lanfox.table.feed import Feed
from lanfox.table.frames import MAX_COUNT, Request, Seating
from lanfox.table.guest import Guest
from lanfox.table.host import Host
from lanfox.table.mesh import Mesh
from lanfox.table.ports import TablePlan
from lanfox.table.roll import table_info, why_closed


def later_rolls(mesh: Mesh, keys: Sequence[bytes], round: int) -> list[Seating]:
    """That these laptops have opened since. The latest is first."""
    rolls = [r for key in keys if isinstance(r := mesh.posts[key].lobby, Seating) and r.host == key]
    return sorted(
        (roll for roll in rolls if roll.round > round and roll.charter.game in GAMES),
        key=lambda roll: -roll.round,
    )


class Regrouping:
    def __init__(
        self, mesh: Mesh, feed: Feed, fresh: Callable[[int], bytes], played: Seating, names: Sequence[str]
    ) -> None:
        """`played` is the last game with its score brought up to date, or a lobby whose host has left."""
        self._mesh, self._feed, self._fresh, self._played = mesh, feed, fresh, played
        self._names = tuple(names)
        self._latest = played  # the others may have gone on, and even lost another host
        self._told: set[str] = set()
        self.wanted = False

    def review(self) -> Host | Guest | None:
        """Our side of the next lobby, once we want one and it has a host. Raises Refused if it is full."""
        mesh, played = self._mesh, self._played
        reachable, keys = mesh.posts.reachable(), (*self._latest.room, *played.room)
        latest = self._latest = next(iter(later_rolls(mesh, keys, played.round)), self._latest)
        mesh.admit_also(latest.room)
        if latest is not played:
            mesh.show(None if latest.stage == "started" else latest)
        if not self.wanted:
            for post in map(mesh.posts.__getitem__, played.room):
                if post.lobby and post.lobby.round > played.round and not post.gone:
                    self._tell(f"{played.name_of(post.key)} would like a rematch.")
            return None
        present = [key for key in (*keys, mesh.key) if key in reachable and not mesh.posts[key].gone]
        if latest is not played and (latest.host in present or latest.stage == "started"):
            if mesh.key not in latest.room and (reason := why_closed(table_info(latest))):
                self.wanted = False
                raise Refused(reason)
            return Guest(mesh, self._feed, self._fresh, latest.host, self._names, latest.round)
        if (heir := present[0]) == mesh.key:
            return Host(mesh, self._feed, self._fresh, _plan(latest), self._names, latest)
        # It is for no attempt in particular, so no host will start on the strength of it.
        mesh.post(lobby=Request(latest.next_round, MAX_COUNT, self._names, bytes(32)))
        name = (latest if heir in latest.room else played).name_of(heir)
        self._tell(f"Waiting for {name} to open the rematch.")
        return None

    def _tell(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._feed.emit(Notice(text))


def _plan(before: Seating) -> TablePlan:
    charter = before.charter
    return TablePlan(GAMES[charter.game], dict(charter.settings), before.players, grace=charter.grace)
