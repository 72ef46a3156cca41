"""Following a path, tick by tick: which way to push, and when to jump or boost."""

import math
from typing import NamedTuple

from ai.blackboard import Blackboard, Route
from ai.locomotion.path_planning import begin_step, noticed_by
from ai.locomotion.pockets import into_pocket
from ai.locomotion.surface_moves import launch, pass_slide_step, slide
from ai.nav.clearance import CRUISE_HEIGHT, fuel_needed
from ai.nav.floor import holds
from ai.nav.known_ground import KnownGround
from ai.nav.survey.links import GAP_RISE
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, dot, flat, length, limited, unit, vec
from game.sim.ai_debug import LinkKind
from game.sim.character.footing import effect_of
from game.sim.character.intent import heading_of
from game.sim.character.pockets import same_side
from game.sim.character.state import BoostPhase, Character
from game.sim.command import Button
from game.sim.limits import TICK_RATE
from game.sim.net_state import MoveMode
from game.tuning.movement import Run
from game.tuning.tuning import Tuning

_AT_STEP = 0.6
_AT_LINK = 0.3  # the start of a link must be met more exactly
_TAKE_OFF = 0.3  # metres before the edge of a chasm
_JUMP_AGAIN = TICK_RATE // 2


class Stride(NamedTuple):
    wish: Vec3  # level, and no longer than 1
    face: Vec3  # where it must look; zero leaves the head free
    buttons: int
    jump: bool
    cable: bool


@inline
def stride_along(wish: Vec3, buttons: int) -> Stride:
    return Stride(wish, ZERO, buttons, False, False)


@inline
def pace_to_stop(distance: float, run: Run) -> float:
    """The fraction of running speed from which it can still stop in `distance`, however slippery the ground."""
    return min(math.sqrt(run.acceleration * distance) / run.speed, 1.0)


@inline
def steer_onto(me: Character, spot: Vec3, gravity: float) -> Vec3:
    """The push, in the air, that brings it down on a spot below."""
    feet, velocity = vec(me.position), vec(me.velocity)
    up, fall = unit(feet), length(feet) - length(spot)
    climb = dot(velocity, up)
    seconds = (climb + math.sqrt(climb * climb + 2.0 * gravity * fall)) / gravity
    return limited(flat(spot - feet, up) / max(seconds, 0.1) - flat(velocity, up), 1.0)


@inline
def follow_path(blackboard: Blackboard, me: Character, ground: KnownGround, tick: int, tuning: Tuning) -> Stride:
    route, path, feet = blackboard.route, blackboard.route.path, vec(me.position)
    up = unit(feet)
    if tick < route.wriggle_until:
        return Stride(vec(route.swerve), ZERO, 0, route.wriggle_until - tick == 1 and tick - route.pressed > 120, False)
    if route.next >= path.count:
        return stride_along(ZERO, 0)
    pass_slide_step(route, me, tick)
    step, last = path.steps[route.next], route.next + 1 == path.count
    offset, rise = flat(vec(step.position) - feet, up), length(vec(step.position)) - length(feet)
    distance, way = length(offset), unit(offset)
    near = _AT_STEP if last or path.steps[route.next + 1].link == LinkKind.WALK else _AT_LINK
    overshot = step.link != LinkKind.WALK and route.leapt and distance < 1.5 and dot(offset, vec(me.velocity)) < 0.0
    there = path.whole and length(vec(path.steps[path.count - 1].position) - feet) < blackboard.orders.within
    if me.mode == MoveMode.GROUND and (there or (abs(rise) < 0.7 and (distance < near or overshot))):
        begin_step(route, path.count if there else route.next + 1, tick)
        route.arrived = path.whole and route.next == path.count and not route.fleeing
        return stride_along(ZERO if last or there else way * min(blackboard.orders.pace, 1.0), 0)

    if step.link == LinkKind.BOOST:
        return _boost(route, me, vec(step.position), tuning)
    if step.link == LinkKind.POCKET:
        return _drop_through(route, me, vec(step.position), tick)
    if step.link == LinkKind.LEAP:
        return _leap(route, me, way, holds(ground, feet + way * _TAKE_OFF, noticed_by(blackboard, tick)))
    if step.link == LinkKind.LAUNCH:
        return Stride(launch(route, me, ground, tick, tuning), way, Button.SPRINT.value, False, False)
    if step.link == LinkKind.SLIDE:
        return stride_along(*slide(blackboard, me, ground, tick, tuning))
    if step.link == LinkKind.WALK:
        if rise < -1.0 - distance:  # stranded on something that the graph does not know: walk off it
            return stride_along(heading_of(me), 0)
        pace = 2.0 if route.fleeing else blackboard.orders.pace
        careful = step.elevated or near == _AT_LINK or (last and path.whole)
        run, grip = tuning.movement.run, effect_of(tuning.surfaces, me.footing).grip
        speed = min(pace, 0.3 + 0.5 * distance, pace_to_stop(distance * grip, run)) if careful else min(pace, 1.0)
        wish = unit(way + vec(route.swerve) * (0.0 if step.elevated else min(distance / 2.0, 1.0))) * speed
        return stride_along(wish, Button.SPRINT.value if pace > 1.0 and speed == 1.0 else 0)

    gap = step.link == LinkKind.JUMP and rise < GAP_RISE + 0.3 and path.steps[route.next - 1].elevated
    if gap:  # at the very edge, in coyote time
        stopped = me.mode == MoveMode.GROUND and tick - route.progressed > _JUMP_AGAIN  # by a bump, and not a gap
        jump = stopped or (me.mode == MoveMode.AIR and me.coyote_ticks > 0)
    else:
        jump = step.link != LinkKind.DROP and me.mode == MoveMode.GROUND and dot(heading_of(me), way) > 0.9
    jump = jump and not route.leapt and tick - route.pressed > (0 if gap else _JUMP_AGAIN)
    route.leapt = route.leapt or me.mode == MoveMode.TRAVERSE or (me.mode == MoveMode.AIR and me.coyote_ticks == 0)
    if me.mode == MoveMode.AIR and route.leapt and rise < 0.0:  # come down on the spot
        return Stride(steer_onto(me, vec(step.position), tuning.movement.air.gravity), way, 0, False, False)
    return Stride(way * (1.0 if gap else 0.7), ZERO if step.link == LinkKind.DROP else way, 0, jump, False)


@inline
def _leap(route: Route, me: Character, way: Vec3, floor_ahead: bool) -> Stride:
    """Face the far side, sprint, and jump at the edge."""
    facing, grounded = dot(heading_of(me), way) > 0.9, me.mode == MoveMode.GROUND
    route.leapt = route.leapt or me.coyote_ticks == 0
    jump = not floor_ahead and me.coyote_ticks > 0
    return Stride(way if facing or not grounded else ZERO, way, Button.SPRINT.value, jump, False)


@inline
def _drop_through(route: Route, me: Character, floor: Vec3, tick: int) -> Stride:
    """The path ends in the pocket. The throw lands the bot clear of the twin, and it plans again from there."""
    if same_side(vec(me.position), floor):
        return stride_along(into_pocket(me, floor), 0)
    begin_step(route, route.path.count, tick)
    route.stale = True
    return stride_along(ZERO, 0)


@inline
def _boost(route: Route, me: Character, end: Vec3, tuning: Tuning) -> Stride:
    """Up until the way across is clear, across, and off with the thrust above the end."""
    booster, feet, phase = tuning.species.rows[me.archetype].booster, vec(me.position), me.boost.phase
    offset = flat(end - feet, unit(feet))
    if phase == BoostPhase.RESTING and not route.leapt:
        route.cruise = max(length(feet), length(end)) + CRUISE_HEIGHT
        ready = booster.fuel_seconds - me.boost.burnt >= min(fuel_needed(booster, feet, end), booster.fuel_seconds)
        return stride_along(ZERO, Button.BOOST.value if ready else 0)
    route.leapt, below = True, route.cruise - length(feet)
    if phase == BoostPhase.WINDING:
        return stride_along(ZERO, Button.BOOST.value)
    if phase != BoostPhase.THRUSTING:
        return stride_along(limited(offset - flat(vec(me.velocity), unit(feet)) * 0.3, 1.0), 0)
    buttons = (Button.BOOST.value if length(offset) > 0.3 else 0) | (Button.JUMP.value if below > 0.4 else 0)
    return stride_along(limited(offset * 0.55, 1.0) if below < CRUISE_HEIGHT else ZERO, buttons)
