"""What nodes send each other. A link opens with one `Hello` each way, then carries `Frame`s."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from lanfox import wire
from lanfox.log.charter import MAX_SEATS, Bytes32, Charter, Signature, SignedCharter
from lanfox.net.address import MAX_PORT, Address
from lanfox.net.ports import MAX_ADDRESSES
from lanfox.text import MAX_LINE, MAX_NAME

MAX_SMALL_FRAME = 32 * 1024  # bytes in any frame but an item
MAX_VISITORS = 24  # nodes that are linked or heard of, and have no seat
MAX_LINKS = 2 * MAX_SEATS + MAX_VISITORS  # in a rematch's lobby, the last game's nodes stay linked
MAX_TURNED_AWAY = 64
MAX_LINES = 8  # of lobby chat in one post
MAX_COUNT = 2**48

TableId = Annotated[bytes, Meta(min_length=16, max_length=16)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Seats = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]


class Spot(wire.Record, frozen=True):
    """An address. Never a host name: a peer must not make us ask the DNS."""

    host: Annotated[str, Meta(max_length=64)]
    port: Annotated[int, Meta(ge=1, le=MAX_PORT)]

    def __post_init__(self) -> None:
        if self.address.ip is None or not (self.host.isascii() and self.host.isprintable()):
            raise ValueError("not an IP address")

    @property
    def address(self) -> Address:
        return Address(self.host, self.port)


Spots = Annotated[tuple[Spot, ...], Meta(max_length=MAX_ADDRESSES)]


def spots(addresses: Iterable[Address]) -> tuple[Spot, ...]:
    return tuple(Spot(a.host, a.port) for a in addresses if a.ip is not None)[:MAX_ADDRESSES]


class Poster(wire.Record, frozen=True):
    """What a node tells passers-by about its table."""

    round: Count
    game: Name
    host_name: Name
    host: Bytes32
    seated: Seats
    capacity: Seats
    started: bool


class Hello(wire.Record, frozen=True):
    """The link is kept only if both ends name the same table."""

    table: TableId | None = None
    poster: Poster | None = None
    spots: Spots = ()


class Wish(wire.Record, frozen=True):
    """A person who asks for a seat, and the laptop they sit at."""

    key: Bytes32
    name: Name


class Roll(wire.Record, frozen=True, tag=0):
    """The lobby, as its host declares it. The first chair is the host's."""

    round: Count  # each rematch is a new round
    attempt: Count  # at signing; a guest makes a fresh nonce for each
    stage: Literal["open", "signing", "started"]
    charter: Charter
    players: Seats | None
    turned_away: Annotated[tuple[Wish, ...], Meta(max_length=MAX_TURNED_AWAY)] = ()
    signatures: Annotated[tuple[Signature, ...], Meta(max_length=MAX_SEATS)] = ()  # once started

    @property
    def host(self) -> bytes:
        return self.charter.chairs[0].key

    @property
    def keys(self) -> tuple[bytes, ...]:
        """One for each laptop, in seat order."""
        return tuple(dict.fromkeys(chair.key for chair in self.charter.chairs))

    @property
    def signed(self) -> SignedCharter:
        return SignedCharter(self.charter, self.signatures)

    def name_of(self, key: bytes) -> str:
        """The first seat of that laptop."""
        return next(chair.name for chair in self.charter.chairs if chair.key == key)


class Request(wire.Record, frozen=True, tag=1):
    """A guest's side of the lobby."""

    round: Count
    attempt: Count
    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    nonce: Bytes32
    signature: Signature | None = None  # of the charter


class Line(wire.Record, frozen=True):
    number: Count  # tells a line from the same words said again
    text: Annotated[str, Meta(max_length=MAX_LINE)]


class Post(wire.Record, frozen=True):
    """All that one node says about itself. A later post replaces an earlier one."""

    key: Bytes32
    serial: Count = 0
    spots: Spots = ()
    links: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_LINKS)] = ()
    lobby: Roll | Request | None = None
    lines: Annotated[tuple[Line, ...], Meta(max_length=MAX_LINES)] = ()
    gone: bool = False


class SignedPost(wire.Record, frozen=True, tag=0):
    post: Post
    signature: Signature


class Heartbeat(wire.Record, frozen=True, tag=1):
    round: Count
    position: bytes
    state: Literal["idle", "busy", "ended"]


class Item(wire.Record, frozen=True, tag=2):
    round: Count
    item: bytes


Frame: TypeAlias = SignedPost | Heartbeat | Item


def read_hello(data: bytes) -> Hello:
    if len(data) > MAX_SMALL_FRAME:
        raise wire.Malformed("too long")
    return wire.decode(data, Hello)


def read_frame(data: bytes) -> Frame:
    if len(data) <= MAX_SMALL_FRAME:
        frame: Frame = wire.decode(data, Frame)
        return frame
    return wire.decode(data, Item)
