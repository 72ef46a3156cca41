"""A rival's memory of crystals. It learns that one has come or gone only by seeing the place."""

import math

from ai.nav.floor import is_good
from ai.nav.known_ground import KnownGround
from game.core.kernels import Table, Vector, inline, kernel
from game.core.vec import Vec3, dot, length, store, unit, vec
from game.planet.breaking.pieces import BEDROCK
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.character.state import Character
from game.sim.expedition.pickups import Pickup
from game.sim.limits import TICK_RATE
from game.tuning.tuning import Tuning

NO_SIGHTING = -1
SHUN_TICKS = 20 * TICK_RATE  # a pickup that is out of reach may not stay so: cover breaks, props fall and tides turn

_EYE = 2.2  # as high as a player's camera
_GLINT = 0.9  # above the ground, where a crystal shows
_DETOUR_COST = 12.0  # the fixed cost of a detour, in metres


class Sighting:
    """What a rival remembers of the pickup with the same row number."""

    value: int
    expires: int
    position: Vector
    reachable: bool  # a way to it has been found
    shunned_until: int  # the tick at which to look again whether there is one


@inline
def _is_in_view(place: Vec3, eye: Vec3, sight_range: float, collision: CollisionWorld) -> bool:
    return length(place - eye) < sight_range and not ray(collision, eye, place + unit(place) * _GLINT).hit


@kernel
def look_for_crystals(
    sightings: Table[Sighting], pickups: Table[Pickup], eye: Vec3, sight_range: float, collision: CollisionWorld
) -> None:
    for row in range(len(pickups)):
        known, truth = sightings[row], pickups[row]
        if known.value == truth.value and (not truth.value or length(vec(known.position) - vec(truth.position)) == 0.0):
            continue
        if truth.value and _is_in_view(vec(truth.position), eye, sight_range, collision):
            known.value, known.expires, known.reachable, known.shunned_until = truth.value, truth.expires, False, 0
            store(known.position, vec(truth.position))
        elif known.value and _is_in_view(vec(known.position), eye, sight_range, collision):
            known.value = 0


@kernel
def best_sighting(sightings: Table[Sighting], feet: Vec3, tick: int, refuge: Vec3, safe_angle: float) -> int:
    """The row that is worth most for its distance, on ground within `safe_angle` of the direction `refuge`."""
    best, most = NO_SIGHTING, 0.0
    for row in range(len(sightings)):
        known = sightings[row]
        if known.value and known.shunned_until <= tick and not 0 < known.expires <= tick:
            place = vec(known.position)
            merit = known.value / (_DETOUR_COST + length(place - feet))
            if merit > most and dot(unit(place), refuge) >= math.cos(safe_angle):
                best, most = row, merit
    return best


@inline
def prospect(
    sightings: Table[Sighting],
    pickups: Table[Pickup],
    me: Character,
    sight_range: float,
    tick: int,
    refuge: Vec3,
    safe_angle: float,
    ground: KnownGround,
    noticed: int,
    tuning: Tuning,
) -> int:
    """Look around, and choose a row."""
    feet = vec(me.position)
    look_for_crystals(sightings, pickups, feet + unit(feet) * _EYE, sight_range, ground.collision)
    while True:
        best = best_sighting(sightings, feet, tick, refuge, safe_angle)
        if best == NO_SIGHTING or not ground.warnings[BEDROCK].risky:
            return best
        if is_good(ground, vec(sightings[best].position), noticed, tuning):
            return best
        sightings[best].shunned_until = tick + SHUN_TICKS
