"""A game out of a tournament's record."""

import json

import pytest

from lanfox.cli import main
from tests.tournament.sample import FROZEN

[FIRST_ROUND, *_] = json.loads(FROZEN.with_suffix(".json").read_text())["rounds"]
[(SEATS, OUTCOME)] = [
    game
    for game in zip(FIRST_ROUND["pairing"]["tables"], FIRST_ROUND["outcomes"], strict=True)
    if game[1]["points"]
]


@pytest.mark.parametrize("typed", [SEATS[1].upper(), SEATS[1][:-1], f"{SEATS[1]}\u0301"])
def test_a_game_is_picked_by_its_round_and_a_player(typed, capsys):
    assert main(["replay", str(FROZEN), "--round", "1", "--player", typed, "--json"]) == 0
    started, *_, ended, result = map(json.loads, capsys.readouterr().out.splitlines())
    assert (started["seats"], started["you"]) == (SEATS, [])
    assert [ended["totals"][seat] for seat in SEATS] == OUTCOME["points"]
    assert result["winners"] == OUTCOME["winners"]


@pytest.mark.parametrize(
    ("kept", "picked", "status", "reason"),
    [
        (None, [], 2, "give both --round R and --player NAME"),
        (None, ["--round", "9", "--player", "Zed"], 1, 'no game of "Zed" in round 9'),
        (5000, ["--round", "1", "--player", SEATS[0]], 1, "cut short"),
    ],
)
def test_what_cannot_be_replayed_is_refused(kept, picked, status, reason, tmp_path, capsys):
    (tmp_path / "record").write_bytes(FROZEN.read_bytes()[:kept])
    assert main(["replay", str(tmp_path / "record"), *picked]) == status
    assert reason in capsys.readouterr().err
