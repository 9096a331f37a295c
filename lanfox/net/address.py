"""Where a node listens, as people type it and as they read it."""

import re
import unicodedata
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from lanfox.errors import UsageError
from lanfox.text import clean

DEFAULT_PORT = 24369
MAX_PORT = 65535

_TYPED = re.compile(
    r"(?:[a-z]+://)?"
    r"(?:\[(?P<bracketed>[^]]+)\]|(?P<bare>[^:/ ]*:[^:/ ]*:[^/ ]*)|(?P<host>[^:/ ]+))"
    r"(?:(?: ?: ?| )(?P<port>[0-9]{1,9}))?[/.]*",
    re.IGNORECASE,
)
_DOTTED = re.compile(r"[0-9]{1,3}(\.[0-9]{1,3}){3}")
_HOST_NAME = re.compile(r"(?=.{1,253}$)([a-z0-9][a-z0-9-]{0,62}\.)*[a-z][a-z0-9-]{0,62}")


@dataclass(frozen=True)
class Address:
    host: str  # an IP address; a host name only if our own user typed it
    port: int = DEFAULT_PORT

    @classmethod
    def parse(cls, typed: str) -> "Address":
        """HOST[:PORT], forgiving `192.168.1.5:4000/`, `http://`, spaces and full-width digits."""
        found = _TYPED.fullmatch(unicodedata.normalize("NFKC", clean(typed, 300)))
        host = found and _tidy_host(found["bracketed"] or found["bare"] or found["host"])
        if not found or not host:
            raise UsageError(f'"{clean(typed, 60)}" is not an address, such as 192.168.1.5:{DEFAULT_PORT}.')
        port = int(found["port"] or DEFAULT_PORT)
        if not 1 <= port <= MAX_PORT:
            raise UsageError(f"A port is a number from 1 to {MAX_PORT}, not {port}.")
        return cls(host, port)

    @property
    def ip(self) -> IPv4Address | IPv6Address | None:
        """None for a host name. Never dial a name that came from a peer."""
        try:
            return ip_address(self.host)
        except ValueError:
            return None

    def __str__(self) -> str:
        """The shortest form that `parse` reads back."""
        if self.port == DEFAULT_PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _tidy_host(host: str) -> str | None:
    host = host.rstrip(".")
    if _DOTTED.fullmatch(host):
        host = ".".join(str(int(number)) for number in host.split("."))  # routers print 192.168.001.005
    try:
        return str(ip_address(host))
    except ValueError:
        return host.lower() if _HOST_NAME.fullmatch(host.lower()) else None
