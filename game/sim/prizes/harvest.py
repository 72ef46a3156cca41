"""The rich crystals that grow in a zone while it has an owner."""

import math

import numpy as np

from game.core.arrays import lengths
from game.core.vec import Vec3, dot, turned, unit, vec
from game.planet.planet import Surface
from game.planet.traces import ray
from game.sim.expedition.crystals import lay
from game.sim.expedition.pickups import Loot
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import ticks
from game.sim.world import World

_BEDS = 24  # places that are tried, on a spiral out from the zone's centre
_GOLDEN_ANGLE = math.pi * (3.0 - math.sqrt(5.0))
_INNER, _OUTER = 0.3, 0.8  # of the zone's radius
_ABOVE, _LEVEL = 12.0, 0.8  # metres: a bed is open to the sky, and about as high as the centre
_APART = 2.0
_HARMFUL = (Surface.LAVA, Surface.TEA, Surface.SHALLOWS, Surface.POCKET)


def grow_in_zones(world: World, expedition: ExpeditionState) -> None:
    """Call it in every tick."""
    rules = expedition.rules.expedition.zones
    seconds = rules.co_op_seconds if expedition.quota else rules.crystal_seconds
    if (world.tick - expedition.timeline.start) % max(ticks(seconds), 1) or not rules.crystal_value:
        return
    for number in np.flatnonzero(world.zones["owner"]).tolist():
        if place := _free_bed(world, expedition, number):
            expedition.ledger.created += rules.crystal_value
            lay(world, expedition, place, rules.crystal_value, Loot.RICH)


def _free_bed(world: World, expedition: ExpeditionState, number: int) -> Vec3 | None:
    """None once the zone is full."""
    site, radius, pickups = world.planet.zones[number], world.tuning.match.capture.radius, expedition.pickups
    centre, heading, up = vec(site.position), vec(site.heading), unit(vec(site.position))
    grown = pickups["position"][(pickups["value"] > 0) & (pickups["kind"] == Loot.RICH) & (pickups["expires"] == 0)]
    if np.count_nonzero(lengths(grown - centre) < radius) >= expedition.rules.expedition.zones.crystals:
        return None
    for bed in range(_BEDS):
        spot = centre + turned(heading, up, bed * _GOLDEN_ANGLE) * (radius * (_INNER + (_OUTER - _INNER) * bed / _BEDS))
        floor = ray(world.planet.collision, spot + up * _ABOVE, spot - up * (2.0 * _LEVEL))
        is_open = floor.hit and abs(dot(floor.point - centre, up)) < _LEVEL and floor.surface not in _HARMFUL
        if is_open and lengths(grown - floor.point).min(initial=_APART) >= _APART:
            return floor.point
    return None
