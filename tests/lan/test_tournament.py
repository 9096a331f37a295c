from pathlib import Path

import pytest

ENTRANTS = 16

pytestmark = pytest.mark.slow


def resign_all_but(players, round, spared=()):
    """Every node checks every game, so to keep the evening short the first seat of each table resigns."""
    for table in players["H2"].wait_for("round_paired", round=round)["pairing"]["tables"]:
        if table not in spared:
            players[table[0]].wait_for("round_paired", round=round)
            players[table[0]].send(resign=True)


def hand_in_round_2(player):
    since = player.events.index(player.wait_for("round_paired", round=2))
    return player.until(lambda: [each for each in player.events[since:] if each["event"] == "hand_dealt"])[0]


def test_sixteen_nodes_finish_a_swiss_without_its_host_and_through_a_crash(virtual_lan):
    hosts = {host.name: host for host in virtual_lan(ENTRANTS).hosts}
    options = "--players", ENTRANTS, "--rounds", 2, "--points", 16
    players = {"H1": hosts["H1"].play("tournament", "host", "forest", *options)}
    address = players["H1"].wait_for("tournament_lobby")["addresses"][0]
    for name in list(hosts)[1:]:
        players[name] = hosts[name].play("tournament", "join", *([] if name == "H2" else [address]))
    resign_all_but(players, 1)

    organiser = players.pop("H1")
    tables = organiser.wait_for("round_paired", round=2)["pairing"]["tables"]
    organiser.send(leave=True)
    organiser.finish()
    victim, rival = played = next(table for table in tables if "H1" not in table)
    resign_all_but(players, 2, spared=[played, *(table for table in tables if "H1" in table)])

    dealt = hand_in_round_2(players[victim])
    players[victim].kill()
    players[victim] = hosts[victim].play("resume")
    assert hand_in_round_2(players[victim]) == dealt
    for name in played:
        players[name].answer(lambda prompt: prompt["options"][0])

    results = [player.wait_for("tournament_result") for player in players.values()]
    for player in players.values():
        player.finish()
    assert len({result["digest"] for result in results}) == 1
    assert len({Path(result["record"]).read_bytes() for result in results}) == 1
    rows = {row["name"]: row for row in results[0]["standings"]}
    assert len(rows) == ENTRANTS and rows["H1"]["status"] == "withdrawn"
    assert {rows[name]["rounds"][1]["fate"] for name in (victim, rival)} == {"lost", "won"}
    assert max(players[victim].wait_for("match_ended")["totals"].values()) >= 16
    assert results[0]["digest"] in hosts["H1"].lanfox("verify", results[0]["record"]).finish()
