"""Lines of input from a pipe, a file or a console, without blocking the event loop."""

import asyncio
import io
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from threading import Semaphore, Thread

from wcwidth import strip_sequences


def is_capable_terminal() -> bool:
    """Whether prompt_toolkit can work on the standard streams."""
    git_bash = sys.platform == "win32" and os.environ.get("TERM_PROGRAM") == "mintty"
    dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return sys.stdin.isatty() and sys.stdout.isatty() and not dumb and not git_bash


def text_alone(pasted: str) -> str:
    """On one line, without colour codes or a terminal's other escape sequences."""
    return " ".join(strip_sequences(pasted).split())


async def read_lines(descriptor: int, limit: int, encoding: str = "utf-8-sig") -> AsyncIterator[str]:
    """Without their endings. A line over `limit` is cut to `limit + 1` characters, so that it shows."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    room = Semaphore()  # so that a fast writer waits in its own pipe, not in our memory

    def hand_over() -> None:
        with suppress(RuntimeError):  # the loop has closed
            for line in _split(descriptor, limit, encoding):
                room.acquire()
                loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    # A thread, because Windows can't wait on a pipe or a console, and no system can wait on a file.
    Thread(target=hand_over, daemon=True).start()
    while (line := await lines.get()) is not None:
        room.release()
        yield line


def _split(descriptor: int, limit: int, encoding: str) -> Iterator[str]:
    with suppress(OSError):  # input that can't be read has ended
        # No buffered layer: a thread left holding its lock would abort Python as it exits.
        text = io.TextIOWrapper(io.FileIO(descriptor, closefd=False), encoding, "surrogateescape")
        while line := text.readline(limit + 1):
            yield line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = text.readline(limit + 1)
