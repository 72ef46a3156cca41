"""How dangerous the planet is, and the warning of a wave."""

import math

from game.client.expedition.frame import ExpeditionFrame, Wave
from game.client.frame import Scene
from game.sim.limits import TICK
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import ALARM, CREAM, DANGER, GOLD, GOOD, NIGHT, ORANGE, TRACK, VEIL, YELLOW, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL
from game.view.hud.sight.markers import bearing_of

MOST_RATING = 5

_INKS = GOOD, YELLOW, GOLD, ORANGE, DANGER  # by rating
_PIP_STEP = 17.0
_BESIDE_CLOCK, _TOP = 76.0, 29.0
_SIDES = "ahead", "the right", "behind", "the left"


def rating_of(danger: float) -> int:
    """From 1 to MOST_RATING. A danger of 1 rates 2, and each doubling adds 1.6."""
    return min(max(round(2.0 + 1.6 * math.log2(danger)), 1), MOST_RATING)


def draw_pips(canvas: Canvas, x: float, y: float, rating: int) -> None:
    """A row of teeth from `x` to the right, of which `rating` are lit."""
    for pip in range(MOST_RATING):
        canvas.arrow(x + 7 + _PIP_STEP * pip, y, 13, 0.0, _INKS[rating - 1] if pip < rating else TRACK)


def paint_rating(canvas: Canvas, x: float, y: float, label: str, rating: int) -> None:
    """`x` is its left edge."""
    width = canvas.width_of(label, SMALL)
    canvas.box(x, y - 13, width + _PIP_STEP * MOST_RATING + 28, 26, VEIL, corner=13)
    canvas.text(x + 12, y, label, SMALL, CREAM)
    draw_pips(canvas, x + width + 20, y, rating)


def draw_danger(canvas: Canvas, expedition: ExpeditionFrame) -> None:
    """To the right of the clock."""
    rating = rating_of(expedition.rules.planet_danger)
    canvas.stamp(paint_rating, canvas.width / 2 + _BESIDE_CLOCK, _TOP, "Danger", rating)


def draw_wave_warning(canvas: Canvas, scene: Scene, expedition: ExpeditionFrame, now: float) -> None:
    """To the left of the clock, for as long as the player is hunted. It points to where a new troop has entered."""
    wave = expedition.waves.get(scene.slot)
    if wave is None:
        return
    right = canvas.width / 2 - _BESIDE_CLOCK
    if not wave.is_arriving(expedition.tick):
        canvas.stamp(_paint_warning, right, _TOP, "Hunted", 0.0)
        return
    bearing = bearing_of(scene.viewpoint, wave.origin - scene.viewpoint.position)
    text = f"Wave from {_SIDES[round(bearing / (math.pi / 2)) % 4]}"
    canvas.stamp(_paint_warning, right, _TOP, text, 26.0, opacity=_pulse(wave, expedition, now))
    canvas.arrow(right - 22, _TOP, 16, bearing, CREAM)


def wave_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """A warning triangle."""
    canvas.arrow(x, y - 1, radius * 2.2 + 5, 0.0, NIGHT)
    canvas.arrow(x, y, radius * 2.2, 0.0, DANGER)
    canvas.text(x, y + radius * 0.2, "!", max(radius * 1.3, 11), CREAM, CENTRE)


def _pulse(wave: Wave, expedition: ExpeditionFrame, now: float) -> float:
    return 0.8 + 0.2 * math.sin(now * 12.0) if (expedition.tick - wave.announced) * TICK < 2.0 else 1.0


def _paint_warning(canvas: Canvas, right: float, y: float, text: str, spare: float) -> None:
    width = canvas.width_of(text, NORMAL) + 28 + spare
    canvas.box(right - width, y - 16, width, 32, ALARM if spare else VEIL, corner=16)
    canvas.box(right - width, y - 16, width, 32, CREAM if spare else faded(DANGER, 0.9), corner=16, outline=1.5)
    canvas.text(right - width + 14, y, text, NORMAL, CREAM)
