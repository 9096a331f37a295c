"""Lines of text, for screen readers and odd consoles."""

from lanfox.games.game import Game
from lanfox.table.ports import Hall
from lanfox.ui.household import Household
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.home import Home, ask_name
from lanfox.ui.sitting import OpenTable


async def run(
    hall: Hall, start: OpenTable | Game | None, *, resuming: bool = False, household: Household | None = None
) -> None:
    """Start at a table, in a game's lesson, or at home. A resumed seat has its name already."""
    console = Console()
    if not resuming:
        await ask_name(console, hall)
    home = Home(console, hall, household or Household())
    if start:
        await (home.learn(start) if isinstance(start, Game) else home.visit(start))
    else:
        await home.stay()
