"""The plain face in this process, with a pipe for its keyboard."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from io import StringIO

from lanfox.app.home import Home
from lanfox.ui.plain import run_plain


class Lines(StringIO):
    encoding = "utf-8"

    def type(self, *lines):
        self.keyboard.write("".join(f"{line}\r\n" for line in lines).encode())

    async def until(self, condition):
        async with asyncio.timeout(120):
            while not condition():
                await asyncio.sleep(0.005)

    async def says(self, *texts):
        try:
            await self.until(lambda: all(text in self.getvalue() for text in texts))
        except TimeoutError:
            raise AssertionError(f"Still waiting, after:\n{self.getvalue()}") from None


@asynccontextmanager
async def in_plain(monkeypatch, service, *told, start=None):
    lines = Lines()
    reading, writing = os.pipe()
    with os.fdopen(reading, encoding="utf-8") as stdin, os.fdopen(writing, "wb", 0) as lines.keyboard:
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(sys, "stdout", lines)
        service.table.send(*told)
        app = service.app
        running = asyncio.create_task(run_plain(app, service.visit if told else start, Home(app)))
        try:
            yield lines
            lines.keyboard.close()
            await running
        finally:
            running.cancel()
