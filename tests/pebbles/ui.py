"""All that shows Pebbles."""

from lanfox.app.guide import ReplayCuts
from lanfox.app.hints import Advice
from lanfox.app.narrator import Narrator
from lanfox.ui.kit.game_ui import GameUI
from lanfox.ui.kit.view import View
from tests.pebbles.rules import PebblesTaken


class PebblesNarrator(Narrator):
    def tell(self, event):
        return [f"{event.seat} leaves {event.left}."] if isinstance(event, PebblesTaken) else []


class PebblesView(View):
    def __init__(self, started, state):
        super().__init__(started, state)
        self._left = int(started.settings["heap"])

    def see(self, event):
        self._left = event.left if isinstance(event, PebblesTaken) else self._left
        return 0

    def draw(self, area):
        area.centre(1, f"[{'o' * self._left}]")
        return area.part(0, 3)


PEBBLES_UI = GameUI(
    narrator=PebblesNarrator,
    hints={"take": Advice("Leave three, and you will win.")},
    cuts=ReplayCuts("heap", (), (PebblesTaken,)),
    view=PebblesView,
)
