"""The evening's score: each player's wins, the best first."""

from lanfox import cells
from lanfox.table.events import Score, Tally
from lanfox.text import counted
from lanfox.ui.kit import large, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.scene import banner_rows, draw_banner

_ENTRY_WIDTH = 38  # at scale 1


def draw_score(canvas: Canvas, score: Score) -> None:
    banner = canvas.part(0, 0, height=banner_rows(canvas))
    draw_banner(banner, "The evening", f"Wins after {counted(score.games, 'game')}")
    page, players = canvas.part(0, banner.height + 1), score.players
    for scale in range(large.LARGEST - 1, -1, -1):
        width, height = _ENTRY_WIDTH * max(scale, 1), large.LINE * scale + 1
        columns = min(-(-len(players) // (page.height // height or 1)), page.width // width) or 1
        rows = -(-len(players) // columns)
        if rows * height <= page.height and width <= page.width:
            break
    board = page.middle(columns * width, rows * height)
    for number, tally in enumerate(players[: columns * (board.height // height)]):
        column, row = divmod(number, board.height // height)
        entry = board.part(column * width, row * height, width, max(1, height - 1)).inset(2)
        _draw_entry(entry, tally, scale, leads=tally.won == players[0].won > 0)


def _draw_entry(entry: Canvas, tally: Tally, scale: int, leads: bool) -> None:
    style, count = theme.GOOD if leads else theme.PLAIN, str(tally.won)
    figure = entry.part(0, 0, large.width("00", scale) if scale else 2)
    name = entry.part(figure.width + 2 + scale, 0)
    large.write(figure, count, theme.KEY, scale)
    if size := large.scale_for(name, tally.name, scale):
        large.write(name.part(0, 0, large.width(tally.name, size)), tally.name, style, size)
    else:
        name.put(0, name.height // 2, cells.fit_name(tally.name, name.width), style or theme.STRONG)
