"""Fox & Chicken: one node's work, in multiplications."""

from statistics import median
from time import process_time

from lanfox.games.chicken import CHICKEN
from lanfox.games.chicken.events import DawnBroke
from tests.benchmarks.unit import multiplication
from tests.sealed.table import Table

RUNS = 7
SLICE = 0.01  # seconds of work between two readings of the unit, which drifts on a shared machine
BEATS = 45  # a Night that takes all of its time


class Meter:
    """The CPU time of one Node: all that it decodes, checks, proves, signs and encodes."""

    def __init__(self, node):
        self._work, self._seconds, self._idle = 0, 0, False
        for name in ("work", "receive", "beat", "choose", "say", "point"):
            setattr(node, name, self._timed(getattr(node, name)))

    def _timed(self, method):
        def timed(*arguments):
            if self._idle and method.__name__ == "work":
                return None  # The test table polls. The shell sleeps until there is an input.
            began = process_time()
            result = method(*arguments)
            self._seconds += process_time() - began
            if self._seconds > SLICE:
                self._convert()
            self._idle = method.__name__ == "work" and result is None
            return result

        return timed

    def read(self, action):
        self._work = self._seconds = 0
        action()
        self._convert()
        return self._work

    def _convert(self):
        self._work, self._seconds = self._work + self._seconds / multiplication(100), 0


def first_night(size, roles, seed):
    """Ada has a laptop to herself. Returns her work for the deal, the den's beats, and the rest."""
    table = Table(CHICKEN, size, {"roles": roles}, seed=seed, apart=["Ada"])
    ada, player = table.laptop("Ada"), table.players["Ada"]
    meter = Meter(ada.node)
    for each in table.players.values():
        each.chatter = lambda prompt: ()  # The den's traffic doesn't depend on what is said.
    deal = meter.read(table.settle)
    table.play(until=lambda: all(laptop.node.awaited.den for laptop in table.laptops))
    table.settle()
    den = meter.read(lambda: [table.beat() for _ in range(BEATS)])
    rest = meter.read(lambda: table.play(until=lambda: player.seen(DawnBroke)))
    return deal, den, rest


def main():
    print("| Seats | Roles | Deal and Meeting | A Night's steps | 45 beats of the den | Both |")
    print("|---|---|---|---|---|---|")
    for roles in ("basic", "all"):
        for size in (8, 20):
            runs = [first_night(size, roles, seed) for seed in range(RUNS)]
            columns = zip(*[(deal, steps, den, steps + den) for deal, den, steps in runs], strict=True)
            print(
                f"| {size} | {roles} | {' | '.join(f'{median(each):,.0f}' for each in columns)} |", flush=True
            )
    print(f"One multiplication took {multiplication() * 1e6:.0f} µs.")
