"""A ball's trail through the sky, and its lane: a chalk line for its owner, and hoops for everyone before it lands."""

import math
from collections import deque
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from game.client.frame import Scene
from game.core.arrays import units
from game.core.kernels import Array
from game.core.scalars import ramp
from game.core.vec import Vec3, unit
from game.planet.bvh import at_tick
from game.sim.combat.orbit import lane_point
from game.view.croquet.balls import Ball, balls_in
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, Colour, brightened, faded, team_ink, team_tint

_STEP = 1.5  # metres between two points of a lane
_HOOP_EVERY = 4  # of those points
_HOOP = np.array(
    [(-1.0, 0.0), (-1.0, 1.25), (-0.8, 1.7), (-0.3, 1.95), (0.3, 1.95), (0.8, 1.7), (1.0, 1.25), (1.0, 0.0)]
)
_SPRING_SECONDS = 0.18  # in which a hoop rises
_RIPPLE_SECONDS = 0.4  # from the first hoop's rising to the last one's, which shows the way that the ball will go
_LANE_SIGHT = 70.0  # from the lane's end
_TRAIL_SECONDS, _TRAIL_POINTS = 0.7, 14

_RIBBON = Brush(softness=1.0, light=0.6, least_pixels=3.0)
_WIRE = Brush(light=0.25, least_pixels=1.2)
_STAR = GLOW._replace(least_pixels=7.0)
_DUST = Spray(10, 0.6, 0.35, scatter=5.0, thrust=3.0, growth=2.0, brush=Brush(softness=1.0))
_GLITTER = Spray(8, 0.5, 0.035, scatter=5.0, thrust=2.0, fall=3.0, streak=0.03, brush=Brush(tail=0.0, light=0.4))


@dataclass(slots=True)
class _Drawn:
    trail: deque[tuple[float, Vec3]] = field(default_factory=lambda: deque(maxlen=_TRAIL_POINTS))  # with their ages
    ground: Array | None = None  # of its lane, once that has been near
    was_warning: bool = False
    passed: int = -1  # the last point of the lane that it has passed


class CroquetEffects:
    def __init__(self, particles: Particles) -> None:
        self._particles = particles
        self._drawn: dict[tuple[int, int], _Drawn] = {}

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        earlier, self._drawn = self._drawn, {}
        for ball in balls_in(scene):
            drawn = earlier.get(ball.key)
            if drawn is None or not 0.0 <= ball.age - drawn.trail[-1][0] < _TRAIL_SECONDS:  # or a replay has jumped
                drawn = _Drawn()
            self._drawn[ball.key] = drawn
            _draw_trail(sketch, ball, drawn.trail)
            is_near = math.dist(ball.muzzle, scene.viewpoint.position) < ball.spec.orbit.lane + _LANE_SIGHT
            if is_near and (ball.is_warning or ball.is_own):
                if drawn.ground is None or ball.is_warning != drawn.was_warning:  # the ground may have broken since
                    drawn.ground, drawn.was_warning = _lane_of(scene, ball), ball.is_warning
                self._draw_lane(sketch, ball, drawn, drawn.ground, now)

    def _draw_lane(self, sketch: ImmediateDraw, ball: Ball, drawn: _Drawn, ground: Array, now: float) -> None:
        ups, across = units(ground), np.array(ball.axis)
        if not ball.is_warning:
            chalk = ground + ups * 0.06
            sketch.lines(chalk[:-1:2], chalk[1::2], 0.035, faded(CREAM, 0.5))
            return
        passed = (
            -1 if ball.lands_in > 0.0 else int((ball.ahead_of_muzzle(ball.position) + ball.spec.orbit.lane) / _STEP)
        )
        colour = brightened(
            (GOLD if ball.is_own else DANGER) if ball.can_hurt else faded(team_ink(ball.team), 0.4), 1.3
        )
        self._scatter(ground[drawn.passed + 1 : passed + 1], drawn.passed + 1, colour, now)
        drawn.passed = passed = max(passed, drawn.passed)

        since = ball.spec.orbit.warning_seconds - ball.lands_in
        points = np.arange(passed + 1, len(ground))
        tips = (ground + ups * 0.08)[points[1:]]
        tails = tips + (ground[points[:-1]] - ground[points[1:]]) * 0.3
        pulses = np.tile(colour, (len(tips), 1))
        pulses[:, 3] *= 0.65 + 0.35 * np.sin(points[1:] * 0.8 - since * 14.0)
        for side in (across * 0.4, across * -0.4):
            sketch.lines(tips, tails + side, 0.035, pulses, _WIRE)

        hoops = points[points % _HOOP_EVERY == 0]
        risen = np.clip((since - _RIPPLE_SECONDS * hoops / len(ground)) / _SPRING_SECONDS, 0.0, 1.0)
        hoops, risen = hoops[risen > 0.0], risen[risen > 0.0]
        rises = ups[hoops] * (risen + 0.6 * risen * np.sin(np.pi * risen))[:, np.newaxis]
        wires = ground[hoops, np.newaxis] + _HOOP[:, :1] * across + _HOOP[:, 1:] * rises[:, np.newaxis]
        sketch.lines(wires[:, :-1].reshape(-1, 3), wires[:, 1:].reshape(-1, 3), 0.025, colour, _WIRE)

    def _scatter(self, points: Array, first: int, colour: Colour, now: float) -> None:
        """Dust where it lands, and glitter from each hoop that it runs."""
        for number, point in enumerate(points.tolist(), first):
            place = Vec3(*point)
            if number == 0:
                self._particles.emit(_DUST, faded(CREAM, 0.5), place, now, unit(place))
                self._particles.wave(place + unit(place) * 0.15, unit(place), 3.0, colour, now, 0.5)
            if number % _HOOP_EVERY == 0:
                self._particles.emit(_GLITTER, colour, place + unit(place) * 1.6, now, unit(place))


def _lane_of(scene: Scene, ball: Ball) -> Array:
    collision, lane = at_tick(scene.planet.collision, int(scene.planet_tick)), ball.spec.orbit.lane
    aheads = np.arange(-lane, lane + _STEP / 2.0, _STEP).tolist()
    return np.array([lane_point(collision, ball.muzzle, ball.axis, ahead) for ahead in aheads])


def _draw_trail(sketch: ImmediateDraw, ball: Ball, trail: deque[tuple[float, Vec3]]) -> None:
    if not trail or ball.age - trail[-1][0] >= _TRAIL_SECONDS / _TRAIL_POINTS:
        trail.append((ball.age, ball.position))
    tint, aloft = brightened(team_tint(ball.team), 1.5), ramp(ball.lands_in, 0.0, 0.4)
    seconds = _TRAIL_SECONDS * (0.3 + 0.7 * aloft)  # a long one would hide the lane
    for (age, place), (older_age, older) in pairwise([(ball.age, ball.position), *reversed(trail)]):
        left, left_then = 1.0 - (ball.age - age) / seconds, max(1.0 - (ball.age - older_age) / seconds, 0.0)
        if left > 0.0 and age > older_age:
            fade = left_then / left
            sketch.line(place, older, (0.3 + 0.4 * aloft) * left, faded(tint, left), _RIBBON._replace(tail=fade), fade)
            sketch.line(place, older, 0.06 * left, faded(brightened(CREAM, 1.5), left), _WIRE._replace(tail=fade), fade)
    if aloft:
        sketch.dot(ball.position, 1.4 * aloft, faded(tint, 0.8 * aloft), _STAR)
