"""Outfoxed! on the full screen: the board on the left, and the suspects, decoder and dice on the right."""

from lanfox import cells
from lanfox.app.table_state import TableState
from lanfox.events import Event, Prompt, Started
from lanfox.games.outfoxed import events
from lanfox.games.outfoxed.case import Case, TurnPhase
from lanfox.games.outfoxed.rules import after
from lanfox.table.events import Waiting
from lanfox.ui.games.outfoxed import story
from lanfox.ui.games.outfoxed.choices import Choices
from lanfox.ui.games.outfoxed.garden import Garden, garden_size
from lanfox.ui.games.outfoxed.lineup import LARGE_CARD, SMALL_CARD, draw_large_card, draw_lineup, lineup_size
from lanfox.ui.games.outfoxed.tray import TRAY_HEIGHT, draw_tray
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import DOUBLE, Canvas
from lanfox.ui.kit.view import View
from lanfox.ui.kit.widgets import Hint, button

_UNDER_THE_CARDS = TRAY_HEIGHT + 1  # and a row of buttons
_LAST_WORDS = 6  # rows of the log, for who won and where the transcript is

# Seconds for which each stays up before the next thing happens.
HOLDS = {
    events.DiceThrown: 0.9,
    events.FoxRan: 1.5,
    events.PawnMoved: 0.6,
    events.MarkerDrawn: 1.2,
    events.ClueDecoded: 1.8,
    events.SuspectTurnedUp: 0.7,
    events.SuspectCleared: 0.6,
    events.AccusationAnswered: 1.5,
}
_TASKS = {
    "goal": "Search for a clue (roll paws), or reveal suspects (roll eyes)?",
    "move": "Pick a marked square, or a clue to walk towards.",
    "rule_out": "Check the decoder. Who can't be the thief?",
}
_DOINGS = {
    TurnPhase.GOAL: "choosing what to do",
    TurnPhase.ROLL: "rolling the dice",
    TurnPhase.MOVE: "choosing where to walk",
    TurnPhase.TURN_UP: "turning up suspects",
    TurnPhase.RULE_OUT: "ruling out suspects",
    TurnPhase.END_TURN: "about to pass the dice",
}
_HINTS = {
    "roll": [Hint("Space", "roll", " ")],
    "move": [Hint("Arrows", "move"), Hint("Enter", "walk", "enter"), Hint("Tab", "next clue", "tab")],
    "rule_out": [
        Hint("Arrows", "move"),
        Hint("Enter", "rule out", "enter"),
        Hint("Tab", "do it for me", "tab"),
    ],
}


class OutfoxedView(View):
    def __init__(self, started: Started, state: TableState) -> None:
        super().__init__(started, state)
        self._case = Case()
        self._choices = Choices(state)
        self._closed: events.CaseClosed | None = None
        self._held = 0.0

    def see(self, event: Event) -> float:
        self._case = case = after(self._case, event)
        self._choices.refresh(case)
        if isinstance(event, events.CaseClosed):
            self._closed = event
        # Whoever goes on from here sets their own pace.
        ours = case.seat in self.started.you and case.phase in (
            TurnPhase.ROLL,
            TurnPhase.MOVE,
            TurnPhase.TURN_UP,
            TurnPhase.RULE_OUT,
        )
        self._held = 0 if ours else HOLDS.get(type(event), 0)
        return self._held

    def asks(self, prompt: Prompt) -> bool:
        return True

    def title(self) -> str:
        case = self._case
        if self._closed or not case.seat:
            return story.HEADLINES[self._closed.verdict] if self._closed else ""
        return f"fox {story.steps(case.steps_left)} from home · {cells.fit_name(case.seat, 14)}'s turn"

    def draw(self, area: Canvas) -> Canvas | None:
        scale, card = sizes(area, _UNDER_THE_CARDS)
        (width, height), (across, down) = garden_size(scale), lineup_size(card)
        gap = min(3, area.width - width - across)
        garden = area.part(0, 0, width, height)
        Garden(garden, scale, self._case, self.started.seats).draw(self._choices)
        side = area.part(width + gap, 0, across)
        draw_lineup(side, card, self._case, self._choices)
        bottom = down + _UNDER_THE_CARDS
        if self._closed:
            draw_ending(garden, self._closed)
        if self._closed and area.height - bottom < _LAST_WORDS:
            bottom = down
        else:
            draw_tray(side.part(0, down, height=TRAY_HEIGHT), self._case)
            self._draw_buttons(side.row(down + TRAY_HEIGHT))
        spare = [
            area.part(width + gap, bottom),
            area.part(0, max(height, bottom)),
            area.part(0, height, width),
            area.part(width + gap + across + 1, 0),
        ]
        return max(spare, key=lambda log: (log.width >= 30) * log.width * (log.height - 1))

    def _draw_buttons(self, line: Canvas) -> None:
        picker, x = self._choices.picker, 0
        for option, label in self._choices.buttons.items():
            end = button(line, x, 0, label, option == picker.cursor)
            picker.place(option, line.part(x, 0, end - x))
            x = end + 1

    def press(self, key: str) -> bool:
        return self._choices.press(key)

    def hints(self) -> list[Hint]:
        prompt = self.state.prompt
        if prompt is None:
            return []
        return _HINTS.get(prompt.kind, [Hint("Arrows", "move"), Hint("Enter", "pick", "enter")])

    def status(self) -> str | None:
        if self._closed:
            return story.ending(self._closed)
        prompt = self.state.prompt
        if prompt is None:
            held = f"It is {cells.fit_name(self._case.seat, 14)}'s turn." if self._case.seat else None
            return doing(self._case, self.state.waiting) or (held if self._held else None)
        task = "Whom do you accuse?" if self._choices.accusing else _TASKS.get(prompt.kind, prompt.text)
        return f"{cells.fit_name(prompt.seat, 14)}: {task}"


def doing(case: Case, waiting: Waiting | None) -> str | None:
    """None if it isn't a player who is being waited for."""
    if case.phase in _DOINGS and (waiting is None or waiting.choosing):
        return f"{cells.fit_name(case.seat, 14)} is {_DOINGS[case.phase]}."
    return None


def sizes(area: Canvas, more_rows: int) -> tuple[int, tuple[int, int]]:
    """The board's scale and the size of a card: the largest that fit, with more rows on the cards' side."""
    for scale, card in ((2, LARGE_CARD), (1, LARGE_CARD), (2, SMALL_CARD)):
        (width, height), (across, down) = garden_size(scale), lineup_size(card)
        if area.width > width + across and area.height >= max(height, down + more_rows):
            return scale, card
    return 1, SMALL_CARD


def draw_ending(garden: Canvas, closed: events.CaseClosed) -> None:
    style = theme.GOOD if closed.verdict == "solved" else theme.BAD
    inside = garden.middle(36, 13).box("", style, DOUBLE)
    inside.centre(1, story.HEADLINES[closed.verdict], style)
    if closed.thief:
        draw_large_card(inside.part(0, 1).middle(*LARGE_CARD), closed.thief, closed.outfit)
    inside.centre(
        inside.height - 2, f"{closed.thief} took the pie." if closed.thief else "We may never know."
    )
