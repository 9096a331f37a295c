"""The pages of a tournament that has started: one between games, and one for a game."""

from collections.abc import Callable
from functools import partial

from lanfox.events import Started
from lanfox.tournament.ports import Ready, Resign
from lanfox.tournament.scoring.results import is_duel
from lanfox.ui.kit import cells, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.view import ChatBox
from lanfox.ui.kit.widgets import Hint, MenuItem
from lanfox.ui.looks import rules_of, title_of
from lanfox.ui.narrator import outcome
from lanfox.ui.screen.dialogs import ChoiceDialog, draw_box
from lanfox.ui.screen.frame import FramedPage, ScreenState
from lanfox.ui.screen.game import GamePage
from lanfox.ui.tournament import words
from lanfox.ui.tournament.board import SCROLL
from lanfox.ui.tournament.evening import TournamentState
from lanfox.ui.tournament.tabs import STANDINGS_KEY, StandingsDialog, Tabs

NAME_ON_CLOCK = 8  # cells


class EveningPage(FramedPage):
    def __init__(self, place: ScreenState, evening: TournamentState) -> None:
        super().__init__(place)
        self.evening = evening

    def title(self) -> str:
        terms = self.evening.terms
        return f"{title_of(terms.plan.game)} · {terms.title}" if terms else ""

    def status(self) -> tuple[str, str]:
        return self.evening.status(), theme.STRONG

    def rules(self) -> list[str]:
        terms = self.evening.terms
        return (
            [*words.describe_terms(terms.plan, terms.timing), "", *rules_of(terms.plan.game)] if terms else []
        )


class StandingsPage(EveningPage):
    def __init__(self, place: ScreenState, evening: TournamentState) -> None:
        super().__init__(place, evening)
        self.tabs = Tabs(place.window, evening, news=place.log)

    def corner(self) -> tuple[str, str]:
        return self.evening.stage(), theme.STRONG

    def status(self) -> tuple[str, str]:
        evening = self.evening
        return evening.status(), theme.GOOD if evening.result or evening.seated_in() else theme.STRONG

    def chat(self) -> ChatBox:
        return ChatBox("", open=False) if self.evening.result or not self.evening.you else ChatBox()

    def rules(self) -> list[str]:
        return [words.LEGEND, *super().rules()]

    def draw_area(self, area: Canvas) -> Canvas | None:
        news = 0 if self.tabs.showing in ("News", "Podium") else max(3, area.height // 6)
        self.tabs.draw(area.part(0, 0, height=area.height - news))
        return area.part(0, area.height - news) if news else None

    def press(self, key: str) -> None:
        if key in SCROLL and not self.place.draft.text:  # or the frame would scroll the news
            self.tabs.press(key)
        else:
            super().press(key)

    def press_area(self, key: str) -> None:
        if key == "enter" and self.evening.seated_in():
            self.evening.end_pause()
            self.sitting.act(Ready())
        else:
            self.tabs.press(key)

    def area_hints(self) -> list[Hint]:
        if self.evening.result:
            return [*self.tabs.hints(), Hint("Ctrl+C", "leave", "c-c")]
        return [Hint("Enter", "sit down", "enter")] * bool(self.evening.seated_in()) + self.tabs.hints()

    def redraw_in(self) -> float | None:
        seconds = self.evening.seated_in()
        return seconds % 1 + 0.01 if seconds else super().redraw_in()

    def _confirm_leaving(self) -> None:
        _offer_ways_out(self.place, self.evening)


class MatchPage(GamePage):
    """`done` turns back to the standings, where another table would offer a rematch."""

    def __init__(
        self, place: ScreenState, started: Started, evening: TournamentState, done: Callable[[], None]
    ) -> None:
        super().__init__(place, started)
        self._evening, self._done = evening, done
        stage = evening.stage()
        if is_duel(started.game):  # whose matches have rounds of their own
            stage = stage.replace("Round", "Match")
        self._heading = f"{stage}, table {evening.paired.table}" if evening.paired else ""

    def title(self) -> str:
        return " · ".join(filter(None, [self._heading, self._view.title()]))

    def corner(self) -> tuple[str, str]:
        if not (clocks := self._evening.clocks()):
            return super().corner()
        you = self._evening.you
        faces = [
            f"{'▸' if running else ' '}{'You' if name == you else cells.fit_name(name, NAME_ON_CLOCK)} "
            + words.on_clock(left)
            for name, left, running in clocks
        ]
        low = self._evening.hurried()
        return "HURRY " * low + "  ".join(faces), f"noreverse {theme.ALARM}" if low else theme.STRONG

    def status(self) -> tuple[str, str]:
        if self.sitting.result and self._evening.seated_in():
            return self._evening.status(), theme.GOOD
        return super().status()

    def draw_area(self, area: Canvas) -> Canvas | None:
        log, result = super().draw_area(area), self.sitting.result
        if result and result.verdict == "forfeit":  # which the game's own view never hears of
            text = f"Time ran out, so this game is forfeited. {outcome(result)}"
            draw_box(area.part(0, 0, height=area.height - 4), "Forfeit", "", 3).paragraph(
                1, text, theme.STRONG
            )
        return log

    def redraw_in(self) -> float | None:
        ticking = [left for _, left, running in self._evening.clocks() if running]
        ticks = [seconds % 1 + 0.01 for seconds in (*ticking, self._evening.seated_in()) if seconds]
        return min(filter(None, [*ticks, super().redraw_in()]), default=None)

    def press_area(self, key: str) -> None:
        if key == STANDINGS_KEY:
            StandingsDialog(self.window, self._evening).open()
        else:
            super().press_area(key)

    def _ask_for_rematch(self) -> None:
        self._done()

    def area_hints(self) -> list[Hint]:
        hints = super().area_hints()
        if self.sitting.result and hints:
            return [Hint("Enter", "standings", "enter"), *self._view.hints()]
        return hints

    def hints(self) -> list[Hint]:
        return super().hints() + [Hint("Ctrl+S", "standings", STANDINGS_KEY)] * self.sitting.playing

    def menu(self) -> list[MenuItem]:
        return [MenuItem("Standings", partial(self.press_area, STANDINGS_KEY), "Ctrl+S"), *super().menu()]

    def _confirm_leaving(self) -> None:
        _offer_ways_out(self.place, self._evening)


def _offer_ways_out(place: ScreenState, evening: TournamentState) -> None:
    if evening.result:
        place.close(for_good=False)
        return
    resign = MenuItem("Resign this game", partial(place.sitting.act, Resign()), "and stay in the tournament")
    items = [
        MenuItem("Stay", place.window.redraw),
        *[resign] * evening.playing,
        MenuItem("Withdraw", partial(place.close, for_good=True), "for good; your results stand"),
        MenuItem("Close for now", partial(place.close, for_good=False), "come back with: lanfox resume"),
    ]
    ChoiceDialog(place.window, "Leave the tournament?", items, evening.warning(), items[-1].pick).open()
