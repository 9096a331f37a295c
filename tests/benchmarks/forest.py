"""The Forest: how well and how fast the default bot plays."""

from random import Random
from statistics import mean
from time import process_time

from lanfox.dealer.open import OpenDealer
from lanfox.games.forest import FOREST
from tests.games.forest.stacked import SEATS
from tests.luck import SeededLuck

MATCHES = 200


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


def main():
    print("| Bot | Against | Matches won | Mean thought | Longest |\n|---|---|---|---|---|")
    for level, rival in [("medium", "easy"), ("hard", "easy"), ("hard", "medium")]:
        wins, thoughts = duel(level, rival)
        won = f"{wins} of {MATCHES} ({wins / MATCHES:.1%})"
        print(f"| {level} | {rival} | {won} | {mean(thoughts):.3f} s | {max(thoughts):.3f} s |", flush=True)
