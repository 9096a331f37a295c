"""The evening's score: each player's wins, the best first."""

from collections.abc import Sequence
from functools import partial

from lanfox.table.events import Score, Tally
from lanfox.text import counted
from lanfox.ui.kit import large, paging, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.scene import SLIDE_COLUMNS, SLIDE_ROWS, Slide, banner_rows, draw_banner


def score_slides(score: Score) -> list[Slide]:
    columns = SLIDE_COLUMNS // sum(_widths(score.players, 0))
    pages = paging.batches(score.players, columns * SLIDE_ROWS)
    return [Slide("The evening", partial(_draw_score, score, players)) for players in pages]


def _widths(players: Sequence[Tally], scale: int) -> tuple[int, int, int]:
    """Of the wins, the name, and the space after it."""
    wins = max((large.width(str(tally.won), scale) for tally in players), default=0)
    name = max((large.width(tally.name, scale) for tally in players), default=0)
    return wins + 2 + 3 * scale, name, 4 + 10 * scale


def _draw_score(score: Score, players: Sequence[Tally], canvas: Canvas) -> None:
    banner = canvas.part(0, 0, height=banner_rows(canvas))
    draw_banner(banner, "The evening", f"Wins after {counted(score.games, 'game')}")
    page = canvas.part(0, banner.height + 1)
    for scale in range(large.LARGEST - 1, -1, -1):
        (wins, name, gap), height = _widths(players, scale), large.line_rows(scale)
        columns = -(-len(players) // max(1, page.height // height))
        if columns * (wins + name + gap) - gap <= page.width:
            if all(large.fits(page, tally.name, scale) for tally in players):
                break
    rows = -(-len(players) // columns)
    step = min(height + 1, page.height // rows)
    board = page.middle(columns * (wins + name + gap) - gap, rows * step)
    for number, tally in enumerate(players):
        entry = board.part(number // rows * (wins + name + gap), number % rows * step, height=height)
        style = theme.GOOD if tally.won == score.players[0].won > 0 else theme.PLAIN
        large.write(entry.part(0, 0, large.width(str(tally.won), scale)), str(tally.won), theme.KEY, scale)
        large.write(entry.part(wins, 0, large.width(tally.name, scale)), tally.name, style, scale)
