"""Outfoxed!: how often a team of bots solves the case, at each speed of the fox, and how fair a deal is."""

from lanfox.dealer.open import OpenDealer
from lanfox.games.outfoxed import OUTFOXED
from lanfox.games.outfoxed.bot import Sleuth
from lanfox.games.outfoxed.case import Case
from lanfox.games.outfoxed.rules import after
from tests.games.outfoxed.fairness import unevenness
from tests.luck import SeededLuck

SEEDS = range(10_000, 10_500)  # none of those that the bot was tuned on
DEALS = 320
SEATS = ("Ada", "Ben", "Cy", "Di")


class Simple:
    """Searches while two suspects stand, walks towards the nearest clue, and never accuses."""

    def __init__(self):
        self.case = Case()

    def see(self, event):
        self.case = after(self.case, event)

    def choose(self, prompt):
        wanted = "search" if len(self.case.standing) > 1 else "reveal"
        return wanted if wanted in prompt.options else prompt.default


TEAMS = {"2 bots": (Sleuth, 2), "4 bots": (Sleuth, 4), "4 simple players": (Simple, 4)}


def win_rate(player, size, speed):
    script = OUTFOXED.prepare({"fox-speed": speed}, SEATS[:size])
    dealers = (OpenDealer({seat: player() for seat in SEATS[:size]}, SeededLuck(seed)) for seed in SEEDS)
    return sum(bool(dealer.run(script)) for dealer in dealers) / len(SEEDS)


def main():
    print(f"| Fox speed | {' | '.join(TEAMS)} |\n|---{'|---' * len(TEAMS)}|")
    for speed in "2345":
        rates = (f"{win_rate(*team, speed):.1%}" for team in TEAMS.values())
        print(f"| {speed} | {' | '.join(rates)} |", flush=True)
    thieves, dice = unevenness(DEALS)
    print(f"\nChi-square over {DEALS} sealed deals: {thieves:.1f} for the thief, {dice:.1f} for the dice.")
