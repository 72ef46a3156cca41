"""The grappling cable. It takes up its own slack, so that whoever hangs from it swings as a pendulum."""

from game.core.kernels import inline, kernel
from game.core.vec import Vec3, dot, length, limited, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Trace, ray
from game.sim.character.abilities.tricks import show_trick
from game.sim.character.intent import Intent
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.command import Button
from game.sim.limits import TICK, ticks
from game.sim.net_state import MoveMode, Trick
from game.tuning.movement import Movement

_MAX_STRETCH = 0.2  # when something holds the character back, the cable pays out instead of storing a slingshot
_FLING_RISE = 0.4  # for each metre forwards


@kernel
def find_anchor(character: Character, aim: Vec3, movement: Movement, collision: CollisionWorld) -> Trace:
    """Where the cable would catch if it were fired at `aim` now."""
    chest = chest_of(character, movement)
    return ray(collision, chest, chest + unit(aim - chest) * (movement.cable.reach + character.perks.cable_reach))


@inline
def _harness(character: Character, movement: Movement) -> Vec3:
    """Where the cable pulls: a point inside the hull at any height, so that a crouch does not tug at it."""
    feet = vec(character.position)
    return feet + unit(feet) * (movement.hull.slide_height - movement.hull.radius)


@inline
def release_of(character: Character, heading: Vec3, movement: Movement) -> Vec3:
    """The velocity that a character gains by letting go with a jump."""
    up = unit(vec(character.position))
    return up * movement.cable.release_hop + unit(heading + up * _FLING_RISE) * character.perks.fling_speed


@inline
def operate_cable(character: Character, intent: Intent, movement: Movement, collision: CollisionWorld) -> None:
    """Fire the cable or let it go."""
    cable = character.cable
    if not cable.attached:
        if intent.cable and character.mode != MoveMode.TRAVERSE:
            anchor = find_anchor(character, intent.aim, movement, collision)
            if anchor.hit:
                cable.attached, cable.snagged_ticks = True, 0
                store(cable.anchor, anchor.point + anchor.normal * 0.02)
                cable.length = length(vec(cable.anchor) - _harness(character, movement))
        return

    crossed = ray(collision, chest_of(character, movement), vec(cable.anchor)).hit
    cable.snagged_ticks = cable.snagged_ticks + 1 if crossed else 0
    if intent.cable or cable.snagged_ticks > ticks(movement.cable.snag_seconds):
        cable.attached = False
    elif character.jump_buffer and character.mode == MoveMode.SWING and not character.coyote_ticks:
        cable.attached, character.jump_buffer = False, 0
        store(character.velocity, vec(character.velocity) + release_of(character, intent.heading, movement))
        if character.perks.fling_speed > 0.0:
            show_trick(character, Trick.SLINGSHOT.value)


@inline
def tethered(
    character: Character, intent: Intent, movement: Movement, collision: CollisionWorld, velocity: Vec3
) -> Vec3:
    """`velocity`, bent so that this tick's travel ends within the cable's length. Reels the cable in.

    A cable that is fired overhead is nearly always longer than its anchor is high. It hoists by itself until the
    swing will clear the ground, or the character would only be dragged along.
    """
    cable, tuning = character.cable, movement.cable
    harness, anchor = _harness(character, movement), vec(cable.anchor)
    outwards, up = harness - anchor, unit(harness)
    distance = length(outwards)
    cable.length = min(max(cable.length, distance - _MAX_STRETCH), distance)

    lowest = length(ray(collision, harness, harness - up * tuning.reach).point) + tuning.clearance
    clear_length = length(anchor) - lowest
    hoisting = tuning.clearance < clear_length < distance - _MAX_STRETCH
    if hoisting and length(harness) < lowest:
        lift = tuning.hoist_speed * (lowest - length(harness)) / tuning.clearance
        velocity += up * max(lift - dot(velocity, up), 0.0)
    if hoisting or intent.buttons & Button.SPRINT:
        # The last tick's speed counts too, or a runner's grip on the ground would hold the reel back.
        closing = max(-dot(velocity, unit(outwards)), -dot(vec(character.velocity), unit(outwards)), 0.0)
        haste = 1.0 + character.perks.reel_haste
        reel_speed = min(closing + tuning.reel_acceleration * haste * TICK, tuning.reel_speed * haste)
        cable.length = min(cable.length, distance - reel_speed * TICK)
    cable.length = max(cable.length, tuning.min_length)
    return limited((limited(outwards + velocity * TICK, cable.length) - outwards) / TICK, tuning.max_speed)
