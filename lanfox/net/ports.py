"""All that the shell knows of the network, so that a simulator can stand in for it."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from lanfox.crypto.signing import Signer
from lanfox.errors import LanfoxError
from lanfox.net.address import Address

MAX_FRAME = 2 * 1024 * 1024  # bytes
MAX_BACKLOG = 16 * 1024 * 1024  # bytes sent on one link that its peer hasn't taken yet
MAX_ADDRESSES = 8  # of one node: no more are advertised, or tried in one dial
MAX_RECORD = 200  # bytes in the names and values of an advertised record


class LinkClosed(Exception):
    """By either end, or because the peer fell silent or broke a limit."""


class Unreachable(LanfoxError):
    """No address led to the wanted node. The text gives the likely cause."""


class OtherVersion(Unreachable):
    """The node speaks another version of the protocol. The text says who must upgrade."""


class Link(Protocol):
    """Whole frames, in order, to and from a peer that has proved its key.

    A link has its own heartbeat, and closes when its peer has been silent for about ten seconds.
    """

    @property
    def key(self) -> bytes:
        """The peer's Ed25519 key."""

    @property
    def address(self) -> Address:
        """As seen from here. If the peer dialled, the port is not the one that it listens on."""

    def send(self, frame: bytes) -> None:
        """1 to MAX_FRAME bytes. Never blocks: past MAX_BACKLOG the link closes, and then drops frames."""

    async def receive(self) -> bytes:
        """For one reader, and safe to cancel. Raises LinkClosed after the last frame that arrived."""

    def close(self) -> None:
        """What was already sent still goes out, if the peer takes it soon."""


@dataclass(frozen=True)
class Advert:
    """Anyone can advertise anything, and adverts outlive their nodes: believe one only after dialling."""

    name: str  # random, and the same for as long as its node stays where it is
    addresses: tuple[Address, ...]
    record: Mapping[str, str]


class Network(Protocol):
    """One identity's presence on the network."""

    async def listen(self, welcome: Callable[[Link], None], port: int | None = None) -> int:
        """Hand each incoming link to `welcome`, which must read it or close it, and return the port.

        A given port must be free, or LanfoxError is raised. Otherwise it is the default port, one of
        the next few, or any.
        """

    async def dial(self, addresses: Sequence[Address], key: bytes | None = None) -> Link:
        """Race the addresses for a few seconds, IPv4 first. Raises Unreachable.

        The first to prove `key` wins. Without a key, the first to prove any key.
        """

    def addresses(self) -> tuple[Address, ...]:
        """Where this node listens now, the likeliest first. Empty before `listen`."""

    async def moved(self) -> None:
        """Wait until `addresses` changes. Links from a lost address have closed by then."""

    def advertise(self, record: Mapping[str, str]) -> None:
        """After `listen`: announce this node, or replace its record. It follows any move by itself."""

    def withdraw(self) -> None: ...

    def browse(self) -> AsyncIterator[Sequence[Advert]]:
        """Other nodes' adverts: at once, and each time that they change. Empty where there is no mDNS."""


# Leaving the context withdraws the advert, stops listening and closes every link.
Connect: TypeAlias = Callable[[Signer], AbstractAsyncContextManager[Network]]
