"""The playing commands as real processes, solo or on loopback."""

import json
import shlex
import signal
import sys
from argparse import Namespace
from pathlib import Path

import pytest

from lanfox.cli import main, playing
from lanfox.ui import lines
from tests.lan.processes import Process

LOOPBACK = ("--interface", "127.0.0.1", "--port", "0")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


@pytest.fixture
def lanfox(lanfox_home):
    """Every process shares one data folder, like copies on one laptop."""
    started = []

    def start(*arguments):
        started.append(Process([sys.executable, "-m", "lanfox", *arguments], lanfox_home))
        return started[-1]

    yield start
    for process in started:
        process.kill()


def test_a_program_whose_input_ends_still_finishes_and_its_transcript_is_checked(lanfox, capsys):
    game = lanfox("solo", "chicken", "--players", "5", "--json", "--name", "Åda")
    prompt = game.wait_for("prompt")
    game.send(id=prompt["id"], choose="no such option")
    game.send(id=prompt["id"] + 100, choose=prompt["default"])
    game.until(lambda: [event["event"] for event in game.events].count("error") == 2)
    game.popen.stdin.close()
    game.finish()
    result = game.events[-1]
    assert game.wait_for("started")["you"] == ["Åda"]

    assert main(["verify", result["transcript"]]) == 0
    assert f"Digest: {result['digest']}" in capsys.readouterr().out
    transcript = Path(result["transcript"])
    transcript.write_bytes(transcript.read_bytes()[:-1])
    assert main(["verify", result["transcript"], "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["event"] == "error"


@pytest.mark.slow
def test_two_copies_with_one_name_sit_at_one_table(lanfox):
    host = lanfox("host", "outfoxed", "--auto", "--json", "--name", "Ada", *LOOPBACK)
    guest = lanfox("join", host.wait_for("lobby")["addresses"][0], "--auto", "--name", "ada", *LOOPBACK)
    said = guest.finish()
    host.finish()
    assert "The game has started, with Ada and ada 2." in said
    assert said.endswith(f"Digest: {host.events[-1]['digest']}")


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_an_interrupted_game_can_be_resumed_and_then_left(lanfox, stop):
    if signal.getsignal(getattr(signal, stop)) is signal.SIG_IGN:
        pytest.skip(f"this test run ignores {stop}, and so would the game")
    game = lanfox("solo", "forest", "--json", "--level", "easy")
    hand = game.wait_for("hand_dealt")
    game.popen.send_signal(getattr(signal, stop))
    game.finish(1)
    assert game.errors == "Interrupted.\n"
    resumed = lanfox("resume", "--json")
    assert resumed.wait_for("hand_dealt") == hand
    resumed.send(leave=True)
    resumed.finish()


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("host chicken --auto", 5),
        ("host chicken --auto --roles all", 8),
        ("host chicken --auto --bots 9", 10),
        ("host chicken --json", None),
        ("solo chicken --players 6", 6),
        ("solo chicken --roles '9 fox'", 19),
    ],
)
def test_a_table_that_nobody_will_start_gets_a_size_that_fits(typed, players, monkeypatch):
    plans = []
    app = Namespace(host=plans.append, solo=plans.append)
    monkeypatch.setattr(playing, "show", lambda _, start, online=True: start(app, None))
    assert main(shlex.split(typed)) == 0
    assert plans[0].players == players


@pytest.mark.parametrize(
    ("terminal", "platform", "variables", "full"),
    [
        (True, "linux", {"TERM": "xterm"}, True),
        (False, "linux", {"TERM": "xterm"}, False),
        (True, "linux", {"TERM": "dumb"}, False),
        (True, "win32", {}, True),
        (True, "win32", {"TERM": "xterm", "TERM_PROGRAM": "mintty"}, False),
    ],
)
def test_the_full_screen_needs_a_real_terminal(terminal, platform, variables, full, monkeypatch):
    stream = Namespace(isatty=lambda: terminal)
    monkeypatch.setattr(lines, "sys", Namespace(platform=platform, stdin=stream, stdout=stream))
    monkeypatch.setattr(lines, "os", Namespace(environ=variables))
    assert lines.is_capable_terminal() is full
