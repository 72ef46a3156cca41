"""Running, sliding, jumping, falling and swinging, under gravity that points at the planet's centre."""

import math

from game.core.kernels import inline
from game.core.scalars import ramp
from game.core.vec import ZERO, Vec3, carried, dot, flat, length, limited, store, unit, vec
from game.planet.bvh import CollisionWorld, tick_of
from game.planet.planet import Surface
from game.sim.character.cable import tethered
from game.sim.character.footing import effect_of, launches
from game.sim.character.hull import Travel, travel, walking_reach
from game.sim.character.intent import Intent
from game.sim.character.state import Character
from game.sim.command import Button
from game.sim.limits import TICK, ticks
from game.sim.net_state import MoveMode
from game.tuning.movement import Movement
from game.tuning.skeleton import Gait
from game.tuning.surfaces import SurfaceEffect, Surfaces

_LANDING_REACH = 0.03
_LIFT_OFF_SPEED = 0.3  # upwards, at which the cable takes a runner off the ground


@inline
def move(
    character: Character,
    intent: Intent,
    movement: Movement,
    surfaces: Surfaces,
    stride: Gait,
    collision: CollisionWorld,
) -> None:
    feet, velocity = vec(character.position), vec(character.velocity)
    up, underfoot = unit(feet), effect_of(surfaces, character.footing)
    walking = character.mode == MoveMode.GROUND or character.mode == MoveMode.SLIDE
    character.coyote_ticks = ticks(movement.air.grace_seconds) + 1 if walking else max(character.coyote_ticks - 1, 0)

    if character.mode == MoveMode.DEAD:
        velocity -= limited(flat(velocity, up), movement.run.excess_braking * TICK)
    elif character.mode == MoveMode.SLIDE:
        velocity = _slid(velocity, intent, movement, underfoot)
    elif walking:
        velocity = _run(character, velocity, intent, movement, underfoot)
    else:
        velocity = _steered(velocity, intent.wish, up, character.cable.attached, movement)

    if walking and launches(underfoot, feet, tick_of(collision)) and not intent.buttons & Button.CROUCH:
        character.jump_buffer = character.coyote_ticks = 0
        velocity, walking = _launched(flat(velocity, up), up, movement, underfoot), False
    elif character.jump_buffer and character.coyote_ticks:
        character.jump_buffer = character.coyote_ticks = 0
        velocity, walking = flat(velocity, up) + up * movement.air.jump_speed, False
    elif not walking:
        velocity = limited(velocity - up * (movement.air.gravity * TICK), movement.air.max_speed)
    if character.cable.attached:
        velocity = tethered(character, intent, movement, collision, velocity)
        walking = walking and dot(velocity, up) < _LIFT_OFF_SPEED

    climb = dot(velocity, up)
    if walking:
        velocity = flat(velocity, up)
        reach = walking_reach(movement.hull, velocity, TICK)
    else:
        reach = _LANDING_REACH if climb <= 0.0 else 0.0
    moved = travel(collision, movement.hull, feet, character.height, velocity, TICK, walking, reach)
    character.footing = moved.floor.surface if moved.grounded else Surface.GROUND.value
    _arrive(character, intent, movement, moved, _glanced(moved, velocity, character, movement, surfaces), climb)
    if moved.grounded and character.mode == MoveMode.GROUND:
        cycle = stride.base + stride.per_speed * length(vec(character.velocity))
        character.posture.gait = (character.posture.gait + length(flat(moved.position - feet, up)) / cycle) % 1.0


@inline
def _run(character: Character, velocity: Vec3, intent: Intent, movement: Movement, underfoot: SurfaceEffect) -> Vec3:
    run = movement.run
    top_speed = run.speed
    if character.height < movement.hull.stand_height:
        top_speed = run.crouch_speed
    elif intent.buttons & Button.AIM:
        top_speed = run.aim_speed
    elif intent.buttons & Button.SPRINT and dot(intent.wish, intent.heading) > 0.5:
        top_speed = run.sprint_speed
    top_speed *= underfoot.speed

    speed = length(velocity)
    changed = velocity + limited(intent.wish * top_speed - velocity, run.acceleration * underfoot.grip * TICK)
    coasting = speed - run.excess_braking * math.sqrt(underfoot.grip) * TICK
    if coasting > max(top_speed, length(changed)) and dot(intent.wish, velocity) > 0.5 * speed:
        return unit(changed) * coasting
    return changed


@inline
def _slid(velocity: Vec3, intent: Intent, movement: Movement, underfoot: SurfaceEffect) -> Vec3:
    speed = length(velocity)
    driven = min(speed + underfoot.slide_acceleration * TICK, underfoot.slide_speed)
    speed = max(speed - movement.slide.friction * underfoot.slide_friction * TICK, driven)
    return unit(velocity + intent.wish * (movement.slide.steering * TICK)) * speed


@inline
def _launched(level: Vec3, up: Vec3, movement: Movement, underfoot: SurfaceEffect) -> Vec3:
    speed = length(level)
    thrown = underfoot.throw_speed * min(speed / movement.run.sprint_speed, 1.0)
    return unit(level) * max(speed, thrown) + up * underfoot.launch_speed


@inline
def _glanced(moved: Travel, approach: Vec3, character: Character, movement: Movement, surfaces: Surfaces) -> Vec3:
    """The velocity after a move, with the rebound from a wall and the turn that a banked floor gives a slide."""
    wall, floor = moved.wall, moved.floor
    into_wall = max(-dot(approach, wall.normal), 0.0)
    velocity = moved.velocity + wall.normal * (into_wall * effect_of(surfaces, wall.surface).rebound)
    banking = effect_of(surfaces, floor.surface).banking
    if character.mode == MoveMode.SLIDE and banking > 0.0:
        downhill = flat(floor.normal, unit(moved.position)) * (movement.air.gravity * banking * TICK)
        return unit(velocity + downhill) * length(velocity)
    return velocity


@inline
def _steered(velocity: Vec3, wish: Vec3, up: Vec3, swinging: bool, movement: Movement) -> Vec3:
    """Steering pumps a swing, but in free flight it adds no speed beyond a run's."""
    if swinging:
        return velocity + wish * (movement.cable.steering * TICK)
    level = flat(velocity, up)
    top_speed = max(length(level), movement.run.speed)
    return velocity - level + limited(level + wish * (movement.air.acceleration * TICK), top_speed)


@inline
def _arrive(
    character: Character, intent: Intent, movement: Movement, moved: Travel, velocity: Vec3, climb: float
) -> None:
    """Take up the new place, and the mode that goes with it. `climb` was the upward speed on the way."""
    before, mode = vec(character.position), character.mode
    old_up, up = unit(before), unit(moved.position)
    was_flying = mode == MoveMode.AIR or mode == MoveMode.SWING
    if mode == MoveMode.DEAD:
        velocity = flat(velocity, up) if moved.grounded else velocity
    elif moved.grounded:
        velocity = carried(flat(velocity, old_up), old_up, up)
        speed, slide, crouching = length(velocity), movement.slide, intent.buttons & Button.CROUCH != 0
        if was_flying:
            character.posture.landing = max(character.posture.landing, ramp(-climb, 2.0, 14.0))
        if mode == MoveMode.SLIDE:
            descent = length(before) - length(moved.position)
            speed = math.sqrt(max(speed * speed + 2.0 * movement.air.gravity * descent, 0.0))
            # It lasts until the pose is down, or tapping the key would renew the boost every other tick.
            going_on = crouching or character.posture.low < 1.0
            mode = MoveMode.SLIDE.value if going_on and speed > movement.run.crouch_speed else MoveMode.GROUND.value
        elif crouching and speed >= slide.min_speed and (was_flying or character.crouch_buffer):
            if not was_flying and character.posture.low == 0.0:
                speed = max(speed, slide.boost_to * min(speed / movement.run.sprint_speed, 1.0))
            mode, character.crouch_buffer = MoveMode.SLIDE.value, 0
        else:
            mode = MoveMode.GROUND.value
        velocity = unit(velocity) * speed
    else:
        mode = MoveMode.SWING.value if character.cable.attached else MoveMode.AIR.value
        if climb < 0.0 and not character.cable.attached and length(moved.position - before) < 0.25 * -climb * TICK:
            character.coyote_ticks = 2  # wedged between two steep faces: there must be a way out
    character.mode = mode
    store(character.position, moved.position)
    store(character.velocity, velocity if dot(velocity, velocity) > 1e-12 else ZERO)
