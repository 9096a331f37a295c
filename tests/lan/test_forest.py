from random import Random

import pytest

pytestmark = pytest.mark.slow


def test_two_hosts_finish_a_match_whose_transcript_verifies(virtual_lan):
    first, second = virtual_lan(2).hosts
    random = Random(0)
    bot = first.play("host", "forest", "--players", "2", "--points", "16", "--auto")
    program = second.play("join").answer(lambda prompt: random.choice(prompt["options"]))

    results = [process.wait_for("result") for process in (bot, program)]
    ended = program.wait_for("match_ended")
    assert results[0]["digest"] == results[1]["digest"]
    assert results[0]["winners"] == results[1]["winners"] == [ended["winner"]]
    assert ended["totals"][ended["winner"]] >= 16

    hands = [process.wait_for("hand_dealt")["cards"] for process in (bot, program)]
    assert len({*hands[0], *hands[1], program.wait_for("decree_turned")["card"]}) == 27
    for process, result, other in zip((bot, program), results, (second, first), strict=True):
        process.finish()
        assert ended["winner"] in other.lanfox("verify", result["transcript"]).finish()
