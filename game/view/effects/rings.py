"""Rings that lie on the ground: a shock wave, and the warning of one."""

import math
from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.core.kernels import Array, kernel
from game.core.vec import X_AXIS, ZERO, Vec3, length, tangent, turned, unit
from game.planet.bvh import CollisionWorld
from game.sim.combat.shock_waves import wave_bed
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.effects.instance_buffer import Brush, Colour, InstanceBuffer, line
from game.view.hud.drawing.style import brightened, colour_of, faded

CORE, SHADE = brightened(colour_of(0xFFF0B0), 1.5), colour_of(0x30102C)
RING = Brush(least_pixels=1.5)
LIFT = 0.12

_FLARE = Brush(tail=0.1, softness=0.5, light=0.15)
_HAZE = Brush(softness=1.0, light=0.2)
SEGMENTS = 96  # a small ring has half as many
_OVER_A_STEP = 1.2  # a ring is broken at a greater change of height
_STRIDE = 0.3  # metres
_STALE_TICKS = 15  # the ground may break under a ring that stands still
_UNTRACED = -1.0


class _Traced(NamedTuple):
    origin: Vec3
    radius: float
    tick: float
    levels: Array


class GroundRings:
    """A ring takes some 200 rays. So it is drawn in its true place, but keeps its heights until it has moved a step."""

    def __init__(self) -> None:
        self._traced: dict[object, _Traced] = {}

    def draw(
        self, sketch: ImmediateDraw, scene: Scene, key: object, origin: Vec3, radius: float, ink: Colour, crest: float
    ) -> None:
        """`key` tells the rings apart. With a `crest`, it is a wave of that height."""
        last = self._traced.get(key)
        if (
            last is None
            or math.dist(origin, last.origin) + abs(radius - last.radius) > _STRIDE
            or abs(scene.planet_tick - last.tick) > _STALE_TICKS
        ):
            last = self._traced[key] = _Traced(origin, radius, scene.planet_tick, np.full(SEGMENTS, _UNTRACED))
        draw_ring(sketch.strokes, scene.planet.collision, last.levels, origin, float(radius), ink, crest)


@kernel
def draw_ring(
    strokes: InstanceBuffer,
    collision: CollisionWorld,
    levels: Array,
    origin: Vec3,
    radius: float,
    colour: Colour,
    crest: float,
) -> None:
    """`levels` keeps the ground's distance from the planet's centre, all round the ring. It is 0 over a gap."""
    up, last = unit(origin), ZERO
    ahead, shade, core = tangent(X_AXIS, up), faded(SHADE, 0.4 * colour[3]), faded(CORE, colour[3])
    for segment in range(0, SEGMENTS + 1, 2 if radius < 7.0 else 1):
        outwards, at = turned(ahead, up, math.tau * segment / SEGMENTS), segment % SEGMENTS
        if levels[at] == _UNTRACED:
            levels[at] = length(wave_bed(collision, origin, origin + outwards * radius))
        point = unit(origin + outwards * radius) * (levels[at] + LIFT) if levels[at] else ZERO
        is_joined = point != ZERO and last != ZERO and abs(length(point) - length(last)) < _OVER_A_STEP
        if is_joined and crest > 0.0:
            line(strokes, last - outwards * 0.6, point - outwards * 0.6, 0.5, shade, _HAZE, 1.0)
            for base, height in ((point, 1.0), ((point + last) * 0.5, 0.6)):
                line(strokes, base, base + (unit(base) - outwards * 0.35) * (crest * height), 0.24, colour, _FLARE, 0.2)
            line(strokes, last, point, 0.17, colour, RING, 1.0)
            # It reaches back over the round end of this stretch, which has covered the last one's core.
            line(strokes, last - unit(point - last) * 0.2, point, 0.06, core, RING, 1.0)
        elif is_joined:
            line(strokes, last, point, 0.07, colour, RING, 1.0)
            line(strokes, point, point + unit(point) * 0.4, 0.06, colour, _FLARE, 0.5)
        last = point
