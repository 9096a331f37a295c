"""The full screen."""

from lanfox.errors import LanfoxError
from lanfox.games.game import Game
from lanfox.table.ports import Hall
from lanfox.ui.household import Household
from lanfox.ui.screen.dialogs import TextDialog
from lanfox.ui.screen.errands import Errands
from lanfox.ui.screen.home import HomePage
from lanfox.ui.screen.welcome import ask_name
from lanfox.ui.screen.window import Window
from lanfox.ui.sitting import OpenTable


async def run(
    hall: Hall, start: OpenTable | Game | None, *, resuming: bool = False, household: Household | None = None
) -> None:
    """Start at a table, in a game's lesson, or at home. A resumed seat has its name already."""
    window = Window()
    errands = Errands(window, hall, household or Household())

    async def evening() -> None:
        if hall.name is None and not resuming and not await ask_name(window, hall):
            return
        if start:
            await (errands.learn(start) if isinstance(start, Game) else errands.visit(start))
            return
        while errand := await HomePage(window, hall, errands).choose():
            try:
                await errand()
            except LanfoxError as error:
                window.dialogs = [TextDialog(window, "Sorry", [str(error)])]

    try:
        await window.run(evening())
    finally:
        for path in errands.transcripts:
            print(f"Transcript: {path}")
