"""The player's own cards, and picking one. Those that may be played stand a row higher."""

from functools import partial

from lanfox import cells
from lanfox.app.table_state import TableState
from lanfox.events import Prompt
from lanfox.games.forest.cards import CARDS, PlayingCard, Suit
from lanfox.games.forest.events import KEEP, PROMPT_KINDS
from lanfox.games.forest.rules import TRICKS
from lanfox.games.forest.view import SeatView
from lanfox.ui.games.forest import art, words
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import DOUBLE, ROUND, Canvas
from lanfox.ui.kit.widgets import ARROWS, Hint, button

_MARGIN = 2  # the row to stand up in, and a line on the card under the cursor
HEIGHT, ROOMY_HEIGHT = art.SMALL[1] + _MARGIN, art.MEDIUM[1] + _MARGIN
_LINE_WIDTH = 80
_VERBS = {"lead": "play", "follow": "play", "swap": "swap", "bury": "put back"}


class HandPanel:
    def __init__(self, view: SeatView, state: TableState) -> None:
        self.covered = True  # until the player has looked round for neighbours
        self._view, self._state = view, state
        self._cursor: str | None = None

    @property
    def _prompt(self) -> Prompt | None:
        prompt = self._state.prompt
        return prompt if prompt and prompt.kind in PROMPT_KINDS else None

    @property
    def _stops(self) -> list[str]:
        """Where the cursor may be. Between turns it can wander, to read what the cards do."""
        return list(self._prompt.options) if self._prompt else [card.label for card in self._view.hand]

    @property
    def _current(self) -> str | None:
        """With a choice to make, nothing is picked at first: a stray Enter must not play a card."""
        stops = self._stops
        if self._cursor in stops:
            return self._cursor
        return stops[0] if self._prompt and len(stops) == 1 else None

    def point_at(self, option: str | None) -> None:
        self._cursor = option

    def press(self, key: str) -> bool:
        stops, current = self._stops, self._current
        if key == "tab" or (self.covered and key in (*ARROWS, "enter", " ")):
            self.covered = not self.covered
        elif key in ARROWS and stops:
            step = ARROWS[key]
            self._cursor = stops[(stops.index(current) + step) % len(stops) if current else min(step, 0)]
        elif key == "enter" and self._prompt:
            self._click(current or self._prompt.default)
        else:
            return False
        return True

    def _click(self, option: str) -> None:
        """One click to read a card, and a second to part with it."""
        if option != self._current:
            self._cursor = option if option in self._stops else self._cursor
        elif prompt := self._prompt:
            self._cursor = None
            self._state.choose(prompt, option)

    def hints(self) -> list[Hint]:
        if self.covered:
            return [Hint("Tab", "show your cards", "tab")]
        hints = [Hint("←→", "pick" if self._prompt else "read"), Hint("Tab", "hide", "tab")]
        if (prompt := self._prompt) and self._current:
            hints.insert(1, Hint("Enter", "keep" if self._current == KEEP else _VERBS[prompt.kind], "enter"))
        return hints

    def draw(self, canvas: Canvas, trump: Suit) -> None:
        hand, line = self._view.hand, canvas.row(-1)
        roomy = canvas.height >= ROOMY_HEIGHT and canvas.width >= TRICKS * art.MEDIUM[0]
        width, height = art.MEDIUM if roomy else art.SMALL
        left = (canvas.width - len(hand) * width) // 2
        for n, card in enumerate(hand):
            legal = not self.covered and self._prompt is not None and card.label in self._prompt.options
            place = canvas.part(left + n * width, int(not legal), width, height)
            self._draw_card(place, card, trump, legal)
        if self.covered and hand:
            line.centre(0, "Your cards are face down. Press Tab or Enter to see them.", theme.STRONG)
        elif self._current in CARDS:
            line.centre(0, words.with_power(CARDS[self._current]))
        elif self._prompt:
            which = "a card" if len(self._prompt.options) >= len(hand) else "one of the raised cards"
            line.centre(0, f"Pick {which} with ← and →. Then press Enter.", theme.FAINT)
        if self._prompt and KEEP in self._prompt.options and not self.covered:
            self._draw_keep(line.fill().middle(_LINE_WIDTH, 1))

    def _draw_card(self, place: Canvas, card: PlayingCard, trump: Suit, legal: bool) -> None:
        if self.covered:
            art.draw_back(place)
            place.on_click(partial(self.press, "tab"))
            return
        here = card.label == self._current
        art.draw_small(place, card, trump, DOUBLE if here else ROUND, faint=bool(self._prompt) and not legal)
        if here:
            place.put(1, 1, f"{card.rank:<2}", theme.CURSOR)
            place.centre(place.height - 1, "▲▲", theme.STRONG)
        place.on_click(partial(self._click, card.label))

    def _draw_keep(self, line: Canvas) -> None:
        label = "Keep the decree"
        if card := CARDS.get(self._current or KEEP):
            line.put(1, 0, f"Swap the {words.name(card)}: {card.suit.title()} will be trumps.")
        else:
            line.put(1, 0, "The decree sets trumps. Pick a card with ← and →, or:", theme.FAINT)
        x = line.width - cells.width(label) - 5
        button(line, x, 0, label, self._current == KEEP, partial(self._click, KEEP))
