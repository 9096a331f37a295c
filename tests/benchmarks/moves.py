"""The Forest's moves, proved and verified, in multiplications."""

from statistics import median

from tests.benchmarks.meter import metered
from tests.games.forest.rigged import play_on, rigged_table
from tests.games.forest.stacked import stack

REPEATS = 9

# Every move is in the first trick, when hands are fullest and least is ruled out.
MOVES = {  # Ben's highest Key, the moves before, and the move
    "Lead, or follow suit": (9, "", "6b"),
    "Show that a suit is missing": (9, "6b", "6k"),
    "Answer a Monarch with a 9": (9, "11k", "9k"),
    "Answer a Monarch with a 6": (6, "11k", "6k"),
    "Answer a Monarch with a Woodcutter, and draw": (5, "11k", "5k"),
    "Bury a card": (5, "11k 5k", "2k"),
    "Those two together": (5, "11k", "5k 2k"),
    "Fox off suit, and its swap": (9, "6b", "3m 6k"),
}


def pile(highest):
    ben = [*(f"{rank}k" for rank in range(1, highest + 1)), *(f"{rank}m" for rank in range(1, 14 - highest))]
    return stack(ada="1b 2b 3b 4b 5b 6b 7b 8b 9b 10b 11b 11k 11m", ben=" ".join(ben), decree="10m", deck="9m")


def cost(highest, before, move):
    """From the choice until the next question, with both seats on one node."""
    costs = []
    for seed in range(REPEATS):
        table = play_on(rigged_table(pile(highest), before, seed, ()))
        with metered(table.laptop("Ada").node) as meter:
            play_on(table, move)
            costs.append(meter.read())
    return median(costs)
