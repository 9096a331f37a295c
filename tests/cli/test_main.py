"""Usage errors, exit statuses, and ending without a traceback."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from lanfox import __version__
from lanfox.cli import main, rules
from lanfox.cli.arguments import COMMANDS, parse
from lanfox.games import GAMES
from tests.lan.processes import ROOT


@pytest.mark.parametrize(
    ("typed", "status", "words"),
    [
        ("hots chicken", 2, "did you mean `lanfox host`?"),
        ("xyzzy", 2, "choose solo, learn"),
        ("chicken", 2, "`lanfox host chicken`"),
        ("solo", 2, "which game"),
        ("solo chess", 2, 'no game "chess"'),
        ("solo chicken --play 5", 2, 'doesn\'t take "--play"'),
        ("solo chicken --players", 2, "--players expected one argument"),
        ("solo chicken --players five", 2, "--players must be a whole number"),
        ("solo chicken --players 4", 2, "5 to 20 players, not 4"),
        ("solo chicken --points 16", 2, "has no option --points"),
        ("solo chicken --players 5 --roles '3 fox'", 2, "Fox"),
        ("solo forest --points 17", 2, "Points to win can be"),
        ("solo forest --grace 0", 2, '--grace "0" is not a time from 1 second to 1 hour'),
        ("solo forest --grace 2 minutes", 2, "put quotes around it"),
        ("verify file:///a%00b", 2, "FILE must be the path of a file"),
        ("solo forest --name ' '", 2, "--name must not be empty"),
        ("solo forest --auto --plain --json", 2, "either --plain or --json"),
        ("host chicken --players 5 --bots 5", 2, "room for 4 bots"),
        ("solo forest --name Ada --name Ben", 2, "a laptop of their own"),
        ("resume --name Ada --name Ben", 2, "Give one --name"),
        ("host forest --port 65536", 2, "from 0 to 65535"),
        ("host forest --interface wlan99", 2, 'no interface "wlan99"'),
        ("join 127.0.0.1:99999 --auto --interface 127.0.0.1", 2, "A port is a number"),
        ("learn", 2, "which game"),
        ("--json learn forest", 2, "A lesson is for people"),
        ("replay no-such-file", 1, "no-such-file can't be read"),
        ("replay no-such-file --round 2", 2, "both --round R and --player NAME"),
        ("--auto", 2, "give a command"),
        ("verify", 2, "must give FILE"),
        ("verify no-such-file", 1, "no-such-file"),
        ("resume --auto --interface 127.0.0.1", 1, "no interrupted game"),
    ],
)
def test_a_mistake_gets_one_sentence(typed, status, words, capsys):
    assert main(shlex.split(typed)) == status
    [sentence] = capsys.readouterr().err.splitlines()
    assert words in sentence


def test_with_json_the_error_is_an_event_too(capsys):
    assert main(["solo", "chess", "--json"]) == 2
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {"event": "error", "message": printed.err.strip()}


def test_flags_may_come_before_the_command_and_its_case_is_forgiven():
    early = parse(["--plain", "--name", "Ada", "solo", "outfoxed", "--fox-speed=4"])
    assert (early.plain, early.json, early.settings) == (True, False, {"fox-speed": "4"})
    assert parse(["Host", "chicken"]).command == "host"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_its_flags_are_in_the_manual(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["help", command])
    flags = {word.strip("[],") for word in capsys.readouterr().out.split() if word.startswith(("--", "[--"))}
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [word for word in (f"lanfox {command}", *flags) if word not in manual] == []


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"lanfox {__version__}\n"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_rules(game, capsys):
    assert main(["rules", game.name.upper()]) == main(["rules"]) == 0
    printed = capsys.readouterr().out
    assert game.rules.strip() in printed and game.blurb in printed


def test_a_bug_is_one_sentence_and_a_report(monkeypatch, lanfox_home, capsys):
    monkeypatch.setattr(rules, "rules", lambda _: 1 // 0)
    assert main(["rules"]) == 1
    [sentence] = capsys.readouterr().err.splitlines()
    assert str(lanfox_home / "lanfox.log") in sentence
    assert "ZeroDivisionError" in (lanfox_home / "lanfox.log").read_text()


@pytest.mark.parametrize("typed", ["rules forest", "solo forest --json --level easy"])
def test_a_broken_pipe_is_quiet(typed):
    gone, pipe = os.pipe()
    os.close(gone)
    command = [sys.executable, "-m", "lanfox", *typed.split()]
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (done.returncode, done.stderr) == (1, b"")
