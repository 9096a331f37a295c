"""A guest's side of a lobby. It trusts the host for the seating, and checks all that it signs."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from lanfox.actions import Action
from lanfox.errors import LanfoxError, Refused
from lanfox.games import GAMES
from lanfox.log.charter import Charter
from lanfox.table.actions import AddBot, AddPlayer, ChangeGame, ChangeSetting, Start, TurnAway
from lanfox.table.door import HELD_BACK
from lanfox.table.events import Notice
from lanfox.table.feed import Feed
from lanfox.table.frames import Person, Request, Seating
from lanfox.table.mesh import Mesh
from lanfox.table.roll import one_more_person, table_info, why_closed
from lanfox.table.sharing import share_bots
from lanfox.table.transcripts import script_for
from lanfox.tasks import now
from lanfox.text import are_valid_names, is_spelling, match
from lanfox.versions import PROTOCOL

HOST_PATIENCE = 30.0  # seconds without the host, or without a seat
MENTION_AFTER = 3.0  # seconds

SEAT_IN_USE = "That game has started with a seat of yours: take it with `lanfox resume`."


class TooLate(Exception):
    """The game has started without us."""


class HostLeft(Exception):
    """Later in the evening, when there is a group to keep together."""

    def __init__(self, roll: Seating) -> None:
        self.roll = roll


class Guest:
    def __init__(
        self,
        mesh: Mesh,
        feed: Feed,
        fresh: Callable[[int], bytes],
        host: bytes,
        names: Sequence[str],
        round: int,
    ) -> None:
        self._mesh, self._feed, self._fresh, self._host = mesh, feed, fresh, host
        self._request = Request(round, 0, tuple(names), fresh(32))
        self._asked = set(names)  # also those since withdrawn, whom a roll may still list
        self._signed: Charter | None = None  # with the present nonce
        self._roll: Seating | None = None  # the latest that has us on it
        self._well_at, self._worried = now(), False
        self.held = False  # until the host says yes

    @property
    def waiting(self) -> tuple[bytes, ...]:
        return self._mesh.posts[self._host].arrivals.held

    @property
    def names(self) -> tuple[str, ...]:
        return self._request.names

    def review(self) -> Seating | None:
        """Answer the host's roll, and return it if we are on it. Raises if we never will be."""
        post = self._mesh.posts[self._host]
        roll = post.lobby if isinstance(post.lobby, Seating) and post.lobby.host == self._host else None
        if roll and roll.round >= self._request.round:
            self._follow(roll)
        elif self._mesh.heard and self._mesh.heard.started and self._mesh.heard.round >= self._request.round:
            raise TooLate
        if not (self._roll and self._roll.stage == "started"):
            if post.gone and roll and roll.round and roll.charter.game in GAMES:
                raise HostLeft(roll)
            if post.gone and (self._roll or self.held):
                raise LanfoxError("The host has closed the table.")
            self._mind_the_host()
        self._mesh.post(lobby=self._request)
        return self._roll

    def act(self, action: Action) -> None:
        if self._roll is None or self._roll.stage != "open":
            raise Refused("The table can't be changed just now.")
        match action:
            case AddPlayer(name):
                names = (*self.names, one_more_person(self._roll, self.names, name))
                self._asked.update(names)
            case TurnAway(typed):
                seat = match(typed, [wish.name for wish in self._roll.people if wish.key == self._mesh.key])
                asked = [name for name in self.names if seat and is_spelling(seat, name)]
                if not asked or (going := seat if seat in asked else asked[0]) == self.names[0]:
                    raise Refused("Only the host can turn away someone at another laptop.")
                names = tuple(name for name in self.names if name != going)
            case Start() | AddBot() | ChangeSetting() | ChangeGame():
                raise Refused("Only the host can do that.")
            case _:
                raise Refused("The game hasn't started yet.")
        self._request = replace(self._request, names=names)

    def _follow(self, roll: Seating) -> None:
        key = self._mesh.key
        if Person(key, "") in roll.turned_away or Person(key, self.names[0]) in roll.turned_away:
            raise LanfoxError("The host has turned you away from the table.")
        if (roll.round, roll.attempt) != (self._request.round, self._request.attempt):
            if self._signed:
                self._feed.emit(Notice("The game couldn't start after all, so the table is open again."))
            self._request, self._signed = Request(roll.round, roll.attempt, self.names, self._fresh(32)), None
        names = tuple(name for name in self.names if Person(key, name) not in roll.turned_away)
        self._request = replace(self._request, names=names)
        listed = self._lists_us(roll) and roll.charter.game in GAMES
        seated = listed and key in roll.keys
        if not listed and (reason := why_closed(table_info(roll))):
            raise LanfoxError(reason)
        if roll.stage == "started":
            if not listed:
                raise TooLate
            if seated and roll.charter != self._signed:
                raise LanfoxError(SEAT_IN_USE)
            if not roll.signed.is_valid():
                raise LanfoxError("The host started the game without everyone's agreement.")
        elif roll.stage == "signing" and self._signed is None and seated and self._is_fair(roll):
            self._signed = roll.charter
            self._request = replace(self._request, signature=roll.charter.signature_by(self._mesh.signer))
        if key in self.waiting and not self.held:
            self._feed.emit(Notice(HELD_BACK))
        self._roll, self.held = roll if listed else None, key in self.waiting

    def _lists_us(self, roll: Seating) -> bool:
        """Under names of our own, on the bench too: they are the ones that we ask for in the next game."""
        ours = [wish.name for wish in roll.people if wish.key == self._mesh.key]
        return 0 < len(ours) <= len(self._asked) and all(
            any(is_spelling(name, asked) for asked in self._asked) for name in ours
        )

    def _is_fair(self, roll: Seating) -> bool:
        charter = roll.charter
        people = [chair for chair in charter.chairs if not chair.bot]
        ours = [chair for chair in people if chair.key == self._mesh.key]
        try:
            script_for(charter)
        except LanfoxError:
            return False
        return (
            charter.protocol == PROTOCOL
            and are_valid_names([wish.name for wish in roll.everyone])
            # So each laptop has a person, and each bot has that person's nonce.
            and charter.chairs == share_bots(charter.chairs)
            # Or a host could pass its bots off as people, who have votes.
            and (GAMES[charter.game].shared_laptop or len(people) == len(roll.keys))
            and len(ours) <= len(self.names)
            and all(
                chair.nonce == self._request.nonce
                and any(is_spelling(chair.name, name) for name in self.names)
                for chair in ours
            )
        )

    def _mind_the_host(self) -> None:
        if (self._roll or self.held) and self._host in self._mesh.posts.reachable():
            self._well_at, self._worried = now(), False
        elif now() > self._well_at + HOST_PATIENCE:
            if self._roll and self._roll.round and self._mesh.neighbours:
                raise HostLeft(self._roll)
            raise LanfoxError("The table's host can't be reached: `lanfox doctor` may say why.")
        elif self._roll and now() > self._well_at + MENTION_AFTER and not self._worried:
            self._worried = True
            self._feed.emit(Notice("The host can't be reached. Trying again..."))
