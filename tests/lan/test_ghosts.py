"""Ghosts and the true story, between real processes that play through JSON lines."""

import pytest

from lanfox.games.chicken.roles import Role
from tests.lan.party import Party

pytestmark = pytest.mark.slow


def test_ghosts_chat_and_guess_and_one_that_dies_leaves_a_gap(virtual_lan):
    party = Party(virtual_lan(5).hosts, "--night", 0, "--day", 0)
    fox, eaten, chased, *others = sorted(party.players, key=lambda p: party.cards[p.name] is not Role.FOX)
    plan = {"night 1": eaten.name, "vote 1": chased.name, "guess 1": fox.name}

    def play_until_day(number):
        def policy(prompt):
            return None if prompt["key"] == f"day {number}" else plan.get(prompt["key"], prompt["default"])

        for player in party.players:
            player.answer(policy)

    play_until_day(2)
    for ghost in (eaten, chased):
        ghost.wait_for("guessed", answers=[fox.name])
    play_until_day(3)
    for ghost in (eaten, chased):
        ghost.wait_for("day_began", day=3)
    chased.send(say="Boo")
    eaten.wait_for("ghost_said", seat=chased.name, text="Boo")
    eaten.send(say="Boo yourself")
    chased.wait_for("ghost_said", seat=eaten.name, text="Boo yourself")
    chased.kill()

    party.finish([fox, eaten, *others])
    for player in (fox, *others):
        assert not any("Boo" in line for line in player.lines)
        checked, story, guesses = map(
            player.wait_for, ["disclosures_checked", "true_story", "guesses_opened"]
        )
        assert player.events.index(guesses) < player.events.index(player.wait_for("result"))
        assert (checked["missing"], checked["false"]) == ([chased.name], [])
        assert story["nights"][0]["pack"] == [{"seats": [fox.name], "at": eaten.name, "fate": "eaten"}]
        assert story["nights"][0]["gaps"] == [chased.name]
        assert {guess["seat"]: (guess["fate"], guess["right"]) for guess in guesses["guesses"]} == {
            eaten.name: ("scored", [fox.name]),
            chased.name: ("unopened", []),
        }
