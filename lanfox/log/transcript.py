"""The transcript file: a line that names the format, the signed charter, each entry, and an ending."""

from collections.abc import Iterable
from typing import Annotated, Any, BinaryIO, TypeVar

from msgspec import Meta

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.log.charter import MAX_SEATS, SignedCharter
from lanfox.log.records import MAX_ITEM, Disclosure, Entry, Signed
from lanfox.versions import KNOWN_PROTOCOLS

T = TypeVar("T")

MAGIC = b"lanfox transcript "
VERSION = 1
MAX_TRANSCRIPT = 64 * 1024 * 1024


class Ending(wire.Record, frozen=True, tag="end"):
    finished: bool
    disclosures: Annotated[tuple[Signed[Disclosure], ...], Meta(max_length=MAX_SEATS)] = ()


def framed(record: bytes) -> bytes:
    return len(record).to_bytes(4, "big") + record


def write(charter: SignedCharter, entries: Iterable[Entry], ending: Ending) -> bytes:
    records = [wire.encode(record) for record in (charter, *entries, ending)]
    return b"%b%d\n" % (MAGIC, VERSION) + b"".join(map(framed, records))


class TranscriptReader:
    """Holds one record in memory at a time. Raises LanfoxError."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._size = 0
        if stream.seekable():
            self._count(stream.seek(0, 2))
            self._size = stream.seek(0)
        line = stream.readline(len(MAGIC) + 8)
        if not (line.startswith(MAGIC) and line.endswith(b"\n") and line[len(MAGIC) : -1].isdigit()):
            raise LanfoxError("This is not a lanfox transcript.")
        if line != b"%b%d\n" % (MAGIC, VERSION):
            raise LanfoxError(
                "This transcript is in a format that this lanfox doesn't know: try a newer one."
            )
        self.charter: SignedCharter = self._record(SignedCharter)
        if self.charter.charter.protocol not in KNOWN_PROTOCOLS:
            raise LanfoxError("This game used a protocol that this lanfox doesn't know: try a newer one.")

    def next(self) -> Entry | Ending:
        record: Entry | Ending = self._record(Entry | Ending)
        if isinstance(record, Ending) and self._stream.read(1):
            raise LanfoxError("The transcript has been changed: something follows its end.")
        return record

    def _record(self, expected: type[T] | Any) -> T:
        size = int.from_bytes(self._take(4), "big")
        try:
            if size > MAX_ITEM:
                raise wire.Malformed("too large")
            return wire.decode(self._take(size), expected)
        except wire.Malformed:
            raise LanfoxError("The transcript has been changed: one of its records can't be read.") from None

    def _take(self, size: int) -> bytes:
        self._count(size)
        data = self._stream.read(size)
        if len(data) < size:
            raise LanfoxError("The transcript is cut short.")
        return data

    def _count(self, size: int) -> None:
        self._size += size
        if self._size > MAX_TRANSCRIPT:
            raise LanfoxError(f"The file is larger than a transcript can be ({MAX_TRANSCRIPT >> 20} MiB).")
