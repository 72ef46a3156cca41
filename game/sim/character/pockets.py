"""Pockets, which drop a character through to the far side of the planet.

A pocket's twin lies exactly opposite, so the jump needs no table: the position changes its sign. That also lets
anyone tell from two positions that a jump lies between them, with nothing more on the wire.
"""

from game.core.kernels import inline, kernel
from game.core.vec import Vec3, dot, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.planet import Surface
from game.planet.traces import ray
from game.sim.character.hull import fits
from game.sim.character.intent import heading_of
from game.sim.character.state import Character
from game.sim.net_state import MoveMode
from game.tuning.movement import Hull
from game.tuning.surfaces import Pocket

_LIFT = 0.25  # the twin's triangles are not quite the same
_SOUNDING = 20.0  # metres; from higher up, the fall takes longer than a client can predict


@inline
def same_side(one: Vec3, other: Vec3) -> bool:
    """Whether a character can have moved from one place to the other without a pocket. Nothing is blended otherwise."""
    return dot(one, other) >= 0.0


@kernel
def is_over_pocket(collision: CollisionWorld, feet: Vec3) -> bool:
    below = ray(collision, feet + unit(feet) * _LIFT, feet - unit(feet) * _SOUNDING)
    return below.hit and below.surface == Surface.POCKET


@inline
def drop_through(character: Character, hull: Hull, pocket: Pocket, collision: CollisionWorld) -> None:
    """Throw a character up out of the twin, the way that it faces. If the twin has fallen away, out of this pocket."""
    feet, heading = vec(character.position), heading_of(character)
    beyond = -feet - unit(feet) * _LIFT
    if is_over_pocket(collision, beyond) and fits(collision, hull, beyond, character.height):
        feet = beyond
    store(character.position, feet)
    store(character.velocity, unit(feet) * pocket.launch_speed + heading * pocket.throw_speed)
    character.mode, character.footing = MoveMode.AIR, Surface.GROUND
    character.cable.attached = False
    character.coyote_ticks = 0  # a jump would take the place of the throw
