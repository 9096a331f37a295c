"""Fox & Chicken: one node's work, in multiplications."""

from statistics import median

from lanfox.games.chicken import CHICKEN
from lanfox.games.chicken.events import DawnBroke
from tests.benchmarks.meter import metered
from tests.benchmarks.unit import multiplication
from tests.sealed.table import Table

RUNS = 7
BEATS = 45  # a Night that takes all of its time


def first_night(size, roles, seed):
    """Ada has a laptop to herself. Returns her work for the deal, the den's beats, and the rest."""
    table = Table(CHICKEN, size, {"roles": roles}, seed=seed, apart=["Ada"])
    ada, player = table.laptop("Ada"), table.players["Ada"]
    for each in table.players.values():
        each.chatter = lambda prompt: ()  # The den's traffic doesn't depend on what is said.
    with metered(ada.node) as meter:
        table.settle()
        deal = meter.read()
        table.play(until=lambda: all(laptop.node.awaited.den for laptop in table.laptops))
        table.settle()
        meter.read()  # The opening chat is neither.
        for _ in range(BEATS):
            table.beat()
        den = meter.read()
        table.play(until=lambda: player.seen(DawnBroke))
        rest = meter.read()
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
