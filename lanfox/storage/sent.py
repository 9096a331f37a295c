"""Tells what happened to a transcript or a record on its way here. Both are one line, and then frames."""

import re
from collections.abc import Callable
from io import BufferedReader
from mmap import ACCESS_READ, mmap
from typing import BinaryIO, TypeVar

from lanfox.errors import LanfoxError

T = TypeVar("T")

_FIRST_LINE = re.compile(rb"lanfox [a-z]+ [0-9]+(?P<end>[\r\n])")
_ZIP = b"PK\3\4"
_TAIL = 1 << 16  # bytes that hold the last frame
_CURE = "Mail programs and git can do that. Ask for the file again, sent inside a zip file."


def check_sent(stream: BufferedReader, check: Callable[[BinaryIO], T]) -> T:
    """What `check` makes of the file. Raises LanfoxError."""
    head = stream.peek()
    line = _FIRST_LINE.match(head)
    if head.startswith(_ZIP):
        raise LanfoxError("This is a zip file. Unzip it, and give lanfox the file that is inside.")
    if line and line["end"] == b"\r":
        raise LanfoxError(f"This file can't be checked, because its line ends were changed. {_CURE}")
    try:
        return check(stream)
    except LanfoxError as error:
        if line and stream.seekable():
            with mmap(stream.fileno(), 0, access=ACCESS_READ) as data:
                if data.find(b"\r\n") < 0 and _has_lost_bytes(data, line.end()):
                    raise LanfoxError(f"{error} Its line ends were probably changed. {_CURE}") from None
        raise


def _has_lost_bytes(data: mmap, at: int) -> bool:
    """Whether the frames are out of step, though the last one is there, so that it wasn't just cut short."""

    def end_of(frame: int) -> int:
        return frame + 4 + int.from_bytes(data[frame : frame + 4], "big")

    def is_last(frame: int) -> bool:
        missing = end_of(frame) - len(data)
        return missing == 0 or (missing == 1 and b"\n" in data[frame:])

    tail = range(max(at, len(data) - _TAIL), len(data) - 4)
    while at < len(data):
        at = end_of(at)
    return at != len(data) and any(map(is_last, tail))
