"""Outfoxed! on the stage: the board on the left, and whose turn it is over the suspects."""

from lanfox.app.table_state import TableState
from lanfox.events import Event, Started
from lanfox.games.outfoxed import events
from lanfox.games.outfoxed.case import Case
from lanfox.games.outfoxed.rules import after
from lanfox.ui.games.outfoxed import story
from lanfox.ui.games.outfoxed.choices import Choices
from lanfox.ui.games.outfoxed.garden import Garden, garden_size
from lanfox.ui.games.outfoxed.lineup import draw_lineup, lineup_size
from lanfox.ui.games.outfoxed.tray import TRAY_HEIGHT, draw_tray
from lanfox.ui.games.outfoxed.view import HOLDS, doing, draw_ending, sizes
from lanfox.ui.kit import large
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.scene import Scene, draw_banner

_LEAST_BANNER, _MOST_BANNER = large.LINE + 1, 4 * large.LINE + 1
_LEAST_STORY = 2


class OutfoxedScene(Scene):
    def __init__(self, started: Started, state: TableState) -> None:
        super().__init__(started, state)
        self._case = Case()
        self._closed: events.CaseClosed | None = None

    def see(self, event: Event) -> float:
        self._case = after(self._case, event)
        if isinstance(event, events.CaseClosed):
            self._closed = event
        return HOLDS.get(type(event), 0)

    def _headline(self, width: int) -> tuple[str, str]:
        case = self._case
        if closed := self._closed:
            return story.HEADLINES[closed.verdict], f"It was {closed.thief}" if closed.thief else ""
        if not case.seat:
            return "Outfoxed!", "Who took the pie?"
        turn = f"{case.seat}'s turn"
        return turn if large.width(
            turn
        ) <= width else case.seat, f"The fox is {story.steps(case.steps_left)} from home"

    def draw(self, canvas: Canvas, story_rows: int) -> Canvas:
        room = canvas.part(0, 0, height=canvas.height - _LEAST_STORY)
        scale, card = sizes(room, TRAY_HEIGHT + _LEAST_BANNER)
        (width, height), (across, down) = garden_size(scale), lineup_size(card)
        rows = max(height, down + TRAY_HEIGHT + _LEAST_BANNER, canvas.height - story_rows)
        gap = min(4, (canvas.width - width - across + 2) // 3)
        board = canvas.part(0, 0, width + 2 * gap - 1, rows).middle(width, height)
        nothing_to_pick = Choices(self.state)
        Garden(board, scale, self._case, self.started.seats).draw(nothing_to_pick)
        if self._closed:
            draw_ending(board, self._closed)
        side = canvas.part(width + 2 * gap - 1, 0, height=rows)
        above = rows - down - TRAY_HEIGHT
        banner = side.part(0, 0, height=min(above, _MOST_BANNER))
        draw_banner(banner, *self._headline(side.width), self.state)
        cards = side.part(0, above).middle(across, down + TRAY_HEIGHT)
        draw_lineup(cards, card, self._case, nothing_to_pick)
        draw_tray(cards.part(0, down), self._case)
        return canvas.part(0, rows)

    def status(self) -> str:
        return doing(self._case, self.state.waiting) or super().status()
