"""The full screen."""

from lanfox.app.application import App
from lanfox.app.home import Home
from lanfox.app.menus import Document, NextStep, Visit, Working
from lanfox.app.replay import Replay
from lanfox.errors import LanfoxError
from lanfox.ui.screen.home import HomePage
from lanfox.ui.screen.replay import ReplayPage
from lanfox.ui.screen.visit import ScreenVisit
from lanfox.ui.screen.waiting import wait_for
from lanfox.ui.screen.welcome import ask_name
from lanfox.ui.screen.window import Window


async def run_screen(app: App, start: NextStep, home: Home) -> None:
    """It ends with the visit that `start` leads to. If that leads to none, it goes on at home."""
    window, farewell = Window(), list[str]()

    async def follow(step: NextStep) -> tuple[NextStep, bool]:
        """Returns what is left to ask, and whether that was the end of the way."""
        if isinstance(step, Working):
            done, step = await wait_for(window, step)
            return await follow(step) if done else (None, True)
        if isinstance(step, Visit):
            if not step.needs_name or await ask_name(window, app):
                await ScreenVisit(window, app, step, farewell).run()
        elif isinstance(step, Replay):
            await ReplayPage(window, step).show()
        else:
            return step, False
        return None, True

    async def stay() -> None:
        asking, is_over = await follow(start)
        if is_over or not await ask_name(window, app):
            return
        while step := await HomePage(window, home).choose(asking):
            try:
                asking, _ = await follow(step)
            except LanfoxError as error:
                asking = Document("Sorry", [str(error)])

    try:
        await window.run(stay())
    finally:
        for line in farewell:
            print(line)
