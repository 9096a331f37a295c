"""What `verify` says that a transcript leaves open."""

from types import SimpleNamespace

import pytest

from lanfox.cli import main, verify
from lanfox.events import SeatLeft
from lanfox.games.chicken.events import GameEnded
from lanfox.games.chicken.roles import Role

CHEAT = SeatLeft("Ben", "cheated", 4, "sent a false shuffle")


@pytest.mark.parametrize(
    ("verdict", "events", "last_words"),
    [
        ("foxes", [GameEnded("foxes", "outnumbered", {"Ada": Role.FOX})], "Ada wins."),
        ("foxes", [GameEnded("foxes", "outnumbered", {"Ada": Role.FOX, "Cy": None})], "shown for Cy, so"),
        ("unfinished", [], "proves only how the game began"),
    ],
)
def test_cheats_missing_cards_and_a_missing_end_are_pointed_out(
    verdict, events, last_words, monkeypatch, capsys
):
    charter = SimpleNamespace(game="chicken", names=("Ada", "Ben", "Cy"))
    verified = SimpleNamespace(
        charter=charter, verdict=verdict, winners=("Ada",), digest=b"\xab", events=[CHEAT, *events]
    )
    monkeypatch.setattr(verify, "verify_file", lambda path: verified)
    assert main(["verify", "game.transcript"]) == 0
    valid, cheat, *_, last, digest = capsys.readouterr().out.splitlines()
    assert valid == "This is a valid transcript of Fox & Chicken, played by Ada, Ben and Cy."
    assert "Ben cheated" in cheat and last_words in last and digest == "Digest: ab"
