"""Swiss tournaments of the real Forest on the simulator, and `lanfox verify` on their records.

It needs `os.wait4`, which Windows lacks, and about 3 GB of disk: each of the 64 laptops keeps every game.
"""

import gc
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from lanfox.tournament.events import Timing
from tests.simulator.world import run
from tests.tournament.room import share_checks
from tests.tournament.tally import work_in_round

EVENINGS = ((8, 3), (64, 4))  # entrants and rounds
KINDS = ("games checked", "facts checked", "frames received", "bytes received")


def play(folder, entrants, rounds):
    """The record, and the most work that a node did in round 2."""

    async def story(world):
        terms = {"rounds": rounds, "settings": {"points": "16", "level": "easy"}, "timing": Timing(pause=0)}
        room, work = await work_in_round(world, patch, entrants, 2, **terms)
        return room.record, work

    with pytest.MonkeyPatch.context() as patch:
        share_checks(patch)
        return run(story, folder)


def verify(record):
    """The CPU seconds and the peak megabytes of the command."""
    # Through a small process, since a child's peak starts from its parent's.
    measure = (
        "import os, subprocess, sys;"
        "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "_, status, usage = os.wait4(child.pid, 0);"
        "print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss); sys.exit(status != 0)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "lanfox", "verify", record]
    seconds, peak = map(float, subprocess.check_output(command).split())
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def main():
    if not hasattr(os, "wait4"):
        return
    gc.set_threshold(200_000)
    columns = [
        "Entrants",
        "Games",
        *(kind.capitalize() for kind in KINDS),
        "Record",
        "`verify`",
        "A game",
        "Peak",
    ]
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for entrants, rounds in EVENINGS:
        with TemporaryDirectory() as folder:
            record, work = play(Path(folder), entrants, rounds)
            games, (seconds, peak) = rounds * entrants // 2, verify(record)
            row = [
                entrants,
                games,
                *(f"{work[kind]:,}" for kind in KINDS),
                f"{record.stat().st_size / 1e6:.1f} MB",
            ]
            row += [f"{seconds:.1f} s", f"{seconds / games:.2f} s", f"{peak:.0f} MB"]
            print(f"| {' | '.join(map(str, row))} |", flush=True)
