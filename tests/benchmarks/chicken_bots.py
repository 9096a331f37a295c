"""Fox & Chicken: whether the bots beat random play, give themselves away, and leave the lead to people."""

from collections import Counter, defaultdict
from functools import partial
from math import log, sqrt
from random import Random
from statistics import mean, stdev

from lanfox.actions import Say
from lanfox.dealer.open import OpenDealer
from lanfox.events import Pointed, Said, Started
from lanfox.games.chicken import CHICKEN, events
from lanfox.games.chicken.bots import ChickenBot
from tests.games.chicken.flock import Ally, Dice, Pleader, Silent, first_day, kinds, party
from tests.luck import SeededLuck
from tests.sealed.table import NAMES

FIRST_SEED = 50_000  # the bots were tuned on seeds below 1,000
TALK_TABLES = {("basic", 7, 0): 200, ("farmyard", 10, 0): 140, ("basic", 12, 3): 200}  # and how many games
Z = 1.96  # for 95% intervals


class Herd(Dice):
    """Points at random, but votes for whoever has the most pointers, so that its votes come to something."""

    def see(self, event):
        super().see(event)
        if isinstance(event, events.DayBegan):
            self.pointers = {}
        elif isinstance(event, Pointed):
            self.pointers[event.seat] = event.at

    def choose(self, prompt):
        if prompt.kind != "vote":
            return super().choose(prompt)
        tally = Counter(at for at in self.pointers.values() if at != self.seat)
        return max(tally, key=tally.get, default=self.pick)


class ByTeam:
    """Becomes one kind of player or the other when its card is dealt."""

    def __init__(self, players, *arguments):
        self.players, self.arguments, self.early = players, arguments, []

    def see(self, event):
        self.early.append(event)
        if isinstance(event, events.CardDealt):
            player = self.players[event.role.team](*self.arguments)
            for each in self.early:
                player.see(each)
            self.see, self.chatter, self.choose = player.see, player.chatter, player.choose


def verdicts(roles, size, games, **players):
    seats, counts = NAMES[:size], Counter()
    script = CHICKEN.prepare({"roles": roles}, seats)
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        table = {seat: ByTeam(players, seat, {}, Random(f"{seed} {seat}")) for seat in seats}
        dealer = OpenDealer(table, SeededLuck(seed))
        dealer.run(script)
        counts[dealer.verdict] += 1
    return counts


def share(counts, team):
    """With Wilson's interval."""
    games, wins = counts.total(), counts[team]
    middle, half = wins + Z**2 / 2, Z * sqrt(wins * (games - wins) / games + Z**2 / 4)
    low, high = (100 * (middle + side) / (games + Z**2) for side in (-half, half))
    return f"{wins / games:.0%} ({abs(low):.0f}-{high:.0f})"


TABLES = {("basic", 7): 1000, ("farmyard", 7): 500, ("basic", 12): 200, ("farmyard", 14): 150}  # and games
RIVALS = {"dice": Dice, "herd": Herd}


def print_wins():
    print("| Table | Rival | Chickens win: rivals, bots | Foxes win: rivals, bots |\n" + "|---" * 4 + "|")
    for (roles, size), games in TABLES.items():
        played = partial(verdicts, roles, size, games)
        for name, rival in RIVALS.items():
            alike = played(chickens=rival, foxes=rival)
            chickens = share(alike, "chickens"), share(played(chickens=ChickenBot, foxes=rival), "chickens")
            foxes = share(alike, "foxes"), share(played(chickens=rival, foxes=ChickenBot), "foxes")
            print(f"| {roles}, {size} | {name} | {', '.join(chickens)} | {', '.join(foxes)} |", flush=True)
        bots = played(chickens=ChickenBot, foxes=ChickenBot)
        print(
            f"| {roles}, {size} | bots alone | {share(bots, 'chickens')} | {share(bots, 'foxes')} |",
            flush=True,
        )


class Blabber(ChickenBot):
    """The control, which the measure must catch: as a Fox it opens each Day with a line of one kind."""

    def chatter(self, prompt):
        slips = prompt.kind == "day" and self._secrets.role.team == "foxes" and self._voice.talk.turn == 1
        return [*super().chatter(prompt), *[Say("Here is one more vote for you.")] * slips]


def days_of_talk(story, unaccused):
    """For each Day, each living bot's team and talk: the kinds of line, how many, when, and if it pointed.

    A table accuses Foxes more, and the accused deny it. `unaccused` keeps those with under two accusers.
    """
    (start,), (end,), days = story.seen(Started), story.seen(events.GameEnded), []
    for event in story.players["Ada"].events:
        if isinstance(event, events.DayBegan):
            days.append((lines := {seat: [] for seat in event.living}, accusers := defaultdict(set)))
        elif isinstance(event, Pointed):
            accusers[event.at].add(event.seat)
        elif isinstance(event, Said) and days:
            lines[event.seat].append([*kinds(event.text), *["spoke first"] * (not any(lines.values()))])
    talks = [
        [
            (
                end.cards[seat].team,
                {f"{len(said)} lines", f"points: {seat in set().union(*accusers.values())}"}.union(*said),
            )
            for seat, said in lines.items()
            if seat in start.bots and (not unaccused or len(accusers.get(seat, ())) < 2)
        ]
        for lines, accusers in days
    ]
    return [day for day in talks if len(dict(day)) == 2]


def tell(stories, unaccused=False):
    """Learn from half the games what marks a Fox. In the rest, how often does a Fox outscore a Chicken?"""
    played = [days_of_talk(story, unaccused) for story in stories]
    seen, expected = defaultdict(lambda: 1), defaultdict(lambda: 1)
    for day in (day for days in played[::2] for day in days):
        foxes = mean(team == "foxes" for team, _ in day)
        for team, marks in day:
            for mark in marks:
                seen[mark] += team == "foxes"
                expected[mark] += foxes

    def ranks_right(day):
        scores = defaultdict(list)
        for team, marks in day:
            scores[team].append(sum(log(seen[mark] / expected[mark]) for mark in sorted(marks)))
        return mean((fox > hen) + (fox == hen) / 2 for fox in scores["foxes"] for hen in scores["chickens"])

    rates = [mean(map(ranks_right, days)) for days in played[1::2] if days]
    return f"{mean(rates):.0%} ± {100 * Z * stdev(rates) / sqrt(len(rates)):.0f}"


def print_tells():
    print("How often a Day's talk ranks a Fox above a Chicken, where 50% is chance.\n")
    print("| Table | People | Games | All bots | Bots with under two accusers | With a planted tell |")
    print("|---" * 6 + "|")
    for (roles, size, people), games in TALK_TABLES.items():
        stories, control = (
            [party(size, FIRST_SEED + seed, people, Dice, bot, roles=roles) for seed in range(count)]
            for bot, count in [(ChickenBot, games), (Blabber, games // 5)]
        )
        figures = tell(stories), tell(stories, unaccused=True), tell(control)
        print(f"| {roles}, {size} | {people} | {games} | {' | '.join(figures)} |", flush=True)


PARTIES = {(1, 7): 400, (3, 7): 400, (4, 7): 400, (3, 12): 200, (4, 12): 200, (3, 20): 60, (4, 20): 60}


def print_parties():
    print(
        "| People, seats | They | Bots on one seat | A person out | Their choice out | Chickens win | Draws |"
    )
    print("|---" * 7 + "|")
    for (people, size), games in PARTIES.items():
        agreeing = {"agree": Ally} if people > 1 else {"point and type": Pleader}
        for name, person in {"are silent": Silent, "point at random": Dice, **agreeing}.items():
            stories = [party(size, FIRST_SEED + seed, people, person) for seed in range(games)]
            piles, person_out, choice_out = zip(*map(first_day, stories), strict=True)
            ends = Counter(story.ending[0] for story in stories)
            theirs = f"{mean(choice_out):.0%}" if name in agreeing or person is Dice else ""
            figures = f"{mean(piles):.1f}, {max(piles)}", f"{mean(person_out):.0%}", theirs
            wins = share(ends, "chickens"), f"{ends['draw'] / games:.0%}"
            print(f"| {people}, {size} | {name} | {' | '.join(figures + wins)} |", flush=True)


def main():
    print_wins()
    print()
    print_tells()
    print()
    print_parties()
