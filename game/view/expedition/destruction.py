"""The planet bursts: its core swells and shatters, and what is left of the crust flies off and drifts on as debris."""

import numpy as np
from panda3d.core import NodePath

from game.core.scalars import ramp
from game.core.vec import X_AXIS, ZERO, Vec3, tangent, unit
from game.planet.rng import Rng
from game.view.breaking.piece_texture import Burst
from game.view.breaking.timetable import DETONATION
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.expedition.extraction import attach_outliving_planet
from game.view.hud.drawing.style import CREAM, GOLD, ORANGE, brightened, faded
from game.view.render.geoms import Node

_SPARKS = Rng(0).about("sparks").directions(260)
_SPARK_SPEEDS = Rng(0).about("spark speeds").between(0.4, 1.0, len(_SPARKS))[:, np.newaxis]
_RAY = Brush(tail=0.0, softness=1.0, light=0.8)
_SPARK = Brush(tail=0.0, light=0.5, least_pixels=1.0)


def shattered(burst: float) -> float:
    """How far the pieces have flown, from 0 to 1: fast at first."""
    return 1.0 - (1.0 - ramp(burst, DETONATION, 1.0)) ** 3


class Destruction:
    """The burst starts from whatever is left of the planet, and pieces.glsl moves that."""

    def __init__(self, glow: Node, pieces: Node, radius: float) -> None:
        """`pieces` is the root of all that moves. It gets a second place, since `context.scene` is hidden by then."""
        self._radius = radius
        self._flew_at: float | None = None
        self._node: Node = NodePath("wreck")
        pieces.instance_to(self._node)
        attach_outliving_planet(glow, self._node)

    def draw(self, sketch: ImmediateDraw, burst: float | None, eye: Vec3, now: float) -> Burst:
        if burst is None:
            self._node.hide()
            return Burst()
        if burst < DETONATION or self._flew_at is None:
            self._flew_at = now
        swelling = ramp(burst, 0.0, DETONATION) ** 2
        self._node.show()
        self._draw_core(sketch, swelling, ramp(burst, DETONATION, 1.0), eye)
        return Burst(swelling, now - self._flew_at)

    def _draw_core(self, sketch: ImmediateDraw, swelling: float, age: float, eye: Vec3) -> None:
        radius, left = self._radius, 1.0 - age
        sketch.dot(ZERO, radius * (0.7 + 1.5 * swelling * left), faded(brightened(ORANGE, 1.3), 0.6 + left), GLOW)
        sketch.dot(ZERO, radius * (0.3 + 1.1 * left * left), brightened(GOLD, 1.5 + 2.0 * left), GLOW)
        if rays := swelling * left**4:
            feet = _SPARKS[:40] * radius * 0.8
            tips = feet * (1.0 + 2.2 * swelling * _SPARK_SPEEDS[:40])
            sketch.lines(feet, tips, radius * 0.06, faded(brightened(GOLD, 1.4), rays), _RAY)
        if 0.0 < age < 1.0:
            flown = 1.0 - left**3
            heads = _SPARKS * _SPARK_SPEEDS * (radius * (1.0 + 3.0 * flown))
            sketch.lines(heads, heads * (1.0 - 0.3 * left), 0.5, faded(brightened(GOLD, 1.6), 1.5 * left), _SPARK)
            tilt = unit(unit(eye) * 0.42 + tangent(X_AXIS, unit(eye)))
            for reach, colour in ((3.4, CREAM), (2.2, ORANGE)):
                tint = faded(brightened(colour, 1.4), left * left)
                sketch.disc(ZERO, tilt, radius * (1.0 + reach * flown), tint, 0.9)
