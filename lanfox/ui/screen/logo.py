"""The name of the game, between a fox and a hen."""

from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas

LOGO_HEIGHT = 8

_LAN = ["█               ", "█  ▀▀▀▄  █▀▀▀▄  ", "█ ▄▀▀▀█  █   █  ", "█ ▀▄▄▄█  █   █  "]
_FOX = [" ▄▀▀               ", "▀█▀▀ ▄▀▀▀▄  ▀▄ ▄▀", " █   █   █    █  ", " █   ▀▄▄▄▀  ▄▀ ▀▄"]
_VIXEN = [r" /\     /\ ", r"/  \___/  \ ", r"\  o   o  /", r" '-.   .-' ", r"    \v/    "]
_HEN = ["   ,,,     ", " <(o  )  /|", "   )  '-' |", "  (  \\__/ /", "   '-,-,-' "]


def draw_logo(canvas: Canvas, motto: bool = True) -> None:
    logo = canvas.part((canvas.width - 66) // 2, 0, 66, LOGO_HEIGHT)
    logo.art(0, 0, _VIXEN, theme.RED)
    logo.art(55, 0, _HEN, theme.GOLD)
    logo.art(55, 0, _HEN[:1], theme.RED)
    if logo.sheet.ascii_only:
        logo.centre(2, "l a n f o x", theme.STRONG)
    else:
        logo.art(16, 1, _LAN)
        logo.art(32, 1, _FOX, theme.RED)
    if motto:
        logo.centre(6, "Party games on one Wi-Fi: no server, no storyteller.", theme.FAINT)
