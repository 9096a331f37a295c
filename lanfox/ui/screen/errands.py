"""Where the home screen leads. Each way imports what it needs, so that home is drawn without it."""

from lanfox.games.game import Game
from lanfox.table.ports import Hall, Listing, StoredGame
from lanfox.ui.household import Household
from lanfox.ui.screen.window import Window
from lanfox.ui.sitting import OpenTable


class Errands:
    def __init__(self, window: Window, hall: Hall, household: Household) -> None:
        self.transcripts: list[str] = []
        self.household = household
        self._window, self._hall = window, hall

    async def visit(self, sit: OpenTable) -> None:
        await self._pay(self.household.with_hints(sit, plain=False))

    async def learn(self, game: Game) -> None:
        from lanfox.ui.practice.tutor import lesson_in

        await self._pay(lesson_in(game, self._hall.name or "", self.household.progress, plain=False))

    async def replay(self, game: StoredGame) -> None:
        from lanfox.table.past import read_past_game
        from lanfox.ui.replay.screen import replay

        await replay(self._window, lambda: read_past_game(game.path, self.household.folder))

    async def tournament(self, chosen: Listing | StoredGame | None = None) -> None:
        from lanfox.ui.tournament.screen import menu

        if self.household.clubhouse:
            await menu(self._window, self.household.clubhouse(), chosen, self.household)

    async def _pay(self, sit: OpenTable) -> None:
        from lanfox.ui.screen.visit import ScreenVisit

        await ScreenVisit(self._window, self.transcripts).pay(sit)
