"""The real full screen in a terminal emulator, in this process.

async with on_screen(service, service.visit) as terminal:
    await terminal.shows("Day 1")
    await terminal.press("right", "enter")
"""

import asyncio
from contextlib import asynccontextmanager

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from lanfox import cells
from lanfox.app.home import Home
from lanfox.ui.screen import run_screen
from tests.ui.fakes import FakeService, app_of

PATIENCE = 120  # seconds; only to end a hang with the screen in the report

KEYS = {
    "enter": "\r",
    "tab": "\t",
    "s-tab": "\x1b[Z",
    "escape": "\x1b",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "delete": "\x1b[3~",
    "c-left": "\x1b[1;5D",
    "c-right": "\x1b[1;5C",
    "c-_": "\x1f",
    "a-backspace": "\x1b\x7f",
    **{f"a-{letter}": f"\x1b{letter}" for letter in "bdf"},
    **{f"c-{letter}": chr(ord(letter) - 96) for letter in "abcdefgklnoprtuwy"},
}


def click_on(screen_text, text):
    """What a terminal sends for a click on the first place where `text` shows."""
    lines = screen_text[: screen_text.index(text)].split("\n")
    return f"\x1b[<0;{cells.width(lines[-1]) + 1};{len(lines)}M"


class Display(pyte.Screen):
    """pyte has no faint text, so here it is kept as blinking text."""

    bells = 0

    def select_graphic_rendition(self, *attributes, **private):
        super().select_graphic_rendition(*(5 if code == 2 else code for code in attributes))

    def bell(self, *_):
        self.bells += 1

    @property
    def cells(self):
        return [[self.buffer[y][x] for x in range(self.columns)] for y in range(self.lines)]

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row).rstrip() for row in self.cells)


class Terminal:
    encoding = "utf-8"

    def __init__(self, keyboard, columns, rows):
        self.display = Display(columns, rows)
        self.written = ""
        self.app = self.running = None
        self._keyboard, self._stream = keyboard, pyte.Stream(self.display)

    def write(self, data):
        self.written += data
        self._stream.feed(data)

    def flush(self):
        pass

    def size(self):
        return Size(self.display.lines, self.display.columns)

    @property
    def text(self):
        return self.display.text

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    if self.running.done():
                        self.running.result()
                        raise AssertionError(f"The screen has closed:\n{self.text}")
                    await asyncio.sleep(0.005)
        except TimeoutError:
            raise AssertionError(f"Still waiting, at:\n{self.text}") from None

    async def shows(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))

    async def hides(self, text):
        await self.until(lambda: text not in self.text)

    async def is_told(self, table, *events):
        """Returns once a fake table's events are on the screen, as far as any that it holds up."""
        table.send(*events)
        await self.until(lambda: table.all_taken)
        await self.drawn()

    async def press(self, *keys):
        """Keys by name, or text to type. Returns once each has been handled, and the screen drawn."""
        for key in keys:
            await self._send(KEYS.get(key, key), 1 if key in KEYS else len(key))

    async def send(self, data):
        """Anything at all, in one burst, as a terminal sends an escape sequence."""
        await self._send(data, 1)

    async def click(self, text):
        await self.shows(text)
        await self._send(click_on(self.text, text), 1)

    async def paste(self, text):
        await self._send(f"\x1b[200~{text}\x1b[201~", 1)

    async def resize(self, columns, rows):
        self.display.resize(rows, columns)
        await self.drawn()

    async def drawn(self):
        frames = self.app.render_counter
        self.app.invalidate()
        await self.until(lambda: self.app.render_counter > frames or self.running.done())

    async def _send(self, data, keys):
        handled = []

        def count(_):
            handled.append(True)

        self.app.key_processor.after_key_press += count
        self._keyboard.send_text(data)
        await self.until(lambda: len(handled) >= keys or self.running.done())
        self.app.key_processor.after_key_press -= count
        await self.drawn()


@asynccontextmanager
async def in_terminal(face, columns=80, rows=24):
    """`face()` is a coroutine that opens a Window."""
    with create_pipe_input() as keyboard:
        terminal = Terminal(keyboard, columns, rows)
        output = Vt100_Output(terminal, terminal.size, term="xterm", enable_cpr=False)
        with create_app_session(keyboard, output) as session:
            terminal.running = asyncio.create_task(face())
            try:
                await terminal.until(lambda: session.app or terminal.running.done())
                terminal.app = session.app
                yield terminal
            finally:
                if terminal.running.cancel():
                    await asyncio.wait([terminal.running])


def on_screen(service, start=None, columns=80, rows=24):
    app = app_of(service)
    return in_terminal(lambda: run_screen(app, start, Home(app)), columns, rows)


@asynccontextmanager
async def seated(*events, columns=80, rows=24):
    """At a fake table that has told these events. Gives the terminal and the table."""
    service = FakeService()
    async with on_screen(service, service.visit, columns, rows) as terminal:
        await terminal.is_told(service.table, *events)
        yield terminal, service.table
