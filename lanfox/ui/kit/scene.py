"""A game's part of the stage, and the banner that most of them hang over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lanfox.app.table_state import WARN_AT, TableState
from lanfox.app.words import title_of
from lanfox.events import Event, Started
from lanfox.text import listed
from lanfox.ui.kit import large
from lanfox.ui.kit.canvas import Canvas

_ROWS_PER_SCALE = 20
_COLUMNS_PER_SCALE = 70

ORDINARY_ROWS = 4  # of the story, in ordinary type
# Under the banner in the smallest window. A slide is filled for that, since the window can change.
SLIDE_COLUMNS, SLIDE_ROWS = 76, 16


@dataclass(frozen=True)
class Slide:
    """One of the pages that take turns between games."""

    title: str
    draw: Callable[[Canvas], object]
    words: Sequence[str] = ()  # for the voice


class Scene:
    """On its own it shows any game, as its name over the story."""

    def __init__(self, started: Started, state: TableState) -> None:
        self.started = started
        self.state = state

    def see(self, event: Event) -> float:
        """Returns the seconds for which the room should see this before the next thing."""
        return 0

    def abridge(self, event: Event, sentences: list[str]) -> list[str]:
        """What to show and say of the storyteller's words for the event just seen."""
        return sentences

    def draw(self, canvas: Canvas, story_rows: int) -> Canvas:
        """Returns the part that is left for the story, which would like that many rows."""
        banner = canvas.part(0, 0, height=banner_rows(canvas))
        draw_banner(banner, title_of(self.started.game), listed(self.started.seats), self.state)
        return canvas.part(0, banner.height)

    def status(self) -> str:
        return self.state.waiting_for()

    def epilogue(self) -> list[Slide]:
        """What there is to show after the last scene."""
        return []


def scale_of(canvas: Canvas) -> int:
    """Of the headlines in a window of this size."""
    return max(1, min(canvas.height // _ROWS_PER_SCALE, canvas.width // _COLUMNS_PER_SCALE, large.LARGEST))


def banner_rows(canvas: Canvas) -> int:
    """A headline, and under it the news, in type one size smaller."""
    scale = scale_of(canvas)
    return large.LINE * scale + (1 if scale == 1 else large.LINE + 1)


def draw_banner(canvas: Canvas, headline: str, news: str, state: TableState | None = None) -> None:
    """Long news takes rows from the headline. With a state, the timer stands beside the headline."""
    usual = 1 if canvas.height < 2 * large.LINE else large.LINE + 1
    news_rows = min(max(usual, large.rows(news, canvas.inset().width, 0)), canvas.height - 1)
    top = canvas.part(0, 0, height=canvas.height - news_rows)
    if state and (room := clock_width(state, min(top.height // large.LINE, top.width // _COLUMNS_PER_SCALE))):
        _draw_clock(top.part(top.width - room, 0), state.seconds_left() or 0, state.clock.paused)
        top = top.part(0, 0, top.width - room)
    large.write(top, headline)
    large.write(
        canvas.part(0, canvas.height - news_rows).inset(), news, largest=large.scale_for(top, headline)
    )


def clock_width(state: TableState | None, scale: int = 1) -> int:
    seconds = state.seconds_left() if state else None
    return 0 if seconds is None else large.width(f"{seconds // 60}:00!", max(scale, 1)) + 4


def _draw_clock(canvas: Canvas, seconds: int, paused: bool) -> None:
    if hurry := seconds <= WARN_AT and not paused:
        canvas = canvas.fill("bg:ansired ansiwhite")
    large.write(canvas, f"{'PAUSED ' * paused}{seconds // 60}:{seconds % 60:02}{'!' * hurry}")
