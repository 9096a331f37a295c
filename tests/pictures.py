"""Makes the manual's pictures from the running program: `python -m tests.pictures [SCENE ...]`.

A scene plays the real screen against bots, and returns when it shows what should be kept.
"""

import asyncio
import re
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lanfox.games import GAMES
from lanfox.net.lan import Lan
from lanfox.table.hall import LanHall
from lanfox.table.ports import Plan
from tests.ui.svg import to_svg
from tests.ui.terminal import on_screen

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"


class BadLuck(Exception):
    """No real game can be seeded, so a scene that doesn't come up is played again."""


async def home(terminal):
    await terminal.shows("Tables nearby")


async def chicken(terminal):
    await terminal.shows("press Tab")
    await terminal.press("enter", "enter")
    await terminal.shows("NIGHT 1", "Enter pick")
    await terminal.press("enter", "enter")
    await terminal.until(lambda: "Enter point" in terminal.text or "You are out" in terminal.text)
    if "You are out" in terminal.text:
        raise BadLuck
    await terminal.press("right", "enter", "Why so quiet, all of a sudden?", "enter")
    await terminal.until(lambda: terminal.text.count("→") >= 6 and re.search("●[3-9]", terminal.text))


async def forest(terminal):
    """Some tricks in, with an odd card led and a suit to follow."""
    await terminal.shows("face down")
    await terminal.press("tab")
    while "Trick 7" not in terminal.text:
        await terminal.shows("Your turn")
        await terminal.press("right")
        if re.search(r"(?s)Trick [3-6].*(Witch|Treasure|Swan): +Score.*must follow", terminal.text):
            return
        await terminal.press("enter")
    raise BadLuck


async def outfoxed(terminal):
    """In mid-case, choosing where to walk, with a clue of each colour."""
    while "rematch" not in (text := terminal.text):
        if "Enter walk" in text and "✓" in text and "✗" in text and text.count("o.o") >= 2:
            return
        if "▸ Search ◂" in text and text.count("o.o") < 3:
            await terminal.press("right")
        await terminal.press("tab" if "do it for me" in text else "enter" if "go on" in text else " ")
    raise BadLuck


# Each picture's name, the table to open (or None for home), and the scene.
SCENES = {
    "home": (None, home),
    "chicken": (Plan(GAMES["chicken"], players=10), chicken),
    "forest": (Plan(GAMES["forest"], players=2), forest),
    "outfoxed": (Plan(GAMES["outfoxed"], company=("Ben", "Cy")), outfoxed),
}


async def take(name):
    plan, scene = SCENES[name]
    with TemporaryDirectory() as folder:
        hall = LanHall(Path(folder), partial(Lan, interface="127.0.0.1"), "Ada")
        async with on_screen(hall, plan and partial(hall.solo, plan)) as terminal:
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
