"""The sky over the farmyard, with the news of the hour written across it."""

from random import Random

from lanfox import cells
from lanfox.text import listed
from lanfox.ui.games.chicken.farm import PublicFarm
from lanfox.ui.games.chicken.story import VERDICTS, WHY
from lanfox.ui.kit.canvas import Canvas

_NIGHT, _DAY = "bg:ansiblue ansiwhite", "bg:ansibrightcyan ansiblack"
_TWILIGHT = "bg:ansimagenta ansiwhite"
_SKIES = {"night": _NIGHT, "dawn": "bg:ansibrightyellow ansiblack", "vote": _TWILIGHT, "dusk": _TWILIGHT}
_ENDINGS = {"foxes": "bg:ansired ansiwhite", "chickens": "bg:ansibrightgreen ansiblack"}

_MOON = [" ,-.", "( (", " `-'"]
_SUN = ["\\ | /", "-( )-", "/ | \\"]
_LOW_SUN = ["", "\\ | /", "-.-.-"]
_CLOUD = ["  .--.", "(___ _)"]
_BARN = ["  ___", " /_^_\\", " |[X]|"]


def headline(farm: PublicFarm) -> tuple[str, str]:
    fates = listed(f"{seat} {farm.fate(seat)}" for seat in farm.just_out)
    needed = f"{farm.quorum} will put a player out"
    match farm.phase:
        case "night":
            return f"Night {farm.number}", "The Foxes are choosing who to eat"
        case "dawn":
            return "Dawn", fates or "Nobody was eaten"
        case "day" if farm.days_left:
            when = "today" if farm.days_left == 1 else "today or tomorrow"
            return f"Day {farm.number}", f"Vote out every Fox {when}, or the Foxes win"
        case "day":
            return f"Day {farm.number}", needed
        case "vote":
            return "The vote", needed
        case "dusk":
            return "The votes are in", fates or "Nobody is voted out"
        case "end" if farm.ending:
            return VERDICTS[farm.ending.verdict], WHY[farm.ending.why]
        case "end":
            return VERDICTS["unfinished"], "The game stopped early"
    return "The Meeting", "The Chickens must vote out every Fox"


def draw_scenery(canvas: Canvas, farm: PublicFarm) -> Canvas:
    """Returns the canvas with the sky as its background."""
    style = _ENDINGS.get(farm.ending.verdict, _DAY) if farm.ending else _SKIES.get(farm.phase, _DAY)
    sky, ground = canvas.fill(style), canvas.height - 1
    sky.put(0, ground, "─┼──" * sky.width)
    if style == _NIGHT:
        stars = Random(farm.number)
        for _ in range(sky.width * ground // 9):
            sky.put(stars.randrange(sky.width), stars.randrange(ground), stars.choice("··.*+"))
        sky.part(2, 0, 7, 3).fill(style).art(1, 0, _MOON, "ansibrightyellow bold")
    elif style == _DAY:
        sky.part(2, 0, 7, 3).fill(style).art(1, 0, _SUN)
        sky.art(sky.width // 7, 0, _CLOUD)
        sky.art(sky.width * 6 // 7 - 7, max(0, ground - 3), _CLOUD)
    else:
        sky.art(3, ground - 2, _LOW_SUN)
    sky.part(sky.width - 9, ground - 2, 7).fill(style).art(0, 0, _BARN)
    return sky


def draw_sky(canvas: Canvas, farm: PublicFarm) -> None:
    sky, (title, news) = draw_scenery(canvas, farm), headline(farm)
    top = (sky.height - 3) // 2
    sky.centre(top, f"  {title.upper()}  ", "bold" if "ansiwhite" in sky.style else "")
    sky.centre(top + 1, f"  {cells.fit(news, sky.width - 4)}  ")
