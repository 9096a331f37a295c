"""After a game: who wants another, and who hosts it. The host does, or else the next laptop in seat order."""

from collections.abc import Callable

from lanfox.errors import Refused
from lanfox.games import GAMES
from lanfox.table.events import Notice
from lanfox.table.feed import Feed
from lanfox.table.frames import MAX_COUNT, Request, Roll
from lanfox.table.guest import Guest
from lanfox.table.host import Host
from lanfox.table.mesh import Mesh
from lanfox.table.ports import Plan
from lanfox.table.roll import poster_of, why_closed


class Regrouping:
    def __init__(self, mesh: Mesh, feed: Feed, fresh: Callable[[int], bytes], played: Roll) -> None:
        self._mesh, self._feed, self._fresh, self._played = mesh, feed, fresh, played
        self._names = tuple(c.name for c in played.charter.chairs if c.key == mesh.key and not c.bot)
        self._told: set[str] = set()
        self.wanted = False

    def review(self) -> Host | Guest | None:
        """Our side of the next lobby, once we want one and it has a host. Raises Refused if too late."""
        mesh, played = self._mesh, self._played
        reachable = mesh.posts.reachable()
        posts = [mesh.posts[key] for key in played.keys if not mesh.posts[key].gone]
        keen = [post for post in posts if post.lobby and post.lobby.round > played.round]
        if not self.wanted:
            for post in keen:
                self._tell(f"{played.name_of(post.key)} would like a rematch.")
            return None
        for post in keen:
            if isinstance(roll := post.lobby, Roll) and (post.key in reachable or roll.stage == "started"):
                if mesh.key not in roll.keys and (reason := why_closed(poster_of(roll))):
                    self.wanted = False
                    raise Refused(reason)
                return Guest(mesh, self._feed, self._fresh, post.key, self._names, roll.round)
        heir = next(post.key for post in posts if post.key in reachable)
        if heir == mesh.key:
            return Host(mesh, self._feed, self._fresh, self._plan(), self._names, played)
        # It is for no attempt in particular, so no host will start on the strength of it.
        mesh.post(lobby=Request(played.round + 1, MAX_COUNT, self._names, bytes(32)))
        self._tell(f"Waiting for {played.name_of(heir)} to open the rematch.")
        return None

    def _plan(self) -> Plan:
        charter = self._played.charter
        return Plan(GAMES[charter.game], dict(charter.settings), self._played.players, grace=charter.grace)

    def _tell(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._feed.emit(Notice(text))
