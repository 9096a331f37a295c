"""The sixteen suspect cards, four by four."""

from lanfox.games.outfoxed.case import CARDS, Case
from lanfox.games.outfoxed.cast import Outfit, Suspect
from lanfox.ui.games.outfoxed.art import colour, draw_figure
from lanfox.ui.games.outfoxed.choices import Choices
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import HEAVY, ROUND, Canvas

ACROSS = 4
SMALL_CARD, LARGE_CARD = (10, 3), (16, 6)


def lineup_size(card: tuple[int, int]) -> tuple[int, int]:
    return (card[0] + 1) * ACROSS - 1, card[1] * ACROSS


def draw_lineup(canvas: Canvas, size: tuple[int, int], case: Case, choices: Choices) -> None:
    width, height = size
    for card in CARDS:
        row, column = divmod(card - 1, ACROSS)
        spot = canvas.part(column * (width + 1), row * height, width, height)
        option, suspect = choices.cards.get(card), case.cards.get(card)
        chosen = option is not None and option == choices.picker.cursor
        if suspect is None:
            back = spot.box("", theme.STRONG if chosen else theme.BLUE, HEAVY if chosen else ROUND)
            back.centre((back.height - 1) // 2, *((f"▸ {card} ◂", theme.CURSOR) if chosen else (f"{card}",)))
        else:
            outfit = () if suspect in case.cleared else case.outfits[suspect]
            draw = draw_large_card if size == LARGE_CARD else _draw_small_card
            draw(spot, suspect, outfit, chosen)
        if option:
            choices.picker.place(option, spot)


def draw_large_card(spot: Canvas, suspect: Suspect, outfit: Outfit, chosen: bool = False) -> None:
    """A suspect who has been ruled out has no outfit."""
    inside = spot.box("", theme.STRONG if chosen else theme.FAINT, HEAVY if chosen else ROUND)
    spot.put(2, 0, f" {suspect} ", _name_style(outfit, chosen))
    _draw_fox(inside.part(1, 0, 7), inside.part(9, 0), outfit, rows=(0, 2, 3))


def _draw_small_card(spot: Canvas, suspect: Suspect, outfit: Outfit, chosen: bool) -> None:
    _draw_fox(spot.part(0, 0, 5, 2), spot.part(6, 0), outfit, rows=(0, 1, 2))
    spot.put(0, 2, suspect.center(5), _name_style(outfit, chosen))
    if chosen:
        spot.art(5, 0, "◂◂◂", theme.STRONG)


def _name_style(outfit: Outfit, chosen: bool) -> str:
    return theme.CURSOR if chosen else theme.STRONG if outfit else f"{theme.FAINT} strike"


def _draw_fox(picture: Canvas, words: Canvas, outfit: Outfit, rows: tuple[int, ...]) -> None:
    if not outfit:
        draw_figure(picture, outfit, "-.-", theme.FAINT)
        words.art(0, rows[1] - 1, ["not", "me!"], theme.FAINT)
        return
    draw_figure(picture, outfit)
    for row, item in zip(rows, outfit, strict=True):
        words.put(0, row, item, colour(item))
