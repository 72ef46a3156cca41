"""Standing, crouching, leaning and aiming: the hull's height, and the blends that the pose is made from."""

from game.core.kernels import inline, kernel
from game.core.scalars import approach, clamp, mix
from game.core.vec import Vec3, cross, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, sweep
from game.sim.character.hull import fits
from game.sim.character.intent import Intent, heading_of
from game.sim.character.state import Character
from game.sim.command import Button
from game.sim.limits import TICK
from game.sim.net_state import MoveMode, is_npc
from game.tuning.movement import Movement

_HEAD_RADIUS = 0.2
_PRONE_SECONDS = 0.4
_SUPINE_SECONDS = 0.2


@inline
def _chest_height(character: Character, movement: Movement) -> float:
    hull, posture = movement.hull, character.posture
    top = mix(mix(hull.stand_height, hull.crouch_height, posture.crouch), hull.slide_height, posture.low)
    # The hull shrinks at once and the pose follows, but a shot must start in space that is known to be free.
    return min(top - movement.stance.muzzle_below_top, character.height - hull.radius)


@kernel
def chest_of(character: Character, movement: Movement) -> Vec3:
    """Where shots and the cable start. From here, not the barrel's tip, nothing can be poked through a wall."""
    feet = vec(character.position)
    up = unit(feet)
    sideways = cross(heading_of(character), up) * (character.posture.lean * movement.stance.lean_reach)
    return feet + up * _chest_height(character, movement) + sideways


@inline
def resize_hull(character: Character, intent: Intent, movement: Movement, collision: CollisionWorld) -> None:
    """Shrink at once; grow as far as there is room."""
    hull = movement.hull
    wanted = hull.crouch_height if intent.buttons & Button.CROUCH else hull.stand_height
    if character.mode == MoveMode.SLIDE or character.mode == MoveMode.TRAVERSE or character.downed or character.pinned:
        wanted = hull.slide_height
    character.height = min(character.height, wanted)
    for height in (hull.crouch_height, hull.stand_height):
        if character.height < height <= wanted and fits(collision, hull, vec(character.position), height):
            character.height = height


@inline
def ease_posture(character: Character, intent: Intent, movement: Movement, collision: CollisionWorld) -> None:
    hull, stance, posture, mode = movement.hull, movement.stance, character.posture, character.mode
    free = mode != MoveMode.TRAVERSE  # a traversal move has a pose of its own
    rate = TICK / stance.crouch_seconds
    posture.crouch = approach(posture.crouch, 1.0 if free and character.height < hull.stand_height else 0.0, rate)
    sliding = free and character.height < hull.crouch_height and not (character.downed or character.pinned)
    posture.low = approach(posture.low, 1.0 if sliding else 0.0, rate)
    if character.downed and posture.supine > 0.0:  # they roll over, and do not stand up in between
        posture.prone, posture.supine = 1.0, 0.0
    on_the_back = character.pinned or (mode == MoveMode.DEAD and posture.supine > 0.0)
    posture.supine = approach(posture.supine, 1.0 if on_the_back else 0.0, TICK / _SUPINE_SECONDS)
    stays_down = mode == MoveMode.DEAD or is_npc(character.archetype)  # who dies down does not rise first
    lying = character.downed or (stays_down and posture.prone > 0.0)
    posture.prone = approach(posture.prone, 1.0 if lying else 0.0, TICK / _PRONE_SECONDS)
    posture.airborne = approach(posture.airborne, 1.0 if mode == MoveMode.AIR or mode == MoveMode.SWING else 0.0, rate)
    aiming = 1.0 if free and intent.buttons & Button.AIM else 0.0
    posture.aiming = approach(posture.aiming, aiming, TICK / stance.aim_seconds)
    posture.landing = approach(posture.landing, 0.0, TICK / stance.landing_seconds)
    posture.flinch = approach(posture.flinch, 0.0, TICK / stance.flinch_seconds)

    side = (1.0 if intent.buttons & Button.LEAN_RIGHT else 0.0) - (1.0 if intent.buttons & Button.LEAN_LEFT else 0.0)
    posture.lean = approach(posture.lean, side if mode == MoveMode.GROUND else 0.0, TICK / stance.lean_seconds)
    if posture.lean != 0.0:
        feet = vec(character.position)
        up = unit(feet)
        chest = feet + up * _chest_height(character, movement)
        upper_body = Capsule(chest, feet + up * (character.height - _HEAD_RADIUS - 0.02), _HEAD_RADIUS)
        outwards = cross(intent.heading, up) * (stance.lean_reach if posture.lean > 0.0 else -stance.lean_reach)
        room = sweep(collision, upper_body, outwards).fraction
        posture.lean = clamp(posture.lean, -room, room)
