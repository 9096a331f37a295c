"""Nobody scrolls a television, so what is too long for its place is shown a page at a time."""

from collections.abc import Sequence
from time import monotonic
from typing import TypeVar

from lanfox import cells

T = TypeVar("T")

PAGE_SECONDS = 4
MORE = " ▸"


def wrap(text: str, columns: int, indent: str = "") -> list[str]:
    return [line for paragraph in text.split("\n") for line in cells.wrap(paragraph, columns, indent)]


def pages(text: str, columns: int, rows: int, indent: str = "") -> list[list[str]]:
    """The lines of each page. All but the last end with a mark."""
    if len(lines := wrap(text, columns, indent)) <= rows:
        return [lines]
    *earlier, last = batches(wrap(text, columns - len(MORE), indent), rows)
    return [*([*page[:-1], page[-1] + MORE] for page in earlier), last]


def batches(items: Sequence[T], size: int) -> list[list[T]]:
    size = max(1, size)
    return [list(items[first : first + size]) for first in range(0, len(items), size)]


def in_turn(items: Sequence[T], since: float = 0) -> T:
    """The one that is up, if the first went up at that time."""
    return items[int((monotonic() - since) / PAGE_SECONDS) % len(items)]
