"""The real program, with the real protocol, played from the deal to the result."""

import re
import subprocess
import sys
from pathlib import Path

import pyte
import pytest

from lanfox.table.transcripts import verify_file
from tests.ui.terminal import PATIENCE, Display, click_on

# The real command, but it doesn't stop to let people read.
HURRIED = """
from lanfox.cli import main
from lanfox.table.play import bots
from lanfox.ui.games.chicken import view
view.HOLDS.clear()
bots.MOVE_PAUSE = bots.FIRST_TALK_PAUSES = (0, 0)
raise SystemExit(main())
"""
SOLO = ["-c", HURRIED, "solo", "chicken", "--players", "5", "--name", "Ada"]
ROOT = Path(__file__).parents[2]


def transcript_in(output):
    return verify_file(Path(re.findall(r"Transcript: (.*\S)", output)[-1]))


@pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs a Unix terminal")
def test_a_game_through_the_full_screen(monkeypatch):
    import pexpect

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PYTHONUTF8", "1")
    display, seen = Display(80, 24), set()
    stream = pyte.Stream(display)
    with pexpect.spawn(sys.executable, SOLO, cwd=ROOT, dimensions=(24, 80), encoding="utf-8") as program:
        while "Enter play again" not in display.text:
            try:
                stream.feed(program.read_nonblocking(65536, PATIENCE))
            except pexpect.ExceptionPexpect:
                pytest.fail(f"The game stopped at:\n{display.text}", pytrace=False)
            text = display.text
            seen.update(re.findall(r"cards in this game|NIGHT 1", text))
            # Neither does any harm if the screen has moved on by the time that it arrives.
            if "press Tab to see" in text:
                program.send("\t")
            elif button := re.search(r"[\[▸] (Ready|Ready to vote|Vote for nobody) [\]◂]", text):
                program.send(click_on(text, button[0]))
        end = display.text
        program.sendintr()
        program.expect(pexpect.EOF, PATIENCE)
    assert program.exitstatus == 0
    assert seen == {"cards in this game", "NIGHT 1"}
    verified = transcript_in(program.before.rpartition("\x1b[?1049l")[2])
    assert f"THE {verified.verdict.upper()} WIN" in end or verified.verdict == "draw"
    assert ("Your team won" in end) == ("Ada" in verified.winners)


def test_a_game_through_plain_lines_from_a_pipe():
    played = subprocess.run(
        [sys.executable, *SOLO, "--plain"], input="1\n" * 100, capture_output=True, text=True, cwd=ROOT
    )
    assert (played.returncode, played.stderr) == (0, "")
    assert "Night 1." in played.stdout and "Still on the farm" in played.stdout
    assert "\x1b" not in played.stdout and ", on team " not in played.stdout
    assert transcript_in(played.stdout).verdict in ("chickens", "foxes", "draw")
