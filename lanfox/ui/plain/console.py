"""Standard input and output, a line at a time."""

import asyncio
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from threading import Semaphore, Thread

from lanfox.text import clean, is_safe
from lanfox.ui.kit import theme
from lanfox.ui.plain.options import Options

MAX_TYPED = 4096  # bytes in a line; the rest of it is dropped


class Console:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._room = Semaphore()  # one line at a time, however fast a pipe offers them
        self.ended = False
        self.piped = not sys.stdin.isatty()
        # A thread, because Windows can't wait on standard input, and no system can wait on a file.
        Thread(target=self._read_all, args=(os.dup(sys.stdin.fileno()),), daemon=True).start()

    def _read_all(self, descriptor: int) -> None:
        # Unbuffered: a thread left holding the lock of sys.stdin would abort Python as it exits.
        with suppress(OSError, RuntimeError), FileIO(descriptor) as source:
            while line := source.readline(MAX_TYPED):
                self._hand_over(clean(line.decode(sys.stdin.encoding, "replace")))
                while line and not line.endswith(b"\n"):
                    line = source.readline(MAX_TYPED)
        with suppress(RuntimeError):
            self._hand_over(None)

    def _hand_over(self, line: str | None) -> None:
        self._room.acquire()
        self._loop.call_soon_threadsafe(self._lines.put_nowait, line)

    async def read(self) -> str | None:
        """None once the input has ended."""
        line = None if self.ended else await self._lines.get()
        self._room.release()
        self.ended = line is None
        return line

    def say(self, *lines: str) -> None:
        encoding = sys.stdout.encoding or "ascii"
        for line in lines:
            line = "".join(filter(is_safe, line))
            if theme.wants_ascii(encoding):
                line = line.translate(theme.TO_ASCII)
            print(line.encode(encoding, "replace").decode(encoding), flush=True)

    def ring(self) -> None:
        if sys.stdout.isatty():
            print(end="\a", flush=True)

    async def choose(self, question: str, labels: Sequence[str]) -> int | None:
        """None if the answer is an empty line, or there is none."""
        options = Options(labels)
        self.say(question, *options.lines())
        while typed := await self.read():
            if found := options.find(typed):
                return labels.index(found)
            self.say(f"{options.how()} An empty line goes back.")
        return None
