"""One simulated game, with mishaps. Everything about it follows from its seed."""

import asyncio
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lanfox.events import SeatLeft, Started
from lanfox.games import GAMES
from lanfox.sealed.node import Node
from lanfox.table.events import Lobby
from lanfox.table.ports import Plan
from lanfox.table.timing import now
from tests.simulator.mishaps import Mishaps
from tests.simulator.referee import Referee
from tests.simulator.world import PATIENCE, run

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus")
GRACE = 5
MOST_MISHAPS = 4


@dataclass(frozen=True)
class Kind:
    """A short and cheap table of one game."""

    players: tuple[int, ...]
    settings: tuple[dict, ...]
    steps: int  # within which mishaps strike
    share: int  # of every ten seeds


KINDS = {
    "chicken": Kind((5, 5, 5, 6), ({}, {}, {"roles": "farmyard"}), 50, 5),
    "forest": Kind((2,), ({"points": "16", "level": "easy"},), 60, 1),
    "outfoxed": Kind((3, 3, 4), ({"fox-speed": "5"},), 70, 4),
}


@dataclass(frozen=True)
class Report:
    game: str
    verdicts: tuple[str, ...]
    digests: tuple[str, ...]
    mishaps: tuple[str, ...]
    departures: tuple[str, ...]
    seconds: float  # on the virtual clock


def game_of(seed):
    games = [name for name in GAMES for _ in range(KINDS[name].share)]
    return games[seed % len(games)]


def simulate(seed, game=None, node=Node):
    """Raises Broken if an invariant fails. `node` is what the honest laptops run."""
    with TemporaryDirectory() as folder:
        return run(lambda world: _party(world, game or game_of(seed), node), Path(folder), seed)


async def _party(world, game, node):
    random, kind, referee = world.random, KINDS[game], Referee(world)
    laptops = await _gather(world, referee, game, node)
    mishaps, struck = Mishaps(world, referee, GRACE), []
    async with asyncio.TaskGroup() as tasks:
        for step in sorted(random.randrange(kind.steps) for _ in range(random.randint(1, MOST_MISHAPS))):
            if struck and random.random() < 0.5:  # at once, or while the table recovers from the last
                await asyncio.sleep(random.choice([0, 0, 10 + GRACE]) + random.expovariate(5))
            else:
                await _reach(step, referee, mishaps)
            if playing := mishaps.playing():
                mishap, laptop = mishaps.pick(), random.choice(playing)
                struck.append(f"{mishap.__name__} {laptop.name} at step {referee.progress}")
                tasks.create_task(mishap(laptop))
                await asyncio.sleep(0.001)
    await asyncio.wait([laptop.face.task for laptop in referee.honest], timeout=PATIENCE)
    try:
        referee.judge()
    except AssertionError as error:
        error.add_note(f"{game} for {len(laptops)}, after: {', '.join(struck)}")
        raise
    results = referee.results().values()
    left = {f"{e.seat} {e.reason}" for laptop in referee.honest for e in laptop.face.all(SeatLeft)}
    verdicts, digests = sorted({r.verdict for r in results}), sorted({r.digest for r in results})
    return Report(game, (*verdicts,), (*digests,), (*struck,), (*sorted(left),), now())


async def _gather(world, referee, game, node):
    """Seat everyone on a Wi-Fi of some quality, and wait for the start."""
    random, kind, wifi = world.random, KINDS[game], world.wifi
    wifi.latency, wifi.multicast = random.choice([0.003, 0.02, 0.1]), random.random() < 0.8
    names = NAMES[: random.choice(kind.players)]
    laptops = [world.laptop(name, auto=True, node=referee.watching(node)) for name in names]
    for laptop in laptops:
        laptop.think.seconds = random.choice([0.002, 0.05, 0.5])
        laptop.work.seconds = random.choice([0.001, 0.01])
    host, *guests = laptops
    # Only one, since two that refuse connections are parted for good once the others have gone.
    if random.random() < 0.3:
        random.choice(guests).station.firewalled = True
    plan = Plan(GAMES[game], random.choice(kind.settings), len(laptops), grace=GRACE)
    await host.host(plan).sees(Lobby)
    for face in [guest.join(host) for guest in guests] + [host.face]:
        await face.sees(Started)
    return laptops


async def _reach(step, referee, mishaps):
    deadline = now() + PATIENCE
    while referee.progress < step and mishaps.playing() and now() < deadline:
        await referee.progressed.wait(5)
