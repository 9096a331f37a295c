"""What the lobby and every game have in common: the top line, the status, the chat line, and leaving."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from lanfox.actions import Say
from lanfox.events import Event, Said
from lanfox.text import MAX_LINE
from lanfox.ui.kit import cells, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.view import ChatBox
from lanfox.ui.kit.widgets import Field, Hint, MenuItem
from lanfox.ui.narrator import table_news
from lanfox.ui.notices import describe_score
from lanfox.ui.screen.backlog import Backlog
from lanfox.ui.screen.dialogs import ChoiceDialog, TextDialog
from lanfox.ui.screen.log import Log
from lanfox.ui.screen.window import Page, Window
from lanfox.ui.sitting import TableState

COMPLAINT_SECONDS = 8
TYPING_PAUSE = 2  # seconds without a key, after which a sentence counts as over


@dataclass
class ScreenState:
    """What lasts from sitting down to getting up."""

    window: Window
    sitting: TableState
    log: Log = field(default_factory=Log)
    backlog: Backlog = field(default_factory=Backlog)
    draft: Field = field(default_factory=lambda: Field(MAX_LINE))
    closing: asyncio.Event = field(default_factory=asyncio.Event)
    for_good: bool = False
    complaint: str = ""
    complained_at: float = 0

    def complain(self, message: str) -> None:
        self.complaint, self.complained_at = message, monotonic()

    def hear(self, said: Said) -> None:
        page = self.window.page
        if not (isinstance(page, FramedPage) and page.retells(said)):
            self.log.say(said.seat, said.text)

    def close(self, for_good: bool) -> None:
        self.for_good = for_good
        self.closing.set()


class FramedPage(Page):
    def __init__(self, place: ScreenState) -> None:
        self.place, self.sitting, self.window = place, place.sitting, place.window
        self._deaf_until = 0.0
        place.log.to_newest()

    def title(self) -> str:
        raise NotImplementedError

    def corner(self) -> tuple[str, str]:
        """The right of the top line, and its style."""
        raise NotImplementedError

    def draw_area(self, area: Canvas) -> Canvas | None:
        """Returns the part left for the log."""
        raise NotImplementedError

    def status(self) -> tuple[str, str]:
        raise NotImplementedError

    def press_area(self, key: str) -> None:
        raise NotImplementedError

    def area_hints(self) -> list[Hint]:
        raise NotImplementedError

    def rules(self) -> list[str]:
        raise NotImplementedError

    def menu(self) -> list[MenuItem]:
        return []

    def score_items(self) -> list[MenuItem]:
        if not self.sitting.score:
            return []
        return [
            MenuItem(
                "Tonight's score", TextDialog(self.window, "Score", describe_score(self.sitting.score)).open
            )
        ]

    def backs_out(self) -> bool:
        """Whether the area has a use for Esc just now."""
        return False

    def has_stake(self) -> bool:
        """Whether to leave now is to give up a seat in a game."""
        return self.sitting.playing and self.sitting.seated

    def chat(self) -> ChatBox:
        return ChatBox()

    def advice(self) -> str:
        """Shown on the chat line while that is empty."""
        return ""

    def retells(self, said: Said) -> bool:
        """Whether the story speaks for this line of chat."""
        return False

    def see(self, event: Event) -> None:
        for sentence in table_news(event):
            self.place.log.tell(sentence)

    def wipe_draft(self) -> None:
        """Someone in mid-sentence types on for a moment, and the rest must go the same way."""
        if self.place.draft.take():
            self._deaf_until = monotonic() + TYPING_PAUSE

    def draw(self, canvas: Canvas) -> None:
        top = canvas.row(0).fill(theme.BAR)
        text, style = self.corner()
        corner = top.right(0, f" {text} ", style)
        top.put(1, 0, cells.fit(self.title(), corner - 1), theme.STRONG)
        area, problem = canvas.part(0, 1, height=canvas.height - 3), self._problem(canvas.width - 2)
        if log := self.draw_area(area):
            self.place.log.draw(log.part(0, 0, height=area.top + area.height - len(problem) - log.top))
        for y, words in enumerate(problem, -len(problem)):
            area.row(y).fill().put(1, 0, words, theme.BAD)
        text, style = self.status()
        canvas.row(-2).put(1, 0, cells.fit(text, canvas.width - 2), style)
        line, chat = canvas.row(-1).inset(), self.chat()
        if self.advice() and not self.place.draft.text:
            line.put(0, 0, cells.fit(self.advice(), line.width), theme.KEY)
        elif chat.open:
            self.place.draft.draw(
                line.part(line.put(0, 0, "> ", theme.KEY), 0), chat.placeholder, chat.masked
            )
        else:
            line.put(0, 0, cells.fit(chat.placeholder, line.width), theme.FAINT)

    def _problem(self, width: int) -> list[str]:
        if monotonic() > self.place.complained_at + COMPLAINT_SECONDS:
            self.place.complaint = ""
        problem = self.place.complaint or self.sitting.trouble()
        return cells.wrap(f"! {problem}", width, "  ")[:3] if problem else []

    def press(self, key: str) -> None:
        draft, typing = self.place.draft, bool(self.place.draft.text)
        if monotonic() < self._deaf_until and (len(key) == 1 or key == "enter"):
            self._deaf_until = 0 if key == "enter" else monotonic() + TYPING_PAUSE
            return
        self.place.complaint = ""
        if key == "c-c":
            self._confirm_leaving()
        elif key == "escape" and typing:
            draft.take()
        elif key == "escape":
            if not self.backs_out():
                self._open_menu()
        elif key == "f1" or (key == "?" and not typing):
            self._open_rules()
        elif key == "enter" and typing:
            self.sitting.act(Say(draft.take()))
            self.place.backlog.hold(0)
            self.place.log.to_newest()
        elif self.place.log.press(key):
            pass
        elif len(key) == 1 and (typing or key != " "):
            if self.chat().open:
                draft.press(key)
        elif not (typing and draft.press(key)):
            self.press_area(key)

    def hints(self) -> list[Hint]:
        if self.place.draft.text:
            return [Hint("Enter", "send", "enter"), Hint("Esc", "clear the line", "escape")]
        return [*self.area_hints(), Hint("?", "rules", "f1"), Hint("Esc", "menu", "escape")]

    def redraw_in(self) -> float | None:
        return 1 if self.place.complaint else None

    def _open_rules(self) -> None:
        TextDialog(self.window, "Rules", self.rules()).open()

    def _open_menu(self) -> None:
        items = [
            MenuItem("Back", self.window.redraw, "Esc"),
            MenuItem("Rules", self._open_rules, "?"),
            *self.menu(),
            MenuItem("Leave", self._confirm_leaving, "Ctrl+C"),
        ]
        ChoiceDialog(self.window, "Menu", items).open()

    def _confirm_leaving(self) -> None:
        leave = partial(self.place.close, for_good=True)
        warning = self.sitting.quit_warning()
        if not self.has_stake() and not warning:
            leave()
            return
        items = [MenuItem("Stay", self.window.redraw), MenuItem("Leave", leave)]
        if self.has_stake():
            step_away = partial(self.place.close, for_good=False)
            items[1:] = [
                MenuItem("Leave for good", leave, "give up your seat"),
                MenuItem("Close for now", step_away, "come back with: lanfox resume"),
            ]
        ChoiceDialog(self.window, "Leave the table?", items, warning or "", items[-1].pick).open()
