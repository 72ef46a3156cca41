"""What happens to a character when the planet quakes, and its pieces come and go."""

from game.core.kernels import inline
from game.core.vec import ZERO, store, unit, vec
from game.planet.breaking.breaks import BREAK_TICKS, is_quake
from game.planet.breaking.way_out import way_out
from game.planet.bvh import CollisionWorld, tick_of
from game.planet.traces import Capsule, overlap
from game.sim.character.hull import hull_at
from game.sim.character.state import Character
from game.sim.net_state import MoveMode
from game.tuning.movement import Hull

_GRIP = 0.05  # metres: a cable's anchor is nearer than this to its surface


@inline
def feel_the_planet(character: Character, hull: Hull, collision: CollisionWorld) -> None:
    quaking, tick = collision.present[0].quaking, tick_of(collision)
    if is_quake(quaking, tick) and character.mode == MoveMode.GROUND:
        character.mode = MoveMode.AIR
        store(character.velocity, vec(character.velocity) + unit(vec(character.position)) * quaking.toss)
    if tick % BREAK_TICKS == 0:
        _react_to_breaks(character, hull, collision)


@inline
def _react_to_breaks(character: Character, hull: Hull, collision: CollisionWorld) -> None:
    """A cable whose anchor has gone lets go, and a piece that has appeared pushes the character out."""
    anchor, feet = vec(character.cable.anchor), vec(character.position)
    if character.cable.attached and overlap(collision, Capsule(anchor, anchor, _GRIP))[0] == 0.0:
        character.cable.attached = False
    offset = way_out(collision, hull_at(feet, character.height, hull.radius))
    if offset != ZERO:
        store(character.position, feet + offset)
        if character.mode != MoveMode.DEAD:
            character.mode = MoveMode.AIR
