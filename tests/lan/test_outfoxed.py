import json

import pytest

pytestmark = pytest.mark.slow


def test_four_hosts_finish_a_case_whose_transcript_verifies(virtual_lan):
    first, *others = virtual_lan(4).hosts
    players = [first.play("host", "outfoxed", "--players", "4", "--fox-speed", "5", "--auto")]
    players += [host.play("join", "--auto") for host in others]

    results = [player.wait_for("result") for player in players]
    [(digest, verdict)] = {(result["digest"], result["verdict"]) for result in results}
    closed = players[0].wait_for("case_closed")
    assert closed["verdict"] == verdict and len(closed["outfit"]) == 3
    assert len(results[0]["winners"]) == (4 if verdict == "solved" else 0)
    for player in players:
        player.finish()
    verified = json.loads(first.lanfox("verify", results[3]["transcript"], "--json").finish())
    assert (verified["digest"], sorted(verified["seats"])) == (digest, ["H1", "H2", "H3", "H4"])


def test_two_who_share_a_laptop_finish_the_case_after_the_other_laptop_leaves(virtual_lan):
    one, two = virtual_lan(2).hosts
    family = one.play(
        "host", "outfoxed", "--players", "3", "--fox-speed", "5", "--first", "H2", "--name", "Kid"
    )
    guest = two.play("join")
    guest.wait_for("prompt", kind="goal")
    guest.send(leave=True)
    family.answer(lambda prompt: prompt["default"])

    family.wait_for("result")
    assert family.wait_for("case_resealed")["left"] == ["H2"]
    assert {event["seat"] for event in family.events if event["event"] == "prompt"} == {"H1", "Kid"}
    assert family.wait_for("case_closed")["thief"]
