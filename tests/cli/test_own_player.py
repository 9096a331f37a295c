"""The manual's example player, taken from its page, plays each game. Then its seat is replayed."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from lanfox.cli import main
from lanfox.games import GAMES
from tests.lan.processes import ROOT

PAGE = (ROOT / "docs/own-player.md").read_text("utf-8")
# The real command, which also copies what it prints to a file.
OVERHEARD = """
import sys
from lanfox.cli import main
from lanfox.ui.headless import json_lines
def write(event, write=json_lines.write, copy=open(sys.argv.pop(1), "ab", 0)):
    copy.write(json_lines.msgspec.json.encode(event) + b"\\n")
    write(event)
json_lines.write = write
raise SystemExit(main())
"""
PRIVATE = {"card_dealt", "pack_met", "pack_decided", "hand_dealt", "card_drawn", "card_buried"}


@pytest.mark.parametrize("game", GAMES)
def test_the_example_plays_a_whole_game_which_a_replay_tells_again(game, tmp_path, capsys):
    (tmp_path / "player.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.S)[1])
    typed = shlex.split(re.search(rf"player.py lanfox (solo {game}.*)", PAGE)[1])
    lanfox = [sys.executable, "-c", OVERHEARD, tmp_path / "heard", *typed]
    played = subprocess.run(
        [sys.executable, tmp_path / "player.py", *lanfox], cwd=ROOT, capture_output=True, text=True
    )
    assert (played.returncode, played.stderr) == (0, "")
    live = [json.loads(line) for line in (tmp_path / "heard").read_text("utf-8").splitlines()]
    [result] = [event for event in live if event["event"] == "result"]
    late = "Refused: That question isn't open.\n"  # a ghost's guess can be overtaken by the end
    assert (
        played.stdout.replace(late, "")
        == f"{'Won' if 'Robin' in result['winners'] else 'Lost'}. {result['transcript']}\n"
    )

    assert main(["replay", result["transcript"], "--json"]) == 0
    started, *replayed = map(json.loads, capsys.readouterr().out.splitlines())
    assert started["you"] == ["Robin"]
    places = [(event.pop("chapter"), event.pop("move")) for event in replayed]
    assert places == sorted(places) and places[0] == (1, 1)
    kinds = {event["event"] for event in replayed} | PRIVATE
    assert replayed == [event for event in live if event["event"] in kinds]
    assert bool(PRIVATE & {event["event"] for event in replayed}) == (game != "outfoxed")
