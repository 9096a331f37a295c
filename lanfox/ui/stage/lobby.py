"""The stage before a game: who is here, and how to join them."""

from lanfox.table.events import Lobby
from lanfox.ui.kit import large, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.looks import title_of
from lanfox.ui.stage.scene import banner_rows, draw_banner, scale_of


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
    large.write(names, ", ".join(member.name for member in lobby.members + lobby.bench), theme.GREEN, scale)
