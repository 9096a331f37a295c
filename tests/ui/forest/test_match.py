from functools import partial

from lanfox.app.menus import Visit
from lanfox.games.forest import FOREST
from lanfox.net.lan import Lan
from lanfox.table.plan import TablePlan
from lanfox.table.service import TableService
from tests.ui.terminal import on_screen


async def test_a_whole_match_through_the_real_screen(tmp_path):
    service = TableService(tmp_path, partial(Lan, interface="127.0.0.1"), "Ada", paced=False)
    plan = TablePlan(FOREST, {"points": "16", "level": "easy"}, players=2)
    async with on_screen(service, Visit(partial(service.solo, plan))) as terminal:
        await terminal.shows("face down")
        await terminal.press("tab")
        turns = 0
        while True:
            await terminal.until(lambda: "Your turn" in terminal.text or "Enter play again" in terminal.text)
            if "Enter play again" in terminal.text:
                break
            await terminal.press("right", "enter")
            turns += 1
        assert turns >= 26
        await terminal.shows("The game", " wins ", "Deal 2", ".lanfox")
