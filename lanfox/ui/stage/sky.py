"""The farm's sky, with a headline across it in large type."""

from lanfox.ui.chicken.farm import Farm
from lanfox.ui.chicken.sky import draw_scenery
from lanfox.ui.kit import cells, large
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.sitting import Sitting
from lanfox.ui.stage.scene import banner_rows, clock_width, draw_banner

_SCENERY = 9  # columns at each side, for the sun and the barn


def hang_sky(canvas: Canvas, farm: Farm, headline: str, news: str, sitting: Sitting | None = None) -> Canvas:
    """At the top. Returns the ground under it."""
    sky = draw_scenery(canvas.part(0, 0, height=banner_rows(canvas) + 1), farm)
    band = sky.part(0, 0, height=sky.height - 1)
    between = band.inset(_SCENERY)
    if max(large.width(headline) + clock_width(sitting), cells.width(news) + 2) <= between.width:
        band = between.fill(sky.style)
    else:
        sky.fill(sky.style)
    draw_banner(band, headline, news, sitting)
    return canvas.part(0, sky.height)
