"""Real processes finish a game on a network that misbehaves."""

import json
import re
from pathlib import Path

import pytest

from tests.lan.party import Party

UNHURRIED = ("--night", 0, "--day", 0)

pytestmark = pytest.mark.slow


def test_the_host_vanishes_for_good_at_night(virtual_lan):
    party = Party(virtual_lan(6).hosts, "--grace", 1, *UNHURRIED).play_until_night()
    host, *guests = party.players
    party.hosts[0].unplug()
    host.kill()
    result = party.finish(guests)
    assert party.departures(guests[0]) == {"H1": "dropped"}
    verified = json.loads(party.hosts[1].lanfox("verify", result["transcript"], "--json").finish())
    assert [departure["seat"] for departure in verified["departures"]] == ["H1"]


def test_a_player_is_killed_and_resumes_with_the_same_card(virtual_lan):
    party = Party(virtual_lan(5).hosts, *UNHURRIED).play_until_night()
    party.players[2].kill()
    party.players[0].wait_for("reach", silent=["H3"])
    party.players[2] = party.hosts[2].play("resume")
    assert party.players[2].wait_for("card_dealt")["role"] == party.cards["H3"]
    party.finish()
    assert party.departures(party.players[0]) == {}


def test_with_multicast_blocked_one_address_leads_to_everyone(virtual_lan):
    lan = virtual_lan(6)
    lan.block_multicast()
    *hosts, spectator = lan.hosts
    party = Party(hosts, *UNHURRIED, join=[hosts[0].address]).play_until_night()
    assert "lanfox doctor" in spectator.lanfox("tables", "--wait", 2).finish()
    party.players[0].send(leave=True)  # the rest can't be relying on the one address that they were given
    party.players[0].finish()
    party.finish(party.players[1:])
    assert party.departures(party.players[1]) == {"H1": "left"}


def test_three_of_five_hosts_refuse_incoming_connections(virtual_lan):
    hosts = virtual_lan(5, firewalls=True).hosts
    for host in hosts[:3]:  # the table's own host among them
        host.refuse_incoming()
    party = Party(hosts, *UNHURRIED)
    party.finish()
    assert party.departures(party.players[0]) == {}


def test_a_host_changes_its_address_at_night(virtual_lan):
    party = Party(virtual_lan(5).hosts, *UNHURRIED).play_until_night()
    party.hosts[0].move_to("10.77.0.101")
    party.finish()
    assert party.departures(party.players[1]) == {}


def test_hosts_advertise_unreachable_addresses_as_well(virtual_lan):
    hosts = virtual_lan(5).hosts
    for number, host in enumerate(hosts, 1):
        host.add_dead_end("eth0", f"10.9.0.{number}")  # looks as good as the Wi-Fi, and swallows packets
        host.add_dead_end("docker0", "172.17.0.1")  # leads back to whoever dials it
    party = Party(hosts, *UNHURRIED)
    assert "10.9.0.1" in party.players[0].wait_for("lobby")["addresses"]
    party.finish()


def test_a_minority_is_cut_off_and_comes_back(virtual_lan):
    lan = virtual_lan(5)
    party = Party(lan.hosts, *UNHURRIED).play_until_night()
    lan.split(lan.hosts[3:])
    party.players[0].wait_for("reach", lambda reach: sorted(reach["silent"]) == ["H4", "H5"])
    party.players[4].wait_for("reach", lambda reach: sorted(reach["silent"]) == ["H1", "H2", "H3"])
    lan.heal()
    party.finish()
    assert party.departures(party.players[0]) == {}


def test_a_stranger_floods_the_port_from_the_lobby_to_the_end(virtual_lan):
    *hosts, outsider = virtual_lan(6).hosts
    stranger = outsider.python("-m", "tests.lan.stranger", hosts[0].address)
    party = Party(hosts, *UNHURRIED).play_until_night()
    so_far = len(stranger.events)
    stranger.until(lambda: len(stranger.events) > so_far + 1)
    statuses = [Path(f"/proc/{player.popen.pid}/status").read_text() for player in party.players[:2]]
    flooded, spared = (int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) for status in statuses)
    assert flooded - spared < 30_000
    party.finish()
    assert stranger.popen.poll() is None
