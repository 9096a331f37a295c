"""Lines of text, for screen readers and odd consoles."""

from lanfox.errors import LanfoxError
from lanfox.table.ports import Hall
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.home import ask_name, choose_table
from lanfox.ui.plain.visit import Visit
from lanfox.ui.sitting import Sit


async def run(hall: Hall, sit: Sit | None, *, resuming: bool = False) -> None:
    """Play at the table that `sit` leads to, or start at home. A resumed seat has its name already."""
    console = Console()
    if not resuming:
        await ask_name(console, hall)
    if sit:
        await _visit(console, sit)
        return
    while sit := await choose_table(console, hall):
        try:
            await _visit(console, sit)
        except LanfoxError as error:
            console.say(str(error))


async def _visit(console: Console, sit: Sit) -> None:
    console.say("Getting to the table.")
    async with sit() as table:
        await Visit(console, table).pay()
