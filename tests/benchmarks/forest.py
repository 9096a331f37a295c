"""The Forest: how well and how fast the default bot plays, and what the costliest moves take."""

from contextlib import ExitStack
from random import Random
from statistics import mean, median
from time import process_time

from lanfox.dealer.open import OpenDealer, SeededLuck
from lanfox.games.forest import FOREST
from tests.benchmarks.meter import metered
from tests.games.forest.rigged import play_on, rigged_table
from tests.games.forest.stacked import SEATS, stack

MATCHES = 200
REPEATS = 9

# Every move is in the first trick, when hands are fullest and least is ruled out.
MOVES = {  # Ben's highest Key, the moves before, and the move
    "Lead, or follow suit": (9, "", "6b"),
    "Show that a suit is missing": (9, "6b", "6k"),
    "Answer a Monarch with a 9": (9, "11k", "9k"),
    "Answer a Monarch with a 6": (6, "11k", "6k"),
    "Answer a Monarch with a Woodcutter, and draw": (5, "11k", "5k"),
    "Bury a card": (5, "11k 5k", "2k"),
    "Fox off suit, and its swap": (9, "6b", "3m 6k"),
}


def pile(highest):
    ben = [*(f"{rank}k" for rank in range(1, highest + 1)), *(f"{rank}m" for rank in range(1, 14 - highest))]
    return stack(ada="1b 2b 3b 4b 5b 6b 7b 8b 9b 10b 11b 11k 11m", ben=" ".join(ben), decree="10m", deck="9m")


class Timed:
    def __init__(self, bot, thoughts):
        self.bot, self.see, self.thoughts = bot, bot.see, thoughts

    def choose(self, prompt):
        began = process_time()
        choice = self.bot.choose(prompt)
        self.thoughts.append(process_time() - began)
        return choice


def duel(level, rival):
    """The matches that `level` wins, and the CPU seconds of each of its moves."""
    wins, thoughts = 0, []
    for seed in range(MATCHES):
        bots = {
            seat: FOREST.bot(seat, FOREST.tidy({"level": each}), Random(f"{seat} {seed}"))
            for seat, each in zip(SEATS, (level, rival), strict=True)
        }
        bots["Ada"] = Timed(bots["Ada"], thoughts)
        wins += "Ada" in OpenDealer(bots, SeededLuck(seed)).run(FOREST.prepare({}, SEATS))
    return wins, thoughts


def cost(highest, before, move, apart):
    """Multiplications from the choice until the next question."""
    costs = []
    for seed in range(REPEATS):
        table = play_on(rigged_table(pile(highest), before, seed, apart))
        with ExitStack() as stack:
            meters = [stack.enter_context(metered(laptop.node)) for laptop in table.laptops]
            play_on(table, move)
            costs.append(sum(meter.read() for meter in meters))
    return median(costs)


def print_moves():
    print("| Move | Proved once and verified once | Both laptops together |\n|---|---|---|")
    for name, moves in MOVES.items():
        figures = (f"{cost(*moves, apart):,.0f}" for apart in ((), SEATS))
        print(f"| {name} | {' | '.join(figures)} |", flush=True)


def print_duels():
    print("| Bot | Against | Matches won | Mean thought | Longest |\n|---|---|---|---|---|")
    for level, rival in [("medium", "easy"), ("hard", "easy"), ("hard", "medium")]:
        wins, thoughts = duel(level, rival)
        won = f"{wins} of {MATCHES} ({wins / MATCHES:.1%})"
        print(f"| {level} | {rival} | {won} | {mean(thoughts):.3f} s | {max(thoughts):.3f} s |", flush=True)


def main():
    print_moves()
    print()
    print_duels()
