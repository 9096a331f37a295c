"""What nodes send each other. A link opens with one `Hello` each way, then carries `Frame`s."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from lanfox import wire
from lanfox.log.charter import MAX_SEATS, Bytes32, Charter, Signature, SignedCharter
from lanfox.net.address import MAX_PORT, Address
from lanfox.net.ports import MAX_ADDRESSES
from lanfox.text import MAX_LINE, MAX_NAME, is_safe

MAX_SMALL_FRAME = 32 * 1024  # bytes in any frame but an item
MAX_VISITORS = 24  # nodes that are linked or heard of, and have no seat
MAX_LINKS = 2 * MAX_SEATS + MAX_VISITORS  # in a rematch's lobby, the last game's nodes stay linked
MAX_TURNED_AWAY = 64
MAX_ROOM = MAX_SEATS  # people at one table, seated or not
MAX_ENTRANTS = 64  # of a tournament
MAX_SCORED = 2 * MAX_SEATS  # players in the evening's score
MAX_ADMITTED = MAX_ROOM  # yeses that one host passes on to the next
MAX_LINES = 8  # of lobby chat in one post
MAX_COUNT = 2**48
MAX_TENTHS = 864_000  # a day

TableId = Annotated[bytes, Meta(min_length=16, max_length=16)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Seats = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]


class Endpoint(wire.Record, frozen=True):
    """An address. Never a host name: a peer must not make us ask the DNS."""

    host: Annotated[str, Meta(max_length=64)]
    port: Annotated[int, Meta(ge=1, le=MAX_PORT)]

    def __post_init__(self) -> None:
        if self.address.ip is None or not (self.host.isascii() and self.host.isprintable()):
            raise ValueError("not an IP address")

    @property
    def address(self) -> Address:
        return Address(self.host, self.port)


Endpoints = Annotated[tuple[Endpoint, ...], Meta(max_length=MAX_ADDRESSES)]


def endpoints(addresses: Iterable[Address]) -> tuple[Endpoint, ...]:
    return tuple(Endpoint(a.host, a.port) for a in addresses if a.ip is not None)[:MAX_ADDRESSES]


class TableInfo(wire.Record, frozen=True):
    """What a node tells passers-by about its table."""

    round: Count
    game: Name
    host_name: Name
    host: Bytes32
    seated: Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)]
    capacity: Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)]
    started: bool
    full: bool = False  # there isn't even room to wait for a seat
    tournament: bool = False  # then `started` means that entry has closed


class Hello(wire.Record, frozen=True):
    """The link is kept only if both ends name the same table."""

    table: TableId | None = None
    info: TableInfo | None = None
    endpoints: Endpoints = ()
    watching: bool = False


class Person(wire.Record, frozen=True):
    """A person who asks for a seat, and the laptop they sit at."""

    key: Bytes32
    name: Name


class PlayerScore(wire.Record, frozen=True):
    """One player's games this evening."""

    key: Bytes32 | None  # None for a bot, which may be at another laptop in each game
    name: Name
    won: Count
    played: Count


class Scoresheet(wire.Record, frozen=True):
    games: Count = 0
    marks: Annotated[tuple[PlayerScore, ...], Meta(max_length=MAX_SCORED)] = ()  # the latest to play last


class Seating(wire.Record, frozen=True, tag=0):
    """The lobby, as its host declares it."""

    round: Count  # each rematch is a new round
    attempt: Count  # at signing; a guest makes a fresh nonce for each
    stage: Literal["open", "signing", "started"]
    charter: Charter
    players: Seats | None
    turned_away: Annotated[tuple[Person, ...], Meta(max_length=MAX_TURNED_AWAY)] = ()
    signatures: Annotated[tuple[Signature, ...], Meta(max_length=MAX_SEATS)] = ()  # once started
    bench: Annotated[tuple[Person, ...], Meta(max_length=MAX_ROOM)] = ()  # the next to play first
    host_place: Count = 0  # in `everyone`
    score: Scoresheet = Scoresheet()  # before this round

    def __post_init__(self) -> None:
        if self.host_place >= len(self.everyone):
            raise ValueError("the host isn't on the roll")
        if len(self.room) > MAX_ROOM:
            raise ValueError("too many laptops")
        if not all(wish.name and is_safe(wish.name) for wish in self.bench):
            raise ValueError("a name is empty, or holds control characters")

    @property
    def everyone(self) -> tuple[Person, ...]:
        """The seats, and then the bench."""
        return (*(Person(chair.key, chair.name) for chair in self.charter.chairs), *self.bench)

    @property
    def people(self) -> tuple[Person, ...]:
        return (
            *(Person(chair.key, chair.name) for chair in self.charter.chairs if not chair.bot),
            *self.bench,
        )

    @property
    def host(self) -> bytes:
        return self.everyone[self.host_place].key

    @property
    def host_name(self) -> str:
        return self.everyone[self.host_place].name

    @property
    def room(self) -> tuple[bytes, ...]:
        """The key of each laptop, with a seat or without, the host's first."""
        return tuple(dict.fromkeys([self.host, *(wish.key for wish in (*self.people, *self.everyone))]))

    @property
    def keys(self) -> tuple[bytes, ...]:
        """One for each laptop that plays, in seat order."""
        return tuple(dict.fromkeys(chair.key for chair in self.charter.chairs))

    @property
    def next_round(self) -> int:
        return min(self.round + 1, MAX_COUNT)

    @property
    def signed(self) -> SignedCharter:
        return SignedCharter(self.charter, self.signatures)

    def name_of(self, key: bytes) -> str:
        """The first person at that laptop. Only a modified host lists a laptop with nothing but bots."""
        return next(wish.name for wish in (*self.people, *self.everyone) if wish.key == key)


class Request(wire.Record, frozen=True, tag=1):
    """A guest's side of the lobby."""

    round: Count
    attempt: Count
    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    nonce: Bytes32
    signature: Signature | None = None  # of the charter


# Groups of laptops that share an address.
AddressGroups: TypeAlias = Annotated[
    tuple[Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_ENTRANTS)], ...], Meta(max_length=MAX_ENTRANTS)
]


class Arrivals(wire.Record, frozen=True):
    """What a host adds to its roll. No journal stores it."""

    together: AddressGroups = ()
    held: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_VISITORS)] = ()  # until the host says yes
    admitted: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_ADMITTED)] = ()  # once for each yes


class ChatLine(wire.Record, frozen=True):
    number: Count  # tells a line from the same words said again
    text: Annotated[str, Meta(max_length=MAX_LINE)]


class Post(wire.Record, frozen=True):
    """All that one node says about itself. A later post replaces an earlier one."""

    key: Bytes32
    serial: Count = 0
    endpoints: Endpoints = ()
    links: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_LINKS)] = ()
    lobby: Seating | Request | None = None
    lines: Annotated[tuple[ChatLine, ...], Meta(max_length=MAX_LINES)] = ()
    gone: bool = False
    arrivals: Arrivals = Arrivals()


class SignedPost(wire.Record, frozen=True, tag=0):
    post: Post
    signature: Signature


class Heartbeat(wire.Record, frozen=True, tag=1):
    round: Count
    position: bytes
    state: Literal["idle", "busy", "ended"]


class ItemFrame(wire.Record, frozen=True, tag=2):
    round: Count
    item: bytes


class Showing(wire.Record, frozen=True, tag=3):
    """To a watcher: the roll that this node follows."""

    roll: Seating


class Poll(wire.Record, frozen=True, tag=4):
    """From a node without a seat, which asks for what it lacks."""

    round: Count
    position: bytes


class PollReply(wire.Record, frozen=True, tag=5):
    """Ends the answer to a peek, with how things stand at the node that gave it."""

    round: Count
    more: bool  # than fitted in one answer
    position: bytes
    ended: bool
    tenths: Annotated[int, Meta(ge=0, le=MAX_TENTHS)] | None  # of a second, left on its timer
    paused: bool


GameFrame: TypeAlias = Heartbeat | ItemFrame | Poll | PollReply
Frame: TypeAlias = SignedPost | Showing | GameFrame


def read_hello(data: bytes) -> Hello:
    if len(data) > MAX_SMALL_FRAME:
        raise wire.Malformed("too long")
    return wire.decode(data, Hello)


def read_frame(data: bytes) -> Frame:
    if len(data) <= MAX_SMALL_FRAME:
        frame: Frame = wire.decode(data, Frame)
        return frame
    return wire.decode(data, ItemFrame)
