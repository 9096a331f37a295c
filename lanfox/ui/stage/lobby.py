"""The stage before a game: who is here, and how to join them."""

from lanfox import cells
from lanfox.app.narrator import bots_of_each
from lanfox.app.words import address_marks, address_news, title_of
from lanfox.table.events import Lobby
from lanfox.text import listed
from lanfox.ui.kit import large, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.scene import banner_rows, draw_banner, scale_of


def draw_lobby(canvas: Canvas, lobby: Lobby) -> None:
    scale, banner = scale_of(canvas), canvas.part(0, 0, height=banner_rows(canvas))
    draw_banner(banner, title_of(lobby.game), lobby.table)
    door = canvas.part(0, canvas.height - large.LINE * scale - 3).box("To play", theme.BLUE)
    door.centre(
        0,
        "Run lanfox and pick this table" + ", or run lanfox join with this address:" * bool(lobby.addresses),
        theme.STRONG,
    )
    if lobby.addresses:
        large.write(door.part(0, 1), lobby.addresses[0], theme.BLUE)
    names = canvas.part(0, banner.height, height=door.top - 1 - canvas.top - banner.height).inset(2)
    notes = _notes(lobby, names.width)[: names.height // 2]
    for y, line in enumerate(notes, names.height - len(notes)):
        names.centre(y, line)
    names = names.part(0, 0, height=names.height - len(notes))
    large.write(names, ", ".join(member.name for member in lobby.members + lobby.bench), theme.GREEN, scale)


def _notes(lobby: Lobby, width: int) -> list[str]:
    laptops = bots_of_each({m.name: m.run_by for m in lobby.members if m.bot and m.run_by})
    notes = address_news(address_marks(lobby))
    notes += [f"{person}'s laptop runs {listed(bots)}." for person, bots in laptops.items()]
    return cells.wrap(" ".join(notes), width) if notes else []
