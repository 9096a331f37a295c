"""Lines of text, for screen readers and odd consoles."""

from lanfox.app.application import App
from lanfox.app.home import Home
from lanfox.app.menus import NextStep
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.home import PlainSteps


async def run_plain(app: App, start: NextStep, home: Home) -> None:
    """It ends with the visit that `start` leads to. If that leads to none, it goes on at home."""
    console = Console()
    steps = PlainSteps(console, app)
    async with console.editing():
        if not await steps.follow(start, home):
            await steps.stay_home(home)
