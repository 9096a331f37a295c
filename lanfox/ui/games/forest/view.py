"""The Forest on the full screen: the trick and the ladder above, the hand below."""

from functools import partial

from lanfox.app.table_state import TableState
from lanfox.events import Event, Prompt, SeatLeft, Started
from lanfox.games.forest import events
from lanfox.games.forest.cards import CARDS, FOX, POWERS, WOODCUTTER
from lanfox.games.forest.rules import TRICKS
from lanfox.games.forest.view import SeatView
from lanfox.ui.games.forest import art, hand, ladder, panels, trick, words
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.view import View, beside_log
from lanfox.ui.kit.widgets import Hint, MenuItem

# Seconds for which things stay up, unless Enter is pressed.
GLANCE, TRICK_READ, SCORE_READ = 1.2, 2.5, 5

WIDTH = trick.WIDTH + 1 + ladder.WIDTH
ROWS = trick.HEIGHT + hand.HEIGHT
ROWS_WITH_POWERS = ROWS + 1 + len(POWERS)
ROOMY_ROWS = ROWS_WITH_POWERS + art.TREES_HEIGHT + 2 + hand.ROOMY_HEIGHT - hand.HEIGHT
LOG_ROWS = 5  # the least that the list of powers may leave


class ForestView(View):
    def __init__(self, started: Started, state: TableState) -> None:
        super().__init__(started, state)
        self._view = SeatView(next(iter(started.you), None))
        self._seats = sorted(started.seats, key=lambda seat: seat in started.you)
        self._trick = trick.Trick(self._view, self._seats)
        self._hand = hand.HandPanel(self._view, state)
        self._rounds: list[events.RoundScored] = []
        self._scoring = False
        self._ended: events.MatchEnded | None = None
        self._drawn = self._lapse = ""
        self._reviewing = False
        self._held_up = ""  # the status while the last event is up to be read

    def see(self, event: Event) -> float:
        self._view.see(event)
        self._trick.see(event)
        match event:
            case events.DecreeTurned():
                self._scoring = False
                self._hand.point_at(None)
            case Prompt("lead" | "follow"):  # or an Enter meant as "go on" plays a card that was being read
                self._hand.point_at(None)
            case events.CardDrawn(card):
                self._drawn = card
                self._hand.point_at(card)
            case events.RoundScored():
                self._rounds.append(event)
                self._scoring = True
            case SeatLeft(_, reason):
                self._lapse = reason
            case events.MatchEnded():
                self._ended = event
        seconds, self._held_up = self._pause_for(event)
        return seconds

    def _pause_for(self, event: Event) -> tuple[float, str]:
        """Nothing is held up when the table is about to wait for this player anyway."""
        you, round = self._view.seat, self._view.round
        match event:
            case events.TrickWon(next_leader=leader) if leader is None or leader != you:
                return (
                    TRICK_READ,
                    f"{leader} starts the next trick." if leader else "That was the last trick.",
                )
            case events.RoundScored():
                return SCORE_READ, f"Deal {event.round} is over."
            case events.CardPlayed(seat, card) if seat != you and CARDS[card].rank in (FOX, WOODCUTTER):
                return GLANCE, f"{seat} plays a {POWERS[CARDS[card].rank].name}."
            case events.DecreeSwapped(seat) if seat != you and round and len(round.trick) == 2:
                return TRICK_READ, f"{seat} has swapped the decree."
        return 0, ""

    def draw(self, area: Canvas) -> Canvas | None:
        rows = next((each for each in (ROOMY_ROWS, ROWS_WITH_POWERS) if each + LOG_ROWS <= area.height), ROWS)
        if rows == ROWS and self._view.seat is None and not (self._ended or self._reviewing):
            rows = trick.HEIGHT  # A watcher has no hand, so the story gets its place.
        own, log = beside_log(area, rows)
        own, gap = own.middle(own.width, rows), int(rows == ROOMY_ROWS)
        if gap:
            art.draw_trees(own.inset())
            own = own.part(0, art.TREES_HEIGHT + gap)
        table = own.part(0, 0, height=trick.HEIGHT + gap + (hand.ROOMY_HEIGHT if gap else hand.HEIGHT))
        board = table.middle(WIDTH, table.height)
        if self._ended:
            panels.draw_score_sheet(board, self._rounds, self._ended, self._seats, self._lapse)
        elif self._reviewing:
            panels.draw_finished_tricks(board, self._view.finished, self._seats)
        else:
            self._draw_table(board, table.part(0, trick.HEIGHT + gap))
        if not self._ended:
            panels.draw_powers(own.part(board.left - own.left + 6, table.height + 1))
        return log

    def _draw_table(self, board: Canvas, lap: Canvas) -> None:
        ladder.draw_ladder(
            board.part(trick.WIDTH + 1, 0), self._view, self._seats, self.started.settings["points"]
        )
        middle = board.part(0, 0, trick.WIDTH, trick.HEIGHT)
        if self._scoring:
            panels.draw_round_score(middle, self._rounds[-1], self._seats)
        elif self._view.round is None:
            middle.centre(trick.HEIGHT // 2, "Shuffling and dealing…", theme.FAINT)
        else:
            self._trick.draw(middle)
            self._hand.draw(lap, self._view.round.decree.suit)

    def asks(self, prompt: Prompt) -> bool:
        return prompt.kind in events.PROMPT_KINDS

    def press(self, key: str) -> bool:
        if self._reviewing or (key == "c-r" and self._may_review):
            self._reviewing = not self._reviewing
            return True
        return self._hand.press(key)

    @property
    def _may_review(self) -> bool:
        return self.started.settings["review"] == "on" and not self._ended

    def hints(self) -> list[Hint]:
        if self._ended or self._scoring:
            return []
        if self._reviewing:
            return [Hint("Ctrl+R", "back to the table", "c-r")]
        return (
            self._hand.hints() * bool(self._view.seat)
            + [Hint("Ctrl+R", "old tricks", "c-r")] * self._may_review
        )

    def menu(self) -> list[MenuItem]:
        return [MenuItem("Old tricks", partial(self.press, "c-r"), "Ctrl+R")] * self._may_review

    def title(self) -> str:
        began, round = self._view.began, self._view.round
        if began is None or self._ended:
            return ""
        if round is None or self._scoring:
            return f"Deal {began.round}"
        return f"Deal {began.round} · Trick {self._trick.number} of {TRICKS}"

    def status(self) -> str | None:
        """What gives the hand away is said only while the hand is shown."""
        prompt, round = self.state.prompt, self._view.round
        if self._held_up:
            return self._held_up
        if prompt and round and not self._hand.covered:
            if prompt.kind == "follow":
                return f"Your turn: {words.duty(round.trick[0], self._view.hand)}"
            if prompt.kind == "bury":
                return f"Your turn: You drew the {words.name(self._drawn)}. {prompt.text}"
        return None
