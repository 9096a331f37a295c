"""Reads the small JSON files whose loss costs only some convenience."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

MAX_FILE = 16 << 10  # characters


class _Versioned(msgspec.Struct):
    version: int


def read_versioned(path: Path, expected: type[T], version: int) -> tuple[T | None, bool]:
    """What it holds, unless it is missing or damaged, and whether to leave it for a newer lanfox."""
    with (
        suppress(OSError, ValueError, RecursionError, msgspec.DecodeError),
        path.open(encoding="utf-8-sig") as file,
    ):
        text = file.read(MAX_FILE)
        if msgspec.json.decode(text, type=_Versioned).version > version:
            return None, True
        return msgspec.json.decode(text, type=expected), False
    return None, False
