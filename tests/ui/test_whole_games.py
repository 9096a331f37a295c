"""The real program, with the real protocol, played from the deal to the result."""

import re
import subprocess
import sys
from pathlib import Path

import pyte
import pytest

from lanfox.table.transcripts import verify_file
from tests.ui.terminal import PATIENCE, Display, click_on

SOLO = ["-m", "lanfox", "solo", "chicken", "--players", "5", "--name", "Ada"]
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
        while "Enter rematch" not in display.text:
            stream.feed(program.read_nonblocking(65536, PATIENCE))
            text = display.text
            seen.update(re.findall(r"cards in play|NIGHT 1|DAWN", text))
            if "Enter go on" in text:
                program.send(click_on(text, "Enter go on"))
            elif button := re.search(r"[\[▸] (Ready|Ready to vote) [\]◂]", text):
                program.send(click_on(text, button[0]))
            elif "Enter vote" in text:
                program.send(click_on(text, "Enter vote"))
        end = display.text
        program.sendintr()
        program.expect(pexpect.EOF, PATIENCE)
    assert program.exitstatus == 0
    assert seen == {"cards in play", "NIGHT 1", "DAWN"}
    verified = transcript_in(program.before.rpartition("\x1b[?1049l")[2])
    assert f"THE {verified.verdict.upper()} WIN" in end or verified.verdict == "draw"
    assert ("Your team won" in end) == ("Ada" in verified.winners)


def test_a_game_through_plain_lines_from_a_pipe():
    played = subprocess.run(
        [sys.executable, *SOLO, "--plain"], input="1\n" * 100, capture_output=True, text=True, cwd=ROOT
    )
    assert (played.returncode, played.stderr) == (0, "")
    assert "Night 1." in played.stdout and "Still on the farm" in played.stdout
    assert "\x1b" not in played.stdout and "You are a" not in played.stdout
    assert transcript_in(played.stdout).verdict in ("chickens", "foxes", "draw")
