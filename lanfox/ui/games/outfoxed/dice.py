"""The dice, drawn large, under what they need to show."""

from lanfox.games.outfoxed.case import Case
from lanfox.games.outfoxed.dice import THROWS, WANTED, Goal, loose, matches
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import DOUBLE, ROUND, Canvas

_WIDTH, _HEIGHT = 13, 5
_SIDES = {
    None: [],
    "eye": ["  ╭─────╮", " <  (●)  >", "  ╰─────╯"],
    "paw": ["    •••", "    ███"],
    "paws": [" •••", " ███   •••", "       ███"],
}


def draw_dice(canvas: Canvas, case: Case, goal: Goal) -> None:
    canvas = canvas.middle(3 * _WIDTH + 2, _HEIGHT + 2)
    if not loose(case.dice, goal):
        canvas.centre(0, f"All 3 dice show {WANTED[goal]}!", theme.STRONG)
    elif case.throws == THROWS:
        canvas.centre(0, "No rolls left. The fox runs!", theme.STRONG)
    else:
        canvas.put(1, 0, f"Roll {WANTED[goal]} on all 3 dice", theme.STRONG)
        canvas.right(0, f"Rolls left: {THROWS - case.throws} ")
    for index, side in enumerate(case.dice):
        kept = matches(side, goal)
        spot = canvas.part(index * (_WIDTH + 1), 1, _WIDTH)
        style = theme.STRONG if kept else theme.FAINT
        spot.part(0, 0, height=_HEIGHT).box("", style, DOUBLE if kept else ROUND).art(
            0, 0, _SIDES[side], style
        )
        if side:
            spot.centre(_HEIGHT, "✓" if kept else "✗", style)
