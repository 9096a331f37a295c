from dataclasses import replace
from ipaddress import ip_address

import pytest

from lanfox.cli import main
from lanfox.cli.doctor import diagnose
from lanfox.cli.firewall import explain_firewall
from lanfox.net import listener
from lanfox.net.address import DEFAULT_PORT
from lanfox.net.interfaces import Interface
from lanfox.net.survey import Survey


def on(**addresses):
    return {"interfaces": [Interface(name, ip_address(ip)) for name, ip in addresses.items()]}


HEALTHY = Survey(
    **on(en0="192.168.1.5"), port=DEFAULT_PORT, reaches_itself=True, has_mdns_port=True, hears_itself=True
)


def test_a_healthy_laptop_has_no_problem_but_hears_of_client_isolation():
    findings = list(diagnose(HEALTHY, "linux"))
    assert [finding.level for finding in findings] == ["ok", "ok", "ok", "note"]
    assert "client isolation" in findings[-1].text


@pytest.mark.parametrize(
    ("fault", "system", "level", "words"),
    [
        (on(lo="127.0.0.1"), "linux", "PROBLEM", "isn't on a local network"),
        (on(en0="169.254.3.3"), "darwin", "PROBLEM", "No router gave 169.254.3.3"),
        (on(en0="192.168.1.5", utun4="10.8.0.2"), "darwin", "note", "10.8.0.2 (utun4) looks like a VPN"),
        ({}, "wsl", "note", "networkingMode=mirrored"),
        ({"port": DEFAULT_PORT + 1}, "linux", "note", "must type the port"),
        ({"port": "Can't listen."}, "linux", "PROBLEM", "Can't listen."),
        ({"reaches_itself": False}, "linux", "PROBLEM", "ufw allow"),
        ({"hears_itself": False}, "darwin", "PROBLEM", "Local Network"),
        ({"hears_itself": False}, "win32", "PROBLEM", "Allow an app through firewall"),
    ],
)
def test_each_fault_gets_the_cure_for_its_system(fault, system, level, words):
    findings = diagnose(replace(HEALTHY, **fault), system)
    assert any(finding.level == level and words in finding.text for finding in findings)


def test_on_loopback_it_really_listens_and_connects(capsys, monkeypatch):
    monkeypatch.setattr(listener, "USUAL_PORTS", [])
    assert main(["doctor", "--interface", "127.0.0.1"]) == 0
    assert "so a table would use" in " ".join(capsys.readouterr().out.split())


def test_the_firewall_question_is_explained_once_and_only_where_it_is_asked(capsys):
    explain_firewall(None, pause=False, platform="linux")
    explain_firewall("127.0.0.1", pause=False, platform="darwin")
    assert capsys.readouterr().err == ""
    for _ in range(2):
        explain_firewall(None, pause=False, platform="darwin")
    assert capsys.readouterr().err.count("macOS may ask") == 1
