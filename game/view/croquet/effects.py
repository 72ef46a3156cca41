"""A ball's trail through the sky, and its lane: a chalk line for its owner, and hoops for everyone before it lands."""

import math
from typing import Annotated

import numpy as np

from game.client.frame import Scene, Tracer
from game.core.kernels import Array, ArrayLayout, Table, inline, kernel, new_table
from game.core.scalars import ramp
from game.core.vec import Vec3, lerp, store, unit, vec
from game.planet.bvh import at_tick
from game.sim.combat.orbit import lane_point
from game.view.croquet.balls import MOST_SHOWN, Ball, balls_in
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.effects.instance_buffer import GLOW, PEN, Brush, InstanceBuffer, line
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, Colour, brightened, faded, team_ink
from game.view.render.palette import TEAM_COLOURS, tint_in

_STEP = 1.5  # metres between two points of a lane
_HOOP_EVERY = 4  # of those points
_LANE_POINTS = 81  # for the longest lane that the tuning allows
_HOOP = (-1.0, 0.0), (-1.0, 1.25), (-0.8, 1.7), (-0.3, 1.95), (0.3, 1.95), (0.8, 1.7), (1.0, 1.25), (1.0, 0.0)
_SPRING_SECONDS = 0.18  # in which a hoop rises
_RIPPLE_SECONDS = 0.4  # from the first hoop's rising to the last one's, which shows the way that the ball will go
_LANE_SIGHT = 70.0  # from the lane's end
_TRAIL_SECONDS, _TRAIL_POINTS = 0.7, 14

_RIBBON = Brush(softness=1.0, light=0.6, least_pixels=3.0)
_WIRE = Brush(light=0.25, least_pixels=1.2)
_STAR = GLOW._replace(least_pixels=7.0)
_DUST = Spray(10, 0.6, 0.35, scatter=5.0, thrust=3.0, growth=2.0, brush=Brush(softness=1.0))
_GLITTER = Spray(8, 0.5, 0.035, scatter=5.0, thrust=2.0, fall=3.0, streak=0.03, brush=Brush(tail=0.0, light=0.4))


class ShownBall:
    """What a full frame has found out about a ball. Every frame then draws it where its tracer is."""

    is_shown: bool
    owner: int
    shot: int
    age: float
    landing_age: float
    warning_age: float
    was_warning: bool
    colour: Annotated[Array, ArrayLayout("f8", (4,))]  # of its hoops
    shows_lane: bool
    points: int  # of its lane, once that has been near
    passed: int  # how many of them the ball has left behind
    ground: Annotated[Array, ArrayLayout("f8", (_LANE_POINTS, 3))]
    marks: int  # so far, of its trail, which keeps the last few in a ring
    mark_ages: Annotated[Array, ArrayLayout("f8", (_TRAIL_POINTS,))]
    mark_places: Annotated[Array, ArrayLayout("f8", (_TRAIL_POINTS, 3))]


class CroquetEffects:
    def __init__(self, particles: Particles) -> None:
        self._particles = particles
        self._shown = new_table(ShownBall, 4 * MOST_SHOWN)
        self._rows: dict[tuple[int, int], int] = {}  # by ball

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if not scene.is_light:
            self._choose(scene, now)
        if self._rows:
            draw_balls(sketch.strokes, self._shown, scene.tracers, TEAM_COLOURS)

    def _choose(self, scene: Scene, now: float) -> None:
        balls = {ball.key: ball for ball in balls_in(scene)[: len(self._shown)]}
        for key in self._rows.keys() - balls.keys():
            self._shown[self._rows.pop(key)].is_shown = False
        for key, ball in balls.items():
            if is_new := key not in self._rows:
                self._rows[key] = int(self._shown["is_shown"].argmin())
            shown = self._shown[self._rows[key]]
            if is_new or not 0.0 <= ball.age - shown.age < _TRAIL_SECONDS:  # a replay has jumped
                _begin(shown, ball)
            is_near = math.dist(ball.muzzle, scene.viewpoint.position) < ball.spec.orbit.lane + _LANE_SIGHT
            shown.age = ball.age
            shown.shows_lane = shows_lane = is_near and (ball.is_warning or ball.is_own)
            if shows_lane and (not shown.points or ball.is_warning != shown.was_warning):  # the ground may have broken
                _trace_lane(shown, ball, scene)
            if shows_lane and ball.lands_in <= 0.0:
                self._knock_hoops(shown, ball, now)

    def _knock_hoops(self, shown: ShownBall, ball: Ball, now: float) -> None:
        """Dust where it lands, and glitter from each hoop that it runs."""
        passed = min(int((ball.ahead_of_muzzle(ball.position) + ball.spec.orbit.lane) / _STEP) + 1, shown.points)
        for number in range(shown.passed, passed):
            place = vec(shown.ground[number])
            if number == 0:
                self._particles.emit(_DUST, faded(CREAM, 0.5), place, now, unit(place))
                self._particles.wave(place + unit(place) * 0.15, unit(place), 3.0, _colour_of(ball), now, 0.5)
            if number % _HOOP_EVERY == 0:
                self._particles.emit(_GLITTER, _colour_of(ball), place + unit(place) * 1.6, now, unit(place))
        shown.passed = max(passed, shown.passed)


def _begin(shown: ShownBall, ball: Ball) -> None:
    shown.is_shown = True
    shown.owner, shown.shot = ball.key
    shown.landing_age = ball.age + ball.lands_in
    shown.warning_age = shown.landing_age - ball.spec.orbit.warning_seconds
    shown.points = shown.passed = shown.marks = 0


def _trace_lane(shown: ShownBall, ball: Ball, scene: Scene) -> None:
    collision, lane = at_tick(scene.planet.collision, int(scene.planet_tick)), ball.spec.orbit.lane
    aheads = np.arange(-lane, lane + _STEP / 2.0, _STEP)[:_LANE_POINTS].tolist()
    shown.ground[: len(aheads)] = [lane_point(collision, ball.muzzle, ball.axis, ahead) for ahead in aheads]
    shown.points, shown.was_warning, shown.colour[:] = len(aheads), ball.is_warning, _colour_of(ball)


def _colour_of(ball: Ball) -> Colour:
    return brightened((GOLD if ball.is_own else DANGER) if ball.can_hurt else faded(team_ink(ball.team), 0.4), 1.3)


@kernel
def draw_balls(strokes: InstanceBuffer, balls: Table[ShownBall], tracers: Table[Tracer], teams: Array) -> None:
    for index in range(len(tracers)):
        tracer = tracers[index]
        for row in range(len(balls) if tracer.orbits else 0):
            ball = balls[row]
            if not (ball.is_shown and ball.owner == tracer.owner and ball.shot == tracer.shot):
                continue
            _draw_trail(strokes, ball, vec(tracer.position), tracer.age, brightened(tint_in(teams, tracer.team), 1.5))
            if ball.shows_lane and ball.was_warning:
                _draw_hoops(strokes, ball, vec(tracer.axis), tracer.age - ball.warning_age)
            elif ball.shows_lane:
                for point in range(1, ball.points, 2):
                    start, end = _above(ball, point - 1, 0.06), _above(ball, point, 0.06)
                    line(strokes, start, end, 0.035, faded(CREAM, 0.5), PEN, 1.0)


@inline
def _draw_trail(strokes: InstanceBuffer, ball: ShownBall, position: Vec3, age: float, tint: Colour) -> None:
    if not ball.marks or age - ball.mark_ages[(ball.marks - 1) % _TRAIL_POINTS] >= _TRAIL_SECONDS / _TRAIL_POINTS:
        ball.mark_ages[ball.marks % _TRAIL_POINTS] = age
        store(ball.mark_places[ball.marks % _TRAIL_POINTS], position)
        ball.marks += 1
    aloft, place, left = ramp(ball.landing_age - age, 0.0, 0.4), position, 1.0
    seconds = _TRAIL_SECONDS * (0.3 + 0.7 * aloft)  # a long one would hide the lane
    for back in range(1, min(ball.marks, _TRAIL_POINTS) + 1):
        mark = (ball.marks - back) % _TRAIL_POINTS
        older, left_then = vec(ball.mark_places[mark]), max(1.0 - (age - ball.mark_ages[mark]) / seconds, 0.0)
        if left_then < left:
            fade, core = left_then / left, faded(brightened(CREAM, 1.5), left)
            line(strokes, place, older, (0.3 + 0.4 * aloft) * left, faded(tint, left), _fading(_RIBBON, fade), fade)
            line(strokes, place, older, 0.06 * left, core, _fading(_WIRE, fade), fade)
            place, left = older, left_then
    if aloft:
        line(strokes, position, position, 1.4 * aloft, faded(tint, 0.8 * aloft), _STAR, 1.0)


@inline
def _draw_hoops(strokes: InstanceBuffer, ball: ShownBall, across: Vec3, since: float) -> None:
    """Hoops and chevrons, on what is left of the lane. The warning began `since` seconds ago."""
    colour = ball.colour[0], ball.colour[1], ball.colour[2], ball.colour[3]
    for point in range(ball.passed, ball.points):
        foot = vec(ball.ground[point])
        if point > ball.passed:
            tip, pulse = _above(ball, point, 0.08), faded(colour, 0.65 + 0.35 * math.sin(point * 0.8 - since * 14.0))
            tail = lerp(tip, _above(ball, point - 1, 0.08), 0.3)
            for side in (0.4, -0.4):
                line(strokes, tip, tail + across * side, 0.035, pulse, _WIRE, 1.0)
        risen = ramp(since - _RIPPLE_SECONDS * point / ball.points, 0.0, _SPRING_SECONDS)
        if point % _HOOP_EVERY == 0 and risen > 0.0:
            rise, end = unit(foot) * (risen + 0.6 * risen * math.sin(math.pi * risen)), foot - across
            for corner in range(1, len(_HOOP)):
                start, end = end, foot + across * _HOOP[corner][0] + rise * _HOOP[corner][1]
                line(strokes, start, end, 0.025, colour, _WIRE, 1.0)


@inline
def _above(ball: ShownBall, point: int, height: float) -> Vec3:
    ground = vec(ball.ground[point])
    return ground + unit(ground) * height


@inline
def _fading(brush: Brush, tail: float) -> Brush:
    return Brush(tail, brush.softness, brush.light, brush.least_pixels)
