"""The addresses that were typed and led to a table, kept in `addresses.json`."""

from contextlib import suppress
from pathlib import Path

import msgspec

from lanfox.storage.disk import write_whole
from lanfox.storage.versioned import read_versioned
from lanfox.text import MAX_NAME, clean

VERSION = 1
MAX_KEPT = 5
MAX_ADDRESS = 260  # characters


class KnownAddress(msgspec.Struct, frozen=True):
    address: str
    host: str  # the name of whoever hosted there


class _Saved(msgspec.Struct):
    version: int
    addresses: list[KnownAddress]


def known_addresses(folder: Path) -> list[KnownAddress]:
    """The latest first."""
    saved, _ = read_versioned(folder / "addresses.json", _Saved, VERSION)
    known = saved.addresses[:MAX_KEPT] if saved else []
    return [KnownAddress(clean(each.address, MAX_ADDRESS), clean(each.host, MAX_NAME)) for each in known]


def remember_address(folder: Path, latest: KnownAddress) -> None:
    path = folder / "addresses.json"
    saved, is_newer = read_versioned(path, _Saved, VERSION)
    earlier = [each for each in saved.addresses if each.address != latest.address] if saved else []
    if not is_newer:
        with suppress(OSError):
            data = msgspec.json.encode(_Saved(VERSION, [latest, *earlier][:MAX_KEPT]))
            write_whole(path, data + b"\n", sync=lambda _: None)
