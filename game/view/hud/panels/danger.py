"""The signs of danger: a planet's rating, and a wave on the map."""

import math

from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, NIGHT, ORANGE, TRACK, YELLOW

MOST_RATING = 5

_INKS = GOOD, YELLOW, GOLD, ORANGE, DANGER  # by rating
_PIP_STEP = 17.0
PIPS_WIDTH = _PIP_STEP * MOST_RATING


def rating_of(danger: float) -> int:
    """From 1 to MOST_RATING. A danger of 1 rates 2, and each doubling adds 1.6."""
    return min(max(round(2.0 + 1.6 * math.log2(danger)), 1), MOST_RATING)


def draw_pips(canvas: Canvas, x: float, y: float, rating: int) -> None:
    """A row of teeth from `x` to the right, of which `rating` are lit."""
    for pip in range(MOST_RATING):
        canvas.arrow(x + 7 + _PIP_STEP * pip, y, 13, 0.0, _INKS[rating - 1] if pip < rating else TRACK)


def wave_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """A warning triangle."""
    canvas.arrow(x, y - 1, radius * 2.2 + 5, 0.0, NIGHT)
    canvas.arrow(x, y, radius * 2.2, 0.0, DANGER)
    canvas.text(x, y + radius * 0.2, "!", max(radius * 1.3, 11), CREAM, CENTRE)
