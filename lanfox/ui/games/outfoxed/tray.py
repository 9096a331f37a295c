"""The decoder in four rows, for the stage, and beside it the dice or the newest clue."""

from lanfox.games.outfoxed.case import Case
from lanfox.games.outfoxed.cast import WARDROBE, Accessory
from lanfox.games.outfoxed.dice import THROWS, WANTED, matches
from lanfox.ui.games.outfoxed.art import FIGURE_HEIGHT, NOT_WORN, WORN, draw_figure, draw_item
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import DOUBLE, ROUND, Canvas

TRAY_HEIGHT = FIGURE_HEIGHT
_NAMED_WIDTH = 10
_DICE_WIDTH = 17
_SIDES = {None: "", "eye": "<o>", "paw": "♣", "paws": "♣ ♣"}


def draw_tray(canvas: Canvas, case: Case) -> None:
    decoder = canvas.part(0, 0, canvas.width - _DICE_WIDTH - 1)
    _draw_decoder(decoder, case)
    beside = canvas.part(decoder.width + 1, 0)
    if item := case.markers.get(case.found or ""):
        _draw_clue(beside, item, case.clues.get(item))
    else:
        _draw_dice(beside, case)


def _heading(canvas: Canvas, text: str) -> None:
    canvas.put(0, 0, "─" * canvas.width, theme.FAINT)
    canvas.put(0, 0, f"{text} ", theme.STRONG)


def _draw_decoder(canvas: Canvas, case: Case) -> None:
    _heading(canvas, "Decoder: the thief has")
    width = canvas.width // len(WARDROBE[0])
    for y, shelf in enumerate(WARDROBE, 1):
        for column, item in enumerate(shelf):
            worn, x = case.clues.get(item), column * width
            if worn is not None:
                canvas.put(x, y, "✓" if worn else "✗", WORN if worn else NOT_WORN)
            draw_item(canvas, x + 1, y, item)
            if width >= _NAMED_WIDTH:
                canvas.put(x + 5, y, item, theme.FAINT if worn is None else theme.STRONG)


def _draw_dice(canvas: Canvas, case: Case) -> None:
    _heading(canvas, f"Need {WANTED[case.goal]}" if case.goal else "Dice")
    if case.goal:
        canvas.right(0, " ●" * case.throws + " ○" * (THROWS - case.throws))
    for index, side in enumerate(case.dice):
        aside = case.goal is not None and matches(side, case.goal)
        style = theme.STRONG if aside else theme.FAINT
        die = canvas.part(index * 6, 1, 5, 3).box("", style, DOUBLE if aside else ROUND)
        die.centre(0, _SIDES[side], theme.STRONG if aside else theme.PLAIN)


def _draw_clue(canvas: Canvas, item: Accessory, worn: bool | None) -> None:
    if worn:
        draw_figure(canvas, (item,), "?.?")
    else:
        draw_item(canvas, 1, 2, item)
    if worn is False:
        canvas.art(0, 1, ["\\   /", "", "/   \\"], theme.GOOD)
    words = canvas.part(8, 1)
    if worn is None:
        words.art(0, 1, [f"A {item}?"], theme.STRONG)
    else:
        words.put(0, 0, " YES! " if worn else " NO! ", WORN if worn else NOT_WORN)
        words.put(0, 1, f"A {item}." if worn else f"No {item}.", theme.STRONG)
