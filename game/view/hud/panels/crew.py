"""The HUD of a player with team mates: their own time to live when downed, downed mates, and a co-op crew's fuel."""

import math

from game.client.expedition.mates import Mate, mates_of
from game.client.expedition.objective import surface_distance, whereabouts
from game.client.frame import Scene
from game.core.scalars import clamp
from game.core.vec import length, unit
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, PANEL, TRACK, faded
from game.view.hud.drawing.symbols import downed_sign
from game.view.hud.drawing.widgets import LARGE, MARGIN, SMALL, bar, key_hints, panel
from game.view.hud.layout import (
    COLUMN_WIDTH,
    GAP,
)
from game.view.hud.sight.markers import marker_place
from game.view.render.palette import CARGO

_MOST_MARKERS = 4  # the nearest
_OVERHEAD_WITHIN, _OVERHEAD = 18.0, 1.7  # metres: a mate so near has the marker just above them
_INSET = 190.0  # a marker keeps clear of the panels and the notices
_BLOOD = (0.35, 0.0, 0.04, 0.9)
_FINE = 13  # a size of text


def downed_mates(scene: Scene) -> list[Mate]:
    here = whereabouts(scene)
    return sorted(mates_of(scene, downed=True), key=lambda mate: length(mate.place - here))[:_MOST_MARKERS]


def draw_downed_mates(canvas: Canvas, scene: Scene, mates: list[Mate], now: float) -> None:
    """A cross for each, which follows the player round the window's edge. Its ring runs down, or fills in green."""
    here, seconds = whereabouts(scene), max(scene.tuning.match.downed.seconds, 1.0)
    for mate in reversed(mates):
        distance = surface_distance(here, mate.place, scene.planet.radius)
        x, y, side = marker_place(canvas, scene, mate.place, distance)
        if distance < _OVERHEAD_WITHIN and not side:
            x, y = canvas.project(mate.place + unit(mate.place) * _OVERHEAD) or (x, y)
            y = clamp(y, _INSET, canvas.height - _INSET)
        y -= 70 * abs(side)  # above the objective's marker
        colour = GOOD if mate.revival else faded(DANGER, 0.8 + 0.2 * math.sin(now * 8.0))
        canvas.stamp(downed_sign, x, y, 16.0)
        canvas.ring(x, y, 19, 4, colour, mate.revival or min(mate.downed / seconds, 1.0))
        if distance >= _OVERHEAD_WITHIN or side:  # nearer, they have a name tag
            canvas.text(x, y + 32, f"{distance:.0f} m", SMALL, CREAM, CENTRE)
        if side:
            canvas.arrow(x + side * 32, y, 14, side * math.pi / 2, DANGER)


def draw_bleeding(
    canvas: Canvas, scene: Scene, seconds: float, give_up_key: str | None, bottom: float, now: float
) -> float:
    """A card of the foot, for a downed player. A spectator who follows them has no key to give up with."""
    revival, left = scene.hud.revival, min(seconds / max(scene.tuning.match.downed.seconds, 1.0), 1.0)
    canvas.vignette(faded(_BLOOD, 0.85 - 0.3 * left + 0.1 * math.sin(now * 6.0)))
    x, y = canvas.width / 2, bottom - 58
    colour = GOOD if revival else DANGER
    panel(canvas, x - 170, y, 340, 58)
    canvas.stamp(downed_sign, x - 140, y + 29, 17.0)
    canvas.text(x - 110, y + 19, "BEING REVIVED" if revival else "BLEEDING OUT", SMALL, colour)
    bar(canvas, x - 110, y + 35, 215, 9, revival or left, colour)
    canvas.text(x + 152, y + 29, str(max(math.ceil(seconds), 1)), LARGE, MUTED if revival else CREAM, RIGHT)
    if give_up_key and not revival:
        key_hints(canvas, x, y - GAP - 18, [(give_up_key, "Hold to give up")], 0.8)
        y -= GAP + 36
    return y - GAP


def draw_fuel(canvas: Canvas, scene: Scene, top: float) -> float:
    """A gauge in the left column. The paler part is what the player's own cargo would add."""
    if scene.expedition is None or not (fuel := scene.expedition.fuel) or not fuel.quota:
        return top
    canvas.stamp(_paint_fuel, MARGIN, top, fuel.banked, fuel.quota, scene.expedition.cargo)
    return top + 38 + GAP


def _paint_fuel(canvas: Canvas, x: float, y: float, banked: int, quota: int, cargo: int) -> None:
    is_short = banked < quota
    colour, width, amounts = GOLD if is_short else GOOD, COLUMN_WIDTH - 24, f"{banked:,} / {quota:,}"
    canvas.box(x, y, COLUMN_WIDTH, 38, faded(PANEL, 0.75), corner=10)
    canvas.text(x + 12, y + 13, "FUEL" if is_short else "✓ FUEL", _FINE, MUTED if is_short else GOOD)
    canvas.text(x + 12 + width, y + 13, amounts, canvas.fitted(amounts, SMALL, 170), colour, RIGHT)
    for amount, ink in ((quota, TRACK), (banked + cargo, faded(CARGO, 0.55)), (banked, colour)):
        canvas.box(x + 12, y + 25, width * min(amount / quota, 1.0), 6, ink, corner=6)
