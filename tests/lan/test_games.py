"""Whole games between real processes, and the tables that can't be joined."""

import json
import re

import pytest

from tests.lan.party import Party


def test_seven_hosts_find_each_other_and_finish_on_one_digest(virtual_lan):
    first, *others = hosts = virtual_lan(7).hosts
    players = [host.lanfox("join", "--auto", "--name", host.name) for host in others]
    players.append(first.lanfox("host", "chicken", "--players", 7, "--auto", "--name", first.name))
    said = [player.finish() for player in players]
    [digest] = {re.search(r"^Digest: ([0-9a-f]{64})$", lines, re.M)[1] for lines in said}

    first.unplug()
    transcript = re.search(r"^Transcript: (.*)$", said[0], re.M)[1]
    verified = json.loads(first.lanfox("verify", transcript, "--json").finish())
    assert (verified["digest"], sorted(verified["seats"])) == (digest, [host.name for host in hosts])


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_twenty_hosts_play_with_every_role(virtual_lan):
    party = Party(virtual_lan(20).hosts, "--roles", "all", "--night", 0, "--day", 0)
    assert len(set(party.cards.values())) == 10
    party.finish()
    assert party.departures(party.players[0]) == {}


@pytest.mark.slow
def test_a_table_is_listed_joined_by_name_and_watched_by_a_latecomer(virtual_lan):
    one, two, three = virtual_lan(3).hosts
    host = one.play("host", "forest", "--points", 16)
    table = host.wait_for("lobby")["table"]
    looks = (two.lanfox("tables", "--json", "--wait", seconds).finish() for seconds in (2, 10, 60))
    listing = json.loads(next(filter(None, looks)))
    assert (listing["table"], listing["address"], listing["seated"]) == (table, one.address, 1)

    guest = two.play("join", table.upper())
    guest.wait_for("lobby")
    host.send(start=True)
    host.wait_for("started")
    late = three.play("join", f"{one.address}:24369/")
    late.wait_for("caught_up")
    host.send(stay=True)
    for player in (host, guest):
        player.answer(lambda prompt: prompt["default"])
    assert late.wait_for("result")["digest"] == host.wait_for("result")["digest"]
    host.wait_for("lobby", lambda lobby: "H3" in [member["name"] for member in lobby["members"]])


@pytest.mark.slow
def test_a_table_that_cannot_be_reached_gets_one_sentence(virtual_lan):
    one, two = virtual_lan(2).hosts
    guests = {
        "No table is open at 10.77.0.2": one.lanfox("join", two.address, "--auto"),
        "same Wi-Fi": one.lanfox("join", "10.78.0.1", "--auto"),
    }
    for why, guest in guests.items():
        guest.finish(1)
        [sentence] = guest.errors.splitlines()
        assert why in sentence
