"""Outfoxed! on the full screen. A small window shows the board or the suspects, as the turn needs."""

from lanfox import cells
from lanfox.app.table_state import TableState
from lanfox.events import Event, Prompt, Started
from lanfox.games.outfoxed import events
from lanfox.games.outfoxed.case import CARDS, Case, TurnPhase
from lanfox.games.outfoxed.cast import Suspect
from lanfox.games.outfoxed.rules import after
from lanfox.table.events import Waiting
from lanfox.ui.games.outfoxed import story
from lanfox.ui.games.outfoxed.choices import Choices
from lanfox.ui.games.outfoxed.decoder import DECODER_HEIGHT, DECODER_WIDTH, draw_decoder, draw_new_clue
from lanfox.ui.games.outfoxed.dice import draw_dice
from lanfox.ui.games.outfoxed.garden import Garden, garden_size
from lanfox.ui.games.outfoxed.lineup import LARGE_CARD, SMALL_CARD, draw_cards, draw_large_card, lineup_size
from lanfox.ui.games.outfoxed.suggestion import proven
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import DOUBLE, Canvas
from lanfox.ui.kit.view import View
from lanfox.ui.kit.widgets import Hint, button

_GAP = 2  # columns beside the board
_ONE_ROW, _TWO_ROWS = 7, 12  # of large cards
_TALL = 28  # rows from which two of them leave room for the log

_BOARD_PHASES = (TurnPhase.ROLL, TurnPhase.FOX, TurnPhase.MOVE, TurnPhase.MARKER, TurnPhase.DECODE)
# These end such a phase, and keep the board up while they are held.
_BOARD_NEWS = (events.DiceThrown, events.FoxRan, events.PawnMoved, events.ClueDecoded)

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
# Each fits in 80 columns after a name.
_TASKS = {
    "goal": "Search for a clue, or reveal 2 suspects? Enter picks.",
    "roll": "Press Space to roll the dice.",
    "move": "Press Enter to walk to a clue (??). Arrows pick another ○.",
    "turn_up": "Press Enter to reveal this card.",
}
_DOINGS = {
    TurnPhase.GOAL: "choosing what to do",
    TurnPhase.ROLL: "rolling the dice",
    TurnPhase.MOVE: "choosing where to walk",
    TurnPhase.TURN_UP: "revealing suspects",
    TurnPhase.RULE_OUT: "crossing out suspects",
    TurnPhase.END_TURN: "ending their turn",
}
_PICKING = [Hint("Arrows", "move"), Hint("Enter", "pick", "enter")]
_HINTS = {
    "roll": [Hint("Space", "roll", " ")],
    "move": [Hint("Arrows", "move"), Hint("Enter", "walk", "enter"), Hint("Tab", "next clue", "tab")],
    "rule_out": [*_PICKING, Hint("Tab", "do it for me", "tab")],
}


class OutfoxedView(View):
    def __init__(self, started: Started, state: TableState) -> None:
        super().__init__(started, state)
        self._case = Case()
        self._choices = Choices(state)
        self._closed: events.CaseClosed | None = None
        self._held = 0.0
        self._gone: frozenset[Suspect] = frozenset()  # crossed out before this turn
        self._on_board = False
        self._flipped = False  # Tab has brought up the board, to choose a goal by
        self._wide = False  # the board and the suspects both fit

    def see(self, event: Event) -> float:
        before = self._case
        self._case = case = after(before, event)
        self._choices.refresh(case)
        if isinstance(event, events.CaseClosed):
            self._closed = event
        if isinstance(event, events.TurnBegan):
            self._gone = case.cleared
        self._on_board = case.phase in _BOARD_PHASES or isinstance(event, _BOARD_NEWS)
        self._flipped &= case is before
        # Whoever is asked the same again sets their own pace.
        ours = case.seat in self.started.you and case.phase is before.phase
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
        scale = 2 if _fits_beside_the_decoder(area, 2) else 1
        self._wide = _fits_beside_the_decoder(area, scale)
        if not (
            self._wide or self._on_board or self._closed or (self._flipped and not self._choices.accusing)
        ):
            return area.part(0, self._draw_side(area.middle(DECODER_WIDTH, area.height)))
        width, height = garden_size(scale)
        garden = area.part(0, 0, width, height)
        behind = self._wide and not self._on_board
        Garden(garden.fill(theme.FAINT * behind), scale, self._case, self.started.seats).draw(self._choices)
        if self._closed:
            draw_ending(garden, self._closed)
        side = area.part(width + _GAP, 0)
        bottom = self._draw_side(side.part(0, 0, DECODER_WIDTH))
        spare = side.part(0, bottom), area.part(0, max(height, bottom))
        return max(spare, key=lambda log: log.width * (log.height - 1))

    def _draw_side(self, side: Canvas) -> int:
        """All but the board. Returns the rows that it took."""
        case, roomy = self._case, side.width == DECODER_WIDTH
        if self._closed and not roomy:
            return 0
        top = side.part(0, 0, height=1 + (_TWO_ROWS if roomy and side.height >= _TALL else _ONE_ROW))
        if self._on_board and (item := case.markers.get(case.found or "")):
            draw_new_clue(top, item, case.clues.get(item))
        elif self._on_board and case.goal:
            draw_dice(top, case, case.goal)
        elif roomy:
            self._draw_suspects(top)
        y = top.height
        if roomy:
            draw_decoder(side.part(0, y, height=DECODER_HEIGHT), case)
            y += DECODER_HEIGHT
        return self._draw_buttons(side, y + 1)

    def _draw_suspects(self, canvas: Canvas) -> None:
        case = self._case
        canvas.put(1, 0, "Who took the pie?", theme.STRONG)
        canvas.right(0, f"Face down: {len(case.face_down)}   Crossed out: {len(case.cleared)} ", theme.FAINT)
        among = CARDS if case.phase is TurnPhase.TURN_UP else sorted(case.cards)
        cards = [card for card in among if case.cards.get(card) not in self._gone]
        draw_cards(canvas.part(0, 1), cards, case, self._choices)

    def _draw_buttons(self, side: Canvas, y: int) -> int:
        """Returns the row after them."""
        picker, x = self._choices.picker, 1
        for option, label in self._choices.buttons.items():
            if x + len(f"[ {label} ]") > side.width:
                x, y = 1, y + 1
            end = button(side, x, y, label, option == picker.cursor)
            picker.place(option, side.part(x, y, end - x, 1))
            x = end + 1
        return y + 1

    def _can_flip(self) -> bool:
        return not self._wide and self._case.phase is TurnPhase.GOAL and not self._choices.accusing

    def press(self, key: str) -> bool:
        if key == "tab" and self._can_flip():
            self._flipped = not self._flipped
            return True
        return self._choices.press(key)

    def hints(self) -> list[Hint]:
        hints = _HINTS.get(self.state.prompt.kind, _PICKING) if self.state.prompt else []
        if self._choices.accusing:
            hints = [*hints, Hint("Esc", "back", "escape")]
        flip = Hint("Tab", "see the suspects" if self._flipped else "see the board", "tab")
        return [*hints, flip] if self._can_flip() else hints

    def status(self) -> str | None:
        if self._closed:
            return story.ending(self._closed)
        prompt = self.state.prompt
        if prompt is None:
            held = f"It is {cells.fit_name(self._case.seat, 14)}'s turn." if self._case.seat else None
            return doing(self._case, self.state.waiting) or (held if self._held else None)
        return f"{cells.fit_name(prompt.seat, 14)}: {self._task(prompt)}"

    def _task(self, prompt: Prompt) -> str:
        case = self._case
        if prompt.kind in ("goal", "end_turn", "agree") and case.accusable and proven(case):
            return f"The clues prove that it was {case.accusable[0]}. Accuse {case.accusable[0]} to win!"
        if prompt.kind == "agree" or self._choices.accusing:
            return f"Accuse {case.accused or 'who'}? You can't be sure yet. If it's wrong, you lose."
        return _TASKS.get(prompt.kind, prompt.text)


def _fits_beside_the_decoder(area: Canvas, scale: int) -> bool:
    width, height = garden_size(scale)
    return area.width >= width + _GAP + DECODER_WIDTH and area.height >= height


def doing(case: Case, waiting: Waiting | None) -> str | None:
    """None if it isn't a player who is being waited for."""
    if case.phase in _DOINGS and (waiting is None or waiting.choosing):
        return f"{case.seat} is {_DOINGS[case.phase]}."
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
        inside.height - 2,
        f"{closed.thief} took the pie." if closed.thief else "Nobody knows who took the pie.",
    )
