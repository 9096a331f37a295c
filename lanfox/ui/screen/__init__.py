"""The full screen."""

from lanfox.errors import LanfoxError
from lanfox.table.ports import Hall
from lanfox.ui.screen.dialogs import Reader
from lanfox.ui.screen.home import HomePage, ask_name
from lanfox.ui.screen.visit import Visit
from lanfox.ui.screen.window import Window
from lanfox.ui.sitting import Sit


async def run(hall: Hall, sit: Sit | None, *, resuming: bool = False) -> None:
    """Play at the table that `sit` leads to, or start at home. A resumed seat has its name already."""
    window = Window()
    transcripts: list[str] = []
    try:
        await window.run(_evening(window, hall, sit, resuming, transcripts))
    finally:
        for path in transcripts:
            print(f"Transcript: {path}")


async def _evening(
    window: Window, hall: Hall, sit: Sit | None, resuming: bool, transcripts: list[str]
) -> None:
    if hall.name is None and not resuming and not await ask_name(window, hall):
        return
    if sit:
        await Visit(window, transcripts).pay(sit)
        return
    while sit := await HomePage(window, hall).choose_table():
        try:
            await Visit(window, transcripts).pay(sit)
        except LanfoxError as error:
            window.dialogs = [Reader(window, "Sorry", [str(error)])]
