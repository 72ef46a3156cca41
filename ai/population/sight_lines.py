"""Where a creature can appear or vanish without a player seeing it happen."""

import numpy as np

from game.core.arrays import lengths
from game.core.kernels import Array
from game.core.vec import Vec3, unit, vec
from game.planet.traces import ray
from game.sim.net_state import Archetype
from game.sim.world import World

_EYE = 2.5  # as high as a camera, and higher than a creature's head


def player_places(world: World) -> Array:
    """The dead count too, since their cameras stay where they fell."""
    places: Array = world.characters["position"][world.characters["archetype"] == Archetype.PLAYER]
    return places


def is_unseen(world: World, ground: Vec3, players: Array) -> bool:
    """Whether something hides that place from every one of `players`. The nearest are the likeliest to see it."""
    head, collision = ground + unit(ground) * _EYE, world.planet.collision
    nearest_first = map(vec, players[np.argsort(lengths(players - ground))])
    return all(ray(collision, feet + unit(feet) * _EYE, head).hit for feet in nearest_first)
