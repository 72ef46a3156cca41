"""Lays the crystals into which an elite of diamonds has burst."""

import math

from game.core.vec import X_AXIS, Vec3, lerp, tangent, turned, unit
from game.planet.traces import ray
from game.sim.expedition.crystals import lay
from game.sim.expedition.pickups import Loot
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import ticks
from game.sim.world import World

_SHORT_OF_A_WALL = 0.8  # of the way to it


def scatter_crystals(world: World, expedition: ExpeditionState, feet: Vec3) -> None:
    """In a ring, which a wall dents, so that none lands inside a prop. They last as long as dropped cargo."""
    diamonds, up = world.tuning.elites.diamonds, unit(feet)
    expires, middle = world.tick + ticks(expedition.rules.expedition.crystals.dropped_seconds), feet + up
    for number in range(diamonds.crystals if diamonds.crystal_value else 0):
        outwards = turned(tangent(X_AXIS, up), up, math.tau * number / diamonds.crystals)
        flight = ray(world.planet.collision, middle, middle + outwards * diamonds.reach)
        expedition.ledger.created += diamonds.crystal_value
        place = lerp(middle, flight.point, _SHORT_OF_A_WALL if flight.hit else 1.0)
        lay(world, expedition, place, diamonds.crystal_value, Loot.RICH, expires)
