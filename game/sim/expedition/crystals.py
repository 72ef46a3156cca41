"""Spawns, regrows and removes the crystals on the ground."""

import math

import numpy as np

from game.core.arrays import lengths
from game.core.hashing import combine, hash01
from game.core.kernels import Array, Table, kernel
from game.core.vec import X_AXIS, ZERO, Vec3, store, tangent, turned, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.expedition.pickups import Loot, Pickup
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import TICK_RATE, ticks
from game.sim.world import World

_CLUSTER_RADIUS = 1.1  # within the open ground around a spawn
_SHORT_LIVED_TICKS = 20 * TICK_RATE  # nothing grows where the collapse will be so soon


def lay(world: World, expedition: ExpeditionState, above: Vec3, value: int, kind: Loot, expires: int = 0) -> None:
    """Put crystals that the ledger already knows of on whatever is below `above`.

    With no row free, two piles become one: these crystals and the nearest pile, or that pile and a nearer one.
    """
    pickups, place = expedition.pickups, ray(world.planet.collision, above + unit(above) * 0.6, ZERO).point
    row = int(pickups["value"][: expedition.rows_used + 1].argmin())
    if pickups[row].value:
        distances = lengths(pickups["position"] - place)
        row = int(distances.argmin())
        apart = lengths(pickups["position"] - pickups[row].position)
        apart[row] = math.inf
        if distances[row] <= apart.min():
            _add_to_pile(expedition, row, value, expires)
            return
        _add_to_pile(expedition, int(apart.argmin()), pickups[row].value, pickups[row].expires)
    pickups[row] = value, kind, expires, place
    expedition.pickups_changed = True
    expedition.rows_used = max(expedition.rows_used, row + 1)


def _add_to_pile(expedition: ExpeditionState, row: int, value: int, expires: int) -> None:
    """The pile lasts as long as the longer-lived part."""
    pile = expedition.pickups[row]
    pile.value += value
    pile.expires = max(pile.expires, expires) if pile.expires and expires else 0
    expedition.pickups_changed = True


def grow(world: World, expedition: ExpeditionState, seconds: float) -> None:
    """Let `seconds` of growth make up for what has been gathered."""
    tuning, pickups = expedition.rules.expedition.crystals, expedition.pickups[: expedition.rows_used]
    spawns, lying = world.planet.spawns["position"], pickups["position"][pickups["value"] > 0]
    lasting = expedition.lasting_spawns(world.planet, world.tick + _SHORT_LIVED_TICKS)
    wanted = tuning.per_seat * expedition.seats * lasting.mean() * (1.0 if expedition.quota else tuning.rival_share)
    clusters = min(wanted - len(lying), wanted * seconds / tuning.regrow_seconds) / tuning.cluster
    count = math.floor(clusters + hash01(world.planet.spec.seed, world.tick))
    if count > 0:
        bare = (spawns @ lying.T).max(axis=1, initial=0.0) < (spawns * spawns).sum(axis=1) - 0.1 * world.planet.radius
        _plant(world, expedition, np.flatnonzero(lasting & bare), count, tuning.cluster, tuning.value, Loot.CRYSTAL)


def grow_rich(world: World, expedition: ExpeditionState) -> None:
    """Plant valuable crystals around the ship, to tempt players into one last run."""
    tuning = expedition.rules.expedition.crystals
    distances = np.linalg.norm(world.planet.spawns["position"] - expedition.extraction_points.ship.position, axis=1)
    near, far = tuning.rich_distance
    sites = np.flatnonzero(
        (distances >= near) & (distances <= far) & expedition.lasting_spawns(world.planet, world.tick)
    )
    count = round(tuning.rich_per_seat * expedition.seats)
    _plant(world, expedition, sites, count, 1, tuning.value * tuning.rich_factor, Loot.RICH)


def leave_rich(world: World, expedition: ExpeditionState, place: Vec3, count: int) -> None:
    """Those that a meteor brings. They last as long as dropped cargo, or a storm would cover the planet."""
    tuning, up = expedition.rules.expedition.crystals, unit(place)
    value, expires = tuning.value * tuning.rich_factor, world.tick + ticks(tuning.dropped_seconds)
    for member in range(count):
        outwards = turned(tangent(X_AXIS, up), up, math.tau * member / count) * (_CLUSTER_RADIUS if count > 1 else 0.0)
        expedition.ledger.created += value
        lay(world, expedition, place + outwards, value, Loot.RICH, expires)


def decay(world: World, expedition: ExpeditionState) -> None:
    """Dropped cargo lasts only so long, and what has lost its ground falls. The core swallows it."""
    expedition.pickups_changed |= _let_fall(expedition.pickups[: expedition.rows_used], world.planet.collision)
    pickups, rows = expedition.pickups, np.flatnonzero(expedition.pickups["value"][: expedition.rows_used])
    expires = pickups["expires"][rows]
    swallowed = lengths(pickups["position"][rows]) < world.planet.core + 1.0
    gone = rows[((expires > 0) & (expires <= world.tick)) | swallowed]
    expedition.ledger.destroyed += int(pickups["value"][gone].sum())
    pickups["value"][gone] = 0
    expedition.pickups_changed |= len(gone) > 0


@kernel
def _let_fall(pickups: Table[Pickup], collision: CollisionWorld) -> bool:
    """Returns whether any has fallen."""
    fallen = False
    for row in range(len(pickups)):
        place = vec(pickups[row].position)
        if pickups[row].value and not ray(collision, place + unit(place) * 0.1, place - unit(place) * 0.1).hit:
            store(pickups[row].position, ray(collision, place, ZERO).point)
            fallen = True
    return fallen


def _plant(
    world: World, expedition: ExpeditionState, sites: Array, count: int, cluster: int, value: int, kind: Loot
) -> None:
    seed = combine(world.planet.spec.seed, world.tick)
    for index in sites[np.argsort(combine(np.full(len(sites), seed), sites))[:count]].tolist():
        centre, heading = vec(world.planet.spawns["position"][index]), vec(world.planet.spawns["heading"][index])
        for member in range(cluster):
            outwards = turned(heading, unit(centre), math.tau * member / cluster)
            expedition.ledger.created += value
            lay(world, expedition, centre + outwards * (_CLUSTER_RADIUS if cluster > 1 else 0.0), value, kind)
