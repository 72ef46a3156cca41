"""Where a troop of a wave enters the planet."""

from typing import NamedTuple

import numpy as np

from ai.nav.navigator import Navigator
from ai.pacing.tuning import Arrival
from ai.population.sight_lines import is_unseen, player_places
from game.core.arrays import lengths
from game.core.vec import Vec3, vec
from game.sim.limits import ticks
from game.sim.world import World

_CANDIDATES = 10
_LASTING_TICKS = ticks(10.0)  # an entrance's ground must not collapse within this time
_NEAREST_DROP = 8.0


class Entrance(NamedTuple):
    ground: Vec3
    from_orbit: bool


def choose_entrance(world: World, navigator: Navigator, prey: Vec3, wish: Vec3, tuning: Arrival) -> Entrance | None:
    """The spawn nearest to `wish` that nobody sees, and from which `prey` can be reached on foot.

    An island in the tea has none, and nor has the last ground under the ship. The troop then drops from orbit.
    """
    spawns, (least, most) = world.planet.spawns["position"], tuning.distance
    to_prey = lengths(spawns - prey)
    usable = to_prey < most
    if world.expedition:
        usable &= world.expedition.lasting_spawns(world.planet, world.tick + _LASTING_TICKS)
    order = np.flatnonzero(usable)
    order = order[np.argsort(lengths(spawns[order] - wish))]
    if not len(order):
        return None
    players = player_places(world)
    beside_prey = vec(spawns[order[to_prey[order].argmin()]])  # the prey itself may be in the air, or on a prop
    far = lengths(spawns[order][:, np.newaxis] - players).min(axis=1, initial=np.inf) >= least
    for ground in map(vec, spawns[order[far][:_CANDIDATES]]):
        if is_unseen(world, ground, players) and navigator.can_reach(ground, beside_prey):
            return Entrance(ground, from_orbit=False)
    drops = order[(to_prey[order] >= _NEAREST_DROP) & (to_prey[order] < least)]
    return Entrance(vec(spawns[drops[0]]), from_orbit=True) if len(drops) else None
