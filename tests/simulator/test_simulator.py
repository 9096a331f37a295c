"""A quick batch, and bugs planted to show that each invariant can fail."""

import dataclasses
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from lanfox.dealer import SeatsLeft
from lanfox.games import GAMES
from lanfox.log.chain import Chain
from lanfox.log.laptops import Laptops
from lanfox.log.records import Handover
from lanfox.sealed import turn_taker as stage
from lanfox.sealed.keeper import Keeper
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Ended
from lanfox.storage.journal import Journal
from lanfox.table.seating import Scoresheet
from tests.sealed.repeats import remember_checks
from tests.simulator import party
from tests.simulator.evening import TOYS, simulate_evening
from tests.simulator.mishaps import Mishaps
from tests.simulator.modified import Peeking, SoreLoser, SpendingABot
from tests.simulator.party import KINDS, Kind, simulate
from tests.simulator.referee import Broken
from tests.table.parlour import PARLOUR
from tests.tournament.room import share_checks


@pytest.fixture
def parlour(monkeypatch):
    """A game of a few cheap steps, so that the time goes into mishaps."""
    monkeypatch.setitem(GAMES, PARLOUR.name, PARLOUR)
    monkeypatch.setitem(KINDS, PARLOUR.name, Kind((3, 4, 5), ({},), 14, 0))
    return PARLOUR.name


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_every_game_survives_its_mishaps(game, seed):
    assert simulate(seed, game).mishaps


@pytest.mark.slow
def test_a_batch_of_short_games_survives_every_kind_of_departure(parlour):
    reports = [simulate(seed, parlour) for seed in range(24)]
    reasons = {departure.split()[-1] for report in reports for departure in report.departures}
    assert reasons == {"left", "dropped", "cheated"}
    assert sum("served" in report.verdicts for report in reports) > len(reports) / 2


@pytest.mark.slow
def test_a_seed_reproduces_a_run_in_another_process():
    command = [sys.executable, "-m", "tests.simulator", "--games=1", "--seed=4", "--verbose"]
    environment = {**os.environ, "PYTHONHASHSEED": "random"}
    run = subprocess.run(
        command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0
    assert run.stdout.splitlines()[0] == f"seed 4: {simulate(4)}"


def hand_over_an_old_log(patch):
    publish = Keeper.publish

    def forgetful(keeper, statement):
        if isinstance(statement, Handover):
            statement = replace(statement, standing=keeper.chain.marks[-3:][0].standing)
        publish(keeper, statement)

    patch.setattr(Keeper, "publish", forgetful)


def hand_over_an_old_log_and_go_back_to_it(patch):
    hand_over_an_old_log(patch)
    rewind = Keeper._rewind

    def reckless(keeper, *arguments):
        with patch.context() as meanwhile:
            meanwhile.setattr(Chain, "anchor", keeper.chain.marks[0].standing)
            rewind(keeper, *arguments)

    patch.setattr(Keeper, "_rewind", reckless)


def send_before_saving(patch):
    patch.setattr(Journal, "flush", lambda journal: None)


def resume_without_the_journal(patch):
    start = Node.__init__

    def afresh(node, charter, script, signer, seed, saved):
        start(node, charter, script, signer, seed[::-1] if saved else seed)

    patch.setattr(Node, "__init__", afresh)


def end_on_a_digest_of_ones_own(patch):
    work = Node.work

    def selfish(node):
        outputs = work(node)
        own = node.seats[0].encode()
        return outputs and [
            dataclasses.replace(o, digest=own) if isinstance(o, Ended) else o for o in outputs
        ]

    patch.setattr(Node, "work", selfish)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (hand_over_an_old_log, "never ended|gave up with .* still here"),
        (hand_over_an_old_log_and_go_back_to_it, "confirmed is undone"),
        (send_before_saving, "sent what its disk didn't hold yet"),
        (resume_without_the_journal, "signed one step twice.*is honest, and was said to have"),
        (end_on_a_digest_of_ones_own, "honest nodes disagree"),
    ],
)
def test_a_planted_bug_is_caught(parlour, monkeypatch, plant, finding):
    plant(monkeypatch)
    monkeypatch.setattr(party, "MODIFIED_SHARE", 0)
    monkeypatch.setattr(party, "STUCK", 150)  # only a modified node can rightly hold a game up for longer
    for seed in range(40):
        try:
            simulate(seed, parlour)
        except Broken as broken:
            if re.search(finding, str(broken)):
                return
    pytest.fail("the simulator missed the bug")


PRIZE = {"settings": ({"roles": "fox, prize"},), "steps": 1, "players": (5,), "bots": (0,)}


def hold_nobody_to_the_worst(patch):
    patch.setattr(stage, "LeftWhileOpening", SeatsLeft)


def let_each_seat_leave_alone(patch):
    patch.setattr(Laptops, "mates_of", lambda laptops, seat: (seat,))


def wait_for_every_signature(patch):
    patch.setattr(Keeper, "verdict_stands", False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("modification", "game", "kind", "plant", "finding"),
    [
        (Peeking, "outfoxed", {}, hold_nobody_to_the_worst, "a second throw"),
        (
            Peeking,
            "chicken",
            {"settings": ({"roles": "fox, prize"},), "steps": 1},
            hold_nobody_to_the_worst,
            "count",
        ),
        (SpendingABot, "chicken", {"bots": (1,), "players": (6,)}, let_each_seat_leave_alone, "a new deal"),
        (SoreLoser, "forest", {}, wait_for_every_signature, "a void match"),
    ],
)
def test_a_modified_node_gains_only_if_its_guard_is_taken_out(
    monkeypatch, modification, game, kind, plant, finding
):
    monkeypatch.setitem(KINDS, game, dataclasses.replace(KINDS[game], **kind))
    monkeypatch.setattr(party, "MODIFIED", (modification,))
    monkeypatch.setattr(party, "MODIFIED_SHARE", 1)
    monkeypatch.setattr(Mishaps, "pick", lambda mishaps: mishaps.snap_links)
    for seed in range(60):
        try:
            with monkeypatch.context() as patch:
                remember_checks(patch)  # not for the run without the bug, where a message may mean otherwise
                plant(patch)
                simulate(seed, game)
        except Broken as broken:
            assert finding in str(broken)
            assert "unfinished" not in simulate(seed, game).verdicts
            return
    pytest.fail("the simulator missed the gain")


def test_a_leaver_does_not_count_towards_the_majority_that_could_drop_a_staller():
    report = simulate(169)
    assert [mishap.split()[0] for mishap in report.mishaps[:2]] == ["Stalling", "leave"]
    assert report.verdicts == ("unfinished",)


@pytest.fixture
def toys(monkeypatch):
    share_checks(monkeypatch)
    for game in TOYS:
        monkeypatch.setitem(GAMES, game.name, game)


@pytest.mark.parametrize("first", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(20, 200, 20))])
def test_whole_evenings_stay_in_one_room(toys, first):
    reports = [simulate_evening(seed) for seed in range(first, first + 20)]
    assert {report.kind for report in reports} == {"table", "tournament"}
    assert sum(report.results["finished"] for report in reports) > len(reports)


@pytest.mark.parametrize("seed", [228, 610, 2063, 2990, 4590, 4705, 5130, 5180, 6800])
def test_evenings_that_are_hard_to_bring_together(toys, seed):
    assert simulate_evening(seed).longest_apart <= 15


@pytest.mark.slow
@pytest.mark.parametrize(
    ("where", "bug", "complaint"),
    [
        ("lanfox.table.room.room.STAND_IN_AFTER", 1e6, "in no lobby"),
        ("lanfox.table.room.room.Room._seniority", lambda room, keys: 0, "several lobbies"),
        ("lanfox.p2p.dialler.FIRST_RETRY", 1e6, "doesn't reach everyone"),
        ("lanfox.table.room.host.merged", lambda sheet, claims: Scoresheet(), "is said to have played"),
    ],
)
def test_a_room_that_falls_apart_is_noticed(toys, monkeypatch, where, bug, complaint):
    monkeypatch.setattr(where, bug)
    complaints = ""
    for seed in range(1, 200):
        try:
            simulate_evening(seed)
        except Broken as broken:
            if complaint in (complaints := complaints + str(broken)):
                break
    assert complaint in complaints
