"""Makes the manual's pictures from the running program: `python -m tests.pictures [SCENE ...]`.

A scene plays the real screen against bots, and returns when it shows what should be kept.
"""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lanfox.actions import PointAt, Say
from lanfox.app.menus import Visit
from lanfox.games import GAMES
from lanfox.net.lan import Lan
from lanfox.table.actions import Start
from lanfox.table.events import Lobby
from lanfox.table.plan import TablePlan
from lanfox.table.service import TableService
from lanfox.ui import stage
from tests.simulator.world import Face
from tests.ui.stage.audience import in_large_type
from tests.ui.svg import to_svg
from tests.ui.terminal import in_terminal, on_screen

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
LARGE_ARROW = " ▄▄▄█▄ "  # its middle row


class BadLuck(Exception):
    """No real game can be seeded, so a scene that doesn't come up is played again."""


async def home(terminal):
    await terminal.shows("Tables nearby")


async def chicken(terminal):
    await terminal.shows("press Tab")
    await terminal.press("tab", "enter")
    await terminal.shows("NIGHT 1", "Enter ready")
    await terminal.press("enter")
    await terminal.until(lambda: "Talk: who" in terminal.text or "You are out" in terminal.text)
    if "You are out" in terminal.text:
        raise BadLuck
    await terminal.press("right", "enter", "Why so quiet, all of a sudden?", "enter")
    await terminal.until(lambda: terminal.text.count("→") >= 2 or "THE VOTE" in terminal.text)
    if "THE VOTE" in terminal.text:
        raise BadLuck


async def forest(terminal):
    """Some tricks in, with an odd card led and a suit to follow."""
    await terminal.shows("face down")
    await terminal.press("tab")
    while "Trick 7" not in terminal.text:
        await terminal.shows("Your turn")
        await terminal.press("right")
        if re.search(r"(?s)Trick [2-6].*(Witch|Treasure|Swan|Monarch): .*You must play", terminal.text):
            return
        await terminal.press("enter")
    raise BadLuck


async def outfoxed(terminal):
    """In mid-case, crossing out suspects, with a clue of each colour."""
    while "play again" not in (text := terminal.text):
        if "do it for me" in text and re.search(r"███ +\w.*██  ██  \w", text) and text.count("o.o") >= 2:
            return
        await terminal.press("enter" if "go on" in text else " ")
    raise BadLuck


async def stage_day(terminal):
    """Some of the flock are following the host's lead."""
    await terminal.until(lambda: in_large_type("Day 1", terminal.text))
    await terminal.until(
        lambda: terminal.text.count(LARGE_ARROW) >= 3 or not in_large_type("Day 1", terminal.text)
    )
    if not in_large_type("Day 1", terminal.text):
        raise BadLuck


async def stage_trick(terminal):
    await terminal.until(lambda: re.search(r"(?s)trick [5-9] .*WINS", terminal.text))


async def stage_story(terminal):
    await terminal.shows("The end")
    await terminal.press("right")
    await terminal.shows("The true story")


def service_in(folder, name, **options):
    return TableService(folder, partial(Lan, interface="127.0.0.1"), name, port=0, **options)


def seated(plan, folder):
    """With no plan, at home."""
    service = service_in(folder, "Ada")
    return on_screen(service, plan and Visit(partial(service.solo, plan)))


@asynccontextmanager
async def staged(plan, folder, size=(80, 24), **options):
    """A television at a table whose host always takes the default, but points by Day."""
    host = Face(service_in(folder / "host", "Ada", **options).host(plan), stay=True)
    watch = partial(service_in(folder / "television", None).watch, (await host.sees(Lobby)).addresses[0])
    lingers = options.get("paced", True)

    def answer(prompt):
        if prompt.kind != "day" or not lingers:
            return prompt.default
        host.act(PointAt(prompt.targets[-1]))
        host.act(Say(f"I think it's {prompt.targets[-1]}."))
        return None

    host.answer_with(answer)
    try:
        async with in_terminal(lambda: stage.run_stage(Visit(watch)), *size) as terminal:
            await terminal.shows("To play")
            host.act(Start())
            yield terminal
    finally:
        host.task.cancel()
        await asyncio.wait([host.task])


CHICKEN, FOREST, OUTFOXED = GAMES["chicken"], GAMES["forest"], GAMES["outfoxed"]

# Each picture's name, how to open its screen in a folder, and the scene.
SCENES = {
    "home": (partial(seated, None), home),
    "chicken": (partial(seated, TablePlan(CHICKEN, players=10)), chicken),
    "forest": (partial(seated, TablePlan(FOREST, players=2)), forest),
    "outfoxed": (partial(seated, TablePlan(OUTFOXED, company=("Ben", "Cy"))), outfoxed),
    "stage": (partial(staged, TablePlan(CHICKEN, {"day": "60"}, bots=7), size=(160, 46)), stage_day),
    "stage-forest": (partial(staged, TablePlan(FOREST, bots=1)), stage_trick),
    "stage-story": (
        partial(staged, TablePlan(CHICKEN, {"roles": "2 fox, hen, chick"}, bots=6), paced=False),
        stage_story,
    ),
}


async def take(name):
    opening, scene = SCENES[name]
    with TemporaryDirectory() as folder:
        async with opening(Path(folder)) as terminal:
            await scene(terminal)
            (FOLDER / f"{name}.svg").write_text(to_svg(terminal.display.cells), "utf-8")


def main(names):
    if unknown := set(names) - set(SCENES):
        sys.exit(f"There is no scene {min(unknown)}: choose from {', '.join(SCENES)}.")
    FOLDER.mkdir(exist_ok=True)
    waiting = list(names or SCENES)
    while waiting:
        try:
            asyncio.run(take(waiting[0]))
        except BadLuck:
            continue
        print(FOLDER / f"{waiting.pop(0)}.svg")


if __name__ == "__main__":
    main(sys.argv[1:])
