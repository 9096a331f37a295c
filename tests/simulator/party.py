"""One simulated game, with mishaps. Everything about it follows from its seed."""

import asyncio
import math
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lanfox.events import SeatLeft, Started
from lanfox.games import GAMES
from lanfox.sealed.node import Node
from lanfox.table.events import Lobby
from lanfox.table.plan import TablePlan
from lanfox.tasks import now
from tests.simulator.mishaps import Mishaps
from tests.simulator.modified import MODIFIED, SpendingABot
from tests.simulator.referee import Referee
from tests.simulator.world import run

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus")
GRACE = 5
STUCK = 600  # seconds without a new step, after which a game counts as hung
MOST_MISHAPS = 4
MODIFIED_SHARE = 0.3  # of games, in which one laptop runs a modified node


@dataclass(frozen=True)
class Kind:
    """A short and cheap table of one game."""

    players: tuple[int, ...]
    settings: tuple[dict, ...]
    steps: int  # within which mishaps strike
    share: int  # of every ten seeds
    bots: tuple[int, ...] = (0,)  # besides the players


KINDS = {
    "chicken": Kind(
        (5, 5, 5, 6), ({}, {"roles": "fox, prize, rooster"}, {"roles": "farmyard"}), 40, 5, (0, 0, 1)
    ),
    "forest": Kind((2,), ({"points": "16", "level": "easy"},), 60, 1),
    "outfoxed": Kind((3, 3, 4), ({"fox-speed": "5"},), 70, 4),
}


@dataclass(frozen=True)
class Report:
    game: str
    verdicts: tuple[str, ...]  # of each honest laptop that was there at the end
    digests: tuple[str, ...]
    mishaps: tuple[str, ...]
    departures: tuple[str, ...]
    seconds: float  # on the virtual clock

    def tallies(self):
        endings = ["unfinished" if verdict == "unfinished" else "finished" for verdict in self.verdicts]
        return {
            "games": [self.game],
            "laptops at the end": endings,
            "games by their laptops": [" and ".join(sorted(set(endings))) or "deserted"],
            "mishaps": [mishap.split()[0] for mishap in self.mishaps],
            "departures": [departure.split()[-1] for departure in self.departures],
        }


def game_of(seed):
    games = [name for name in GAMES for _ in range(KINDS[name].share)]
    return games[seed % len(games)]


def simulate(seed, game=None):
    """Raises Broken if an invariant fails."""
    with TemporaryDirectory() as folder:
        return run(lambda world: _party(world, game or game_of(seed)), Path(folder), seed)


async def _party(world, game):
    random, kind, referee = world.random, KINDS[game], Referee(world)
    mishaps, struck = Mishaps(world, referee, GRACE), []
    laptops = await _gather(world, referee, game, struck)
    async with asyncio.TaskGroup() as tasks:
        for step in sorted(random.randrange(kind.steps) for _ in range(random.randint(1, MOST_MISHAPS))):
            if struck and random.random() < 0.5:  # at once, or while the table recovers from the last
                await asyncio.sleep(random.choice([0, 0, 10 + GRACE]) + random.expovariate(5))
            else:
                await _reach(step, referee)
            if playing := mishaps.playing():
                mishap, laptop = mishaps.pick(), random.choice(playing)
                struck.append(f"{mishap.__name__} {laptop.name} at step {referee.progress}")
                tasks.create_task(mishap(laptop))
                await asyncio.sleep(0.001)
    await _reach(math.inf, referee)
    try:
        referee.judge()
    except AssertionError as error:
        error.add_note(f"{game} for {len(laptops)}, after: {', '.join(struck)}")
        raise
    results = referee.results().values()
    left = {f"{e.seat} {e.reason}" for laptop in referee.honest for e in laptop.face.all(SeatLeft)}
    gone = [laptop.name for laptop in referee.absent]
    verdicts = sorted(result.verdict for name, result in referee.results().items() if name not in gone)
    digests = sorted({result.digest for result in results})
    return Report(game, (*verdicts,), (*digests,), (*struck,), (*sorted(left),), now())


async def _gather(world, referee, game, struck):
    """Seat everyone on a Wi-Fi of some quality, and wait for the start."""
    random, kind, wifi = world.random, KINDS[game], world.wifi
    wifi.latency, wifi.multicast = random.choice([0.003, 0.02, 0.1]), random.random() < 0.8
    names = NAMES[: random.choice(kind.players)]
    modified = random.choice(names) if random.random() < MODIFIED_SHARE else None
    nodes = {name: referee.watching(Node) for name in names}
    if modified:
        modification, step = random.choice(MODIFIED), random.randrange(kind.steps)
        modified = names[0] if modification is SpendingABot else modified  # the first bot is the host's

        def modified_node(*given):
            referee.modified.append(modification(*given, step=step, station=station, victims=victims))
            return referee.modified[-1]

        nodes[modified] = modified_node
    laptops = [world.laptop(name, auto=True, node=nodes[name]) for name in names]
    if modified:
        referee.cheats.append(laptops[names.index(modified)])
        station, others = referee.cheats[0].station, [laptop.station for laptop in referee.honest]
        victims = random.sample(others, random.randint(1, max(len(others) - 1, 1)))
        struck.append(f"{modification.__name__} {modified} from step {step}")
    for laptop in laptops:
        laptop.think.seconds = random.choice([0.002, 0.05, 0.5])
        laptop.work.seconds = random.choice([0.001, 0.01])
    host, *guests = laptops
    # Only one, since two that refuse connections are parted for good once the others have gone.
    if random.random() < 0.3:
        random.choice(guests).station.firewalled = True
    bots = random.choice(kind.bots)
    plan = TablePlan(GAMES[game], random.choice(kind.settings), len(laptops) + bots, bots, grace=GRACE)
    await host.host(plan).sees(Lobby)
    for face in [guest.join(host) for guest in guests] + [host.face]:
        await face.sees(Started)
    return laptops


async def _reach(step, referee):
    """Or until the game is over, or hangs."""
    progress, deadline = None, None
    while referee.progress < step and not referee.is_over():
        if progress != referee.progress:
            progress, deadline = referee.progress, now() + STUCK
        elif now() > deadline:
            return
        await referee.progressed.wait(5)
