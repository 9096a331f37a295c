"""Typing a line, on the full screen and in plain lines."""

import asyncio
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pyte
import pytest

from lanfox.actions import Say
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.text import MAX_LINE
from lanfox.ui.kit.view import ChatBox
from lanfox.ui.screen import frame
from lanfox.ui.screen.lobby import LobbyPage
from lanfox.ui.screen.window import Window
from tests.ui.chicken.farmyard import day, deal, night
from tests.ui.fakes import FakeService, lobby
from tests.ui.plain.lines import in_plain
from tests.ui.terminal import KEYS, PATIENCE, Display, in_terminal, on_screen, seated

COLOURED = "\x1b[32mgreen\x1b[0m \x1b]8;;http://example.com\x1b\\link\x1b]8;;\a \x1b[1;38;5;9mred\x1b[K"
OPENERS = ["\x1b[", "\x1bO", "\x1b]", "\x1b[23$"]  # whole keys only if nothing follows at once
STRAY = [
    *(f"\x1b{key}" for key in "x1-<#\\cé\r\t"),  # with Alt
    *("\x1bOQ", "\x1b[24~", "\x1b[99~", "\x1b\x1b[99~", "\x1b[1;3A", "\x1b[1;5A"),
    *("\x1bOp", "\x1bO5p", "\x1b[E", "\x1b[1;5E", "\x1b[57399u", "\x1b[I", "\x1b[1;2D", "\x1b[1;2H"),
    *"\0\x07\x0e\x0f\x11\x12\x13\x16\x18\x1a\x1d\u202e",
]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (["a-backspace"], "one two "),
        (["c-w", "c-w", "c-y"], "one two three"),
        (["c-left", "a-b", "X", "c-right", "Y", "a-f", "Z"], "one XtwoY threeZ"),
        (["home", "delete", "a-d", "end", "left", "backspace"], " two thre"),
        (["c-a", "right", "c-k", "c-y", "c-y", "c-e", "?"], "one two threene two three?"),
        (["c-u", "c-y", "c-u", "c-_"], "one two three"),
    ],
)
async def test_the_usual_keys_edit_a_draft(keys, said):
    async with seated(lobby()) as (terminal, table):
        await terminal.press("one two three", *keys, "enter")
    assert table.actions == [Say(said)]


async def test_a_question_is_edited_too_and_an_alt_key_does_not_close_it():
    service = FakeService(name=None)
    async with on_screen(service) as terminal:
        await terminal.shows("your name")
        await terminal.press("a-backspace", "Ada Byron", "a-backspace", "King", "enter")
    assert service.name == "Ada King"


async def test_no_stray_key_changes_a_draft_or_what_the_next_key_does():
    async with seated(lobby()) as (terminal, table):
        for count, stray in enumerate(STRAY + OPENERS, 1):
            await terminal.press("e")
            await terminal.send(stray)
            assert f"> {'e' * count}\n" in terminal.text and "Menu" not in terminal.text, repr(stray)
        await terminal.press("enter")
    assert table.actions == [Say("e" * count)]


async def test_esc_opens_the_menu_and_keeps_the_draft():
    async with seated(lobby()) as (terminal, table):
        await terminal.press("oops")
        await terminal.click("Ctrl+U clear the line")
        await terminal.press("hello")
        await terminal.send("\x1b\x1b[<35;9;9M")  # with the mouse on the move
        assert "Menu" in terminal.text
        await terminal.press("backspace", "escape", "enter")
    assert table.actions == [Say("hello")]


async def test_a_full_line_takes_no_more_and_loses_nothing():
    async with seated(lobby()) as (terminal, table):
        await terminal.paste("a" * (MAX_LINE - 4) + " end")
        await terminal.press("c-w", "c-y", "home", "c-y", "b", "enter")
    assert table.actions == [Say("a" * (MAX_LINE - 4) + " end")]


@pytest.mark.parametrize("how", ["paste", "send"])
async def test_a_paste_gives_the_text_alone(how):
    async with seated(lobby()) as (terminal, table):
        await getattr(terminal, how)(COLOURED)
        await terminal.press("enter")
    assert table.actions == [Say("green link red")]


@pytest.mark.parametrize("cut", ["c-w", "c-u"])
@pytest.mark.parametrize("next_page", [[events.DawnBroke(1, ()), *day()], [lobby()]])
async def test_nothing_brings_back_a_wiped_whisper(monkeypatch, cut, next_page):
    monkeypatch.setattr(frame, "TYPING_PAUSE", 0)
    async with seated(*deal(Role.FOX), *night()) as (terminal, table):
        await terminal.press("eat Jo", cut)
        await terminal.is_told(table, *next_page)
        await terminal.shows("Type to chat")
        await terminal.press("c-_", "c-y", "up", "hi", "enter")
    assert table.actions == [Say("hi")]


async def test_a_sentence_typed_at_a_closed_chat_presses_nothing(monkeypatch):
    pressed = []
    monkeypatch.setattr(frame, "TYPING_PAUSE", 3600)
    monkeypatch.setattr(LobbyPage, "chat", lambda _: ChatBox(open=False))
    monkeypatch.setattr(LobbyPage, "press_area", lambda _, key: pressed.append(key))
    async with seated(lobby()) as (terminal, _):
        await terminal.press("is it mee", "backspace", "?", "enter")
        assert pressed == []
        await terminal.press(" ", "enter")
    assert pressed == [" ", "enter"]


async def test_any_key_or_click_can_be_made_to_do_one_thing():
    windows, pressed, woken = [], [], []

    async def face():
        windows.append(window := Window())
        window.page.press = pressed.append
        await window.run(asyncio.Event().wait())

    async with in_terminal(face) as terminal:
        await terminal.press("a-b", "c-y", "x")
        windows[0].page.on_any_key = lambda: lambda: woken.append(True)
        await terminal.press("a-b", "c-c", "x")
        await terminal.paste("two words")
        await terminal.send("\x1b[<0;1;1M")
    assert pressed == ["a-b", "c-y", "x"] and len(woken) == 5


async def test_a_piped_line_gives_the_text_alone(monkeypatch):
    service = FakeService()
    async with in_plain(monkeypatch, service, lobby()) as lines:
        lines.type(COLOURED)
        await lines.until(lambda: service.table.actions)
    assert service.table.actions[0] == Say("green link red")


# The plain face at a fake table, where every line is said back. Signals make Ben speak, and end it.
PLAIN = """
import asyncio, signal
from lanfox.app.home import Home
from lanfox.cli.running import run
from lanfox.events import Said
from lanfox.ui.plain import run_plain
from tests.ui.fakes import FakeService, lobby

async def main():
    service = FakeService()
    app, send = service.app, service.table.send
    service.table.act = lambda said: send(Said("Ada", f"<{said.text}>") if hasattr(said, "text") else None)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, send, Said("Ben", "hi"))
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, send, Said("Ben", "bye"), None)
    send(lobby())
    await run_plain(app, service.visit, Home(app))

try:
    run(main())
    print("Ended.")
except KeyboardInterrupt:
    print("Interrupted.")
input()
"""
needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs a Unix terminal")


@contextmanager
def plain_at_a_terminal(monkeypatch):
    """Gives the program, and a function that waits for a text and returns the screen's lines."""
    import pexpect

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PYTHONUTF8", "1")
    display = Display(100, 40)
    stream = pyte.Stream(display)

    def shows(text):
        while text not in display.text:
            stream.feed(program.read_nonblocking(65536, PATIENCE))
        return display.text.rstrip().split("\n")

    with pexpect.spawn(
        sys.executable,
        ["-c", PLAIN],
        cwd=Path(__file__).parents[2],
        dimensions=(40, 100),
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a run in the background ignores it
    ) as program:
        shows("Type to chat")
        assert program.waitnoecho(PATIENCE)
        yield program, shows


@needs_pty
def test_plain_lines_are_edited_at_a_terminal(monkeypatch):
    with plain_at_a_terminal(monkeypatch) as (program, shows):
        program.send(f"helo{KEYS['left']}")
        shows("helo")
        program.kill(signal.SIGUSR1)
        assert shows("Ben says: hi\nhelo").count("helo") == 1
        program.send(f"l{KEYS['end']} secret{KEYS['a-backspace']}\r")
        shows("<hello>")
        assert program.waitnoecho(PATIENCE)
        program.send(KEYS["up"] + KEYS["c-y"] + KEYS["c-_"] + "e".join(STRAY) + "\r")
        assert shows("e>")[-1] == f"  Ada says: <{'e' * (len(STRAY) - 1)}>"
        assert program.waitnoecho(PATIENCE)
        program.send(f"\x1b[200~{COLOURED}\x1b[201~\r")
        shows("<green link red>")


@needs_pty
@pytest.mark.parametrize(
    ("way_out", "last_words"),
    [("\x03", "Interrupted."), ("\x04", "Ended."), ("SIGTERM", "Interrupted."), ("SIGUSR2", "bye\n")],
)
def test_plain_restores_the_terminal_on_every_way_out(monkeypatch, way_out, last_words):
    with plain_at_a_terminal(monkeypatch) as (program, shows):
        if way_out.startswith("SIG"):
            program.kill(signal.Signals[way_out])
        else:
            program.send(way_out)
        shows(last_words)
        assert not any("Traceback" in line for line in shows("ed.\n"))
        assert program.getecho()
