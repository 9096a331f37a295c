"""A long run: `python -m tests.simulator --games 1000`. To see one game again, `--seed N --games 1`."""

import argparse
import sys
import traceback
from collections import Counter
from multiprocessing import Pool

from pytest import MonkeyPatch

from lanfox.games import GAMES
from tests.sealed.repeats import remember_checks
from tests.simulator.party import simulate


def attempt(job):
    try:
        with MonkeyPatch.context() as patch:
            remember_checks(patch)  # it halves the time; the batch in the test suite shares nothing
            return job[0], simulate(*job)
    except Exception:
        return job[0], traceback.format_exc(limit=-6)


def main():
    parser = argparse.ArgumentParser("python -m tests.simulator", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="how many to play")
    parser.add_argument("--seed", type=int, default=0, help="of the first; each further game takes the next")
    parser.add_argument("--game", choices=GAMES, help="play only this one")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--verbose", action="store_true", help="print a line for each game")
    arguments = parser.parse_args()
    jobs = [(arguments.seed + number, arguments.game) for number in range(arguments.games)]
    tallies = {title: Counter() for title in ("games", "endings", "mishaps", "departures")}
    failed = []
    with Pool(arguments.jobs) as pool:
        for seed, report in pool.imap(attempt, jobs):
            if isinstance(report, str):
                failed.append(seed)
                print(f"seed {seed} FAILED\n{report}", flush=True)
                continue
            if arguments.verbose:
                print(f"seed {seed}: {report}", flush=True)
            tallies["games"][report.game] += 1
            tallies["endings"]["finished" if set(report.verdicts) - {"unfinished"} else "unfinished"] += 1
            tallies["mishaps"].update(mishap.split()[0] for mishap in report.mishaps)
            tallies["departures"].update(departure.split()[-1] for departure in report.departures)
    for title, tally in tallies.items():
        print(f"{title}: {', '.join(f'{count} {name}' for name, count in tally.most_common())}")
    print(f"{len(failed)} of {len(jobs)} games broke an invariant{f': seeds {failed}' if failed else ''}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
