"""The suspect cards."""

from collections.abc import Sequence
from math import ceil

from lanfox.games.outfoxed.case import CARDS, Case
from lanfox.games.outfoxed.cast import Outfit, Suspect
from lanfox.ui.games.outfoxed.art import colour, draw_figure, draw_item
from lanfox.ui.games.outfoxed.choices import Choices
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import HEAVY, ROUND, Canvas

ACROSS = 4
SMALL_CARD, LARGE_CARD = (10, 3), (16, 6)


def lineup_size(card: tuple[int, int]) -> tuple[int, int]:
    return (card[0] + 1) * ACROSS - 1, card[1] * ACROSS


def draw_lineup(canvas: Canvas, size: tuple[int, int], case: Case, choices: Choices) -> None:
    """All sixteen, four by four."""
    width, height = size
    for card in CARDS:
        row, column = divmod(card - 1, ACROSS)
        _draw_card(canvas.part(column * (width + 1), row * height, width, height), card, case, choices)


def draw_cards(canvas: Canvas, cards: Sequence[int], case: Case, choices: Choices) -> None:
    """Only these, in the middle, and large if they all fit."""
    if not cards:
        canvas.centre(canvas.height // 2, "No face-up suspect is left. Reveal some more.")
        return
    (width, height), gap = LARGE_CARD, 0
    if len(cards) > (canvas.width // width) * (canvas.height // height):
        (width, height), gap = SMALL_CARD, 1
    across = min(len(cards), canvas.width // width)
    grid = canvas.middle(across * width, ceil(len(cards) / across) * (height + gap) - gap)
    for index, card in enumerate(cards):
        row, column = divmod(index, across)
        _draw_card(grid.part(column * width, row * (height + gap), width - gap, height), card, case, choices)


def _draw_card(spot: Canvas, card: int, case: Case, choices: Choices) -> None:
    option, suspect = choices.cards.get(card), case.cards.get(card)
    chosen = option is not None and option == choices.picker.cursor
    if suspect is None:
        back = spot.box("", theme.STRONG if chosen else theme.BLUE, HEAVY if chosen else ROUND)
        back.centre((back.height - 1) // 2, *((f"▸ {card} ◂", theme.CURSOR) if chosen else (f"{card}",)))
    else:
        outfit = () if suspect in case.cleared else case.outfits[suspect]
        draw = draw_large_card if spot.height > SMALL_CARD[1] else _draw_small_card
        draw(spot, suspect, outfit, chosen or suspect == case.accused)
    if option:
        choices.picker.place(option, spot)


def draw_large_card(spot: Canvas, suspect: Suspect, outfit: Outfit, chosen: bool = False) -> None:
    """A suspect who has been crossed out has no outfit."""
    inside = spot.box("", theme.STRONG if chosen else theme.FAINT, HEAVY if chosen else ROUND)
    spot.put(2, 0, f" {suspect} ", _name_style(outfit, chosen))
    if outfit:
        draw_figure(inside.part(1, 0), outfit)
    else:
        _draw_crossed_out(inside.part(1, 0), beside=8)
    for row, item in zip((0, 2, 3), outfit, strict=False):
        inside.put(9, row, item, colour(item))


def _draw_small_card(spot: Canvas, suspect: Suspect, outfit: Outfit, chosen: bool) -> None:
    """It has room for the pictures or for their names, and anyone can read a picture."""
    if outfit:
        draw_figure(spot.part(0, 0, height=2), ())
    else:
        _draw_crossed_out(spot.part(0, 0, height=2), beside=6)
    for row, item in enumerate(outfit):
        draw_item(spot, 6, row, item)
    spot.put(0, 2, suspect.center(5), _name_style(outfit, chosen))
    if chosen:
        spot.art(5, 0, "◂◂◂", theme.STRONG)


def _name_style(outfit: Outfit, chosen: bool) -> str:
    return theme.CURSOR if chosen else theme.STRONG if outfit else f"{theme.FAINT} strike"


def _draw_crossed_out(canvas: Canvas, beside: int) -> None:
    draw_figure(canvas, (), "-.-", theme.FAINT)
    canvas.art(beside, canvas.height // 2 - 1, ["not", "me!"], theme.FAINT)
