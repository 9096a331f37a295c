"""Fox & Chicken on the stage: the hour across the sky, and the flock under it."""

from dataclasses import replace

from lanfox.events import Event, Seat, Started
from lanfox.games.chicken.roles import Role
from lanfox.ui.chicken.farm import Farm
from lanfox.ui.chicken.sky import draw_sky, headline
from lanfox.ui.chicken.view import HOLDS
from lanfox.ui.kit import cells, large
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.picker import Picker
from lanfox.ui.sitting import Sitting
from lanfox.ui.stage.flock import Flock
from lanfox.ui.stage.scene import Scene, banner_rows, draw_banner

_SCENERY = 9  # columns at each side of the sky


class ChickenScene(Scene):
    def __init__(self, started: Started, sitting: Sitting) -> None:
        super().__init__(started, sitting)
        self._farm = Farm(started)

    def see(self, event: Event) -> float:
        self._farm.see(event)
        return HOLDS.get(type(event), 0)

    def draw(self, canvas: Canvas, story_rows: int) -> Canvas:
        farm, sky = self._farm, canvas.part(0, 0, height=banner_rows(canvas) + 1)
        self._draw_sky(sky)
        yard = canvas.part(0, sky.height, height=canvas.height - sky.height - story_rows)
        silent = frozenset(self.sitting.reach.silent)
        Flock(farm, Picker(lambda _: None), farm.pointers, self._ready(), silent).draw(yard)
        return canvas.part(0, canvas.height - story_rows)

    def _draw_sky(self, canvas: Canvas) -> None:
        draw_sky(canvas, self._farm)
        sky = replace(canvas, style=canvas.sheet.styles[canvas.top + canvas.height - 1][canvas.left])
        title, news = headline(self._farm)
        hour, _, warning = title.partition(": ")
        news, band = warning[:1].upper() + warning[1:] or news, sky.part(0, 0, height=sky.height - 1)
        between = band.inset(_SCENERY)
        if max(large.width(hour), cells.width(news) + 2) <= between.width:
            band = between.fill(sky.style)
        else:
            sky.fill(sky.style)
        draw_banner(band, hour, news, self.sitting)

    @property
    def _awake(self) -> bool:
        """Only then may anything show who is still choosing."""
        waiting = self.sitting.waiting
        return self._farm.phase in ("deal", "day", "vote") and not (waiting and waiting.secret)

    def _ready(self) -> frozenset[Seat]:
        waiting = self.sitting.waiting
        if self._awake and waiting and waiting.choosing and waiting.seats:
            return frozenset(self._farm.living) - set(waiting.seats)
        return frozenset()

    def status(self) -> str:
        waiting, hidden = self.sitting.waiting, self._farm.hidden
        if self._awake and waiting and not waiting.choosing:
            return super().status()
        cards = [
            f"{hidden[role]} × {role.label}" if hidden[role] > 1 else role.label
            for role in Role
            if hidden[role] > 0
        ]
        return f"Face down: {', '.join(cards)}" if cards and not self._farm.over else ""
