"""Draws the lane along which the boss will roll. It lies on the crust, and runs on over gaps as the boss does."""

import math

from game.core.kernels import Array, inline, kernel
from game.core.vec import Vec3, cross, length, unit
from game.planet.breaking.breaks import crust_under
from game.planet.bvh import CollisionWorld
from game.view.effects.instance_buffer import Brush, Colour, InstanceBuffer, disc, line
from game.view.hud.drawing.style import faded

_STEP = 2.5  # metres
_DRAWN_WITHIN = 75.0
_LIFT = 0.22
_EDGE = Brush(least_pixels=1.4)
_PICKET = Brush(tail=0.0, softness=0.6, light=0.2)

Crust = tuple[CollisionWorld, Array, float]  # the arguments of `crust_under`


@inline
def _draped(crust: Crust, place: Vec3) -> Vec3:
    point = crust_under(crust[0], crust[1], crust[2], place).point
    return point + unit(point) * _LIFT


@kernel
def draw_lane(
    strokes: InstanceBuffer, discs: InstanceBuffer, crust: Crust, origin: Vec3, heading: Vec3, angle: float,
    half_width: float, eye: Vec3, colour: Colour, flow: float,
) -> None:  # fmt: skip
    """Two edges along a great circle, and chevrons that have moved on by the fraction `flow` of their spacing."""
    radius, up = crust[2], unit(origin)
    steps, side = math.ceil(angle * radius / _STEP), cross(up, heading) * half_width
    left = right = origin
    was_drawn = False
    for step in range(steps + 1 if steps else 0):
        turn = angle * step / steps
        middle = (up * math.cos(turn) + heading * math.sin(turn)) * radius
        is_drawn = length(middle - eye) < _DRAWN_WITHIN
        if is_drawn:
            next_left, next_right = _draped(crust, middle + side), _draped(crust, middle - side)
            if was_drawn:
                line(strokes, left, next_left, 0.09, colour, _EDGE, 1.0)
                line(strokes, right, next_right, 0.09, colour, _EDGE, 1.0)
            left, right, above = next_left, next_right, unit(middle)
            line(strokes, left, left + above, 0.1, colour, _PICKET, 1.0)
            line(strokes, right, right + above, 0.1, colour, _PICKET, 1.0)
            disc(discs, _draped(crust, middle) + above * 0.1, above, half_width * 1.2, faded(colour, 0.3), 0.0)
            if step % 2 == 0 and step + 2 <= steps:
                onward = cross(side, above) / half_width
                tip = middle + onward * (2.0 * _STEP * flow)
                for wing in (side * 0.55, side * -0.55):
                    line(
                        strokes, _draped(crust, tip), _draped(crust, tip + wing - onward * 1.4), 0.1, colour, _EDGE, 1.0
                    )
        was_drawn = is_drawn
