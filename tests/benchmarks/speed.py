"""The table of targets."""

from tests.benchmarks import chicken, moves, shuffle
from tests.benchmarks.unit import multiplication

DEAL_TARGETS = {20: 8_000}
NIGHT_TARGETS = {(8, "all"): 5_500, (20, "all"): 24_000}


def row(work, figure, parts="", target=None, form=",.0f"):
    met = f"{target:,}: {'met' if figure <= target else f'{figure / target - 1:.0%} over'}" if target else ""
    print(f"| {work} | {figure:{form}} | {parts} | {met} |", flush=True)


def main():
    print("| Work | Cost | Of which | Target |\n|---|---|---|---|")
    proving, verifying, both = shuffle.medians()
    row("Shuffle 33 cards, prove and verify", both, f"proving {proving:.0f}, verifying {verifying:.0f}", 500)
    for roles in ("basic", "all"):
        for size in (8, 20):
            deal, den, steps, night = chicken.medians(size, roles)
            table, parts = f"{size} seats, {roles} roles", f"steps {steps:,.0f}, den {den:,.0f}"
            row(f"Deal and Meeting, {table}", deal, target=DEAL_TARGETS.get(size))
            row(f"A Night, {table}", night, parts, NIGHT_TARGETS.get((size, roles)))
    for name, move in moves.MOVES.items():
        row(f"Forest: {name}", moves.cost(*move), target=600)
    print(f"\nOne multiplication took {multiplication() * 1e6:.0f} µs.")
