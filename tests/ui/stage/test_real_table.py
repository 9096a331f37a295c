"""The stage on real nodes, over loopback."""

import re
from functools import partial

from lanfox.app.menus import Visit
from lanfox.events import Prompt, Result
from lanfox.games import GAMES
from lanfox.games.chicken.events import CardDealt
from lanfox.table.actions import Start
from lanfox.table.events import Lobby
from lanfox.table.plan import TablePlan
from lanfox.ui import stage
from tests.simulator.world import Face
from tests.table.test_loopback import service
from tests.ui.stage.audience import in_large_type
from tests.ui.terminal import in_terminal


async def test_the_stage_comes_in_mid_game_and_stays_for_the_true_story(tmp_path, booth, voice, monkeypatch):
    monkeypatch.setattr(stage, "MAX_LAG", 0)
    ada = Face(service(tmp_path / "ada", "Ada").host(TablePlan(GAMES["chicken"], bots=4)), stay=True)
    address = (await ada.sees(Lobby)).addresses[0]
    ada.act(Start())
    await ada.sees(Prompt)
    watch = partial(service(tmp_path / "tv", None).watch, address)
    async with in_terminal(lambda: stage.run_stage(Visit(watch), voice)) as terminal:
        await terminal.shows("of the 5 players", "Ada", "Face down")
        assert not re.search(
            "Chicken|Fox", terminal.text.partition("──────────")[0].partition("every Fox")[2]
        )
        ada.answer_with(lambda prompt: prompt.default)
        result = await ada.sees(Result)
        await terminal.shows("The end · 1 of", ada.all(CardDealt)[-1].role.label)
        assert in_large_type(f"The {result.verdict} win", terminal.text) or result.verdict == "draw"
        await terminal.press("right")
        await terminal.shows("The true story", "Night 1 · 2 of")
        await terminal.until(lambda: "Night 1." in booth.heard)
    assert not any("of the 5 players" in sentence for sentence in booth.heard)
    ada.task.cancel()
    await ada.news.until(ada.task.done)
