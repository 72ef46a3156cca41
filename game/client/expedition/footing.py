"""What will become of the ground under a place, for all that warns the player of it."""

import math
from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.core.arrays import lengths
from game.core.scalars import ramp
from game.core.vec import Vec3, length, unit, vec
from game.planet.breaking.breaks import of_kind
from game.planet.breaking.pieces import BEDROCK, PieceKind
from game.planet.bvh import FOREVER, INTACT, at_tick
from game.planet.traces import ray
from game.sim.limits import TICK, ticks

_KNEES = 0.5  # metres above the feet, from where the ground is looked for
_SKY = 8.0  # metres above the radius, and so above all ground
_FALLEN = 1.5  # metres below where the ground was: a jump across a gap is not yet a fall
_DROPPING = 1.0  # seconds after a plate has gone, in which whoever stood on it is falling from the start
_FIRM_SECONDS = 5.0  # for which ground must outlast the plate that is left for it


class Footing(NamedTuple):
    seconds: float = math.inf  # until what is underfoot falls into the core; infinite also if nothing is there
    warning: float = 0.0  # from 0 to 1 while it shudders
    depth: float = 0.0  # of a fall: from 0 just under the ground to 1 at the core


def footing_at(scene: Scene, feet: Vec3) -> Footing:
    """Whoever stands on a prop has the footing of that prop, also where it bridges a chasm."""
    planet, up, height = scene.planet, unit(feet), length(feet)
    if not (planet.core and scene.expedition):
        return Footing()
    start, core = up * (max(height, planet.core) + _KNEES), up * planet.core
    below = ray(at_tick(planet.collision, int(scene.planet_tick)), start, core).piece
    kind = planet.pieces["kind"].item(below)
    if kind in (PieceKind.BEDROCK, PieceKind.CLIFF):
        was = ray(at_tick(planet.collision, INTACT), up * (planet.radius + _SKY), core)
        has_just_gone = 0 <= scene.planet_tick - planet.collision.states["goes"].item(was.piece) < ticks(_DROPPING)
        top = length(was.point) + _KNEES if has_just_gone else min(length(was.point), planet.radius) - _FALLEN
        return Footing(depth=ramp(height, max(top, planet.core + 1.0), planet.core))
    support = planet.pieces["support"].item(below)
    goes = planet.collision.states["goes"].item(below if support == BEDROCK else support)
    seconds = math.inf if goes == FOREVER else (goes - scene.planet_tick) * TICK
    return Footing(seconds, 1.0 - min(seconds / scene.expedition.rules.expedition.collapse.warning_seconds, 1.0))


def firm_ground(scene: Scene, feet: Vec3, seconds: float) -> Vec3 | None:
    """The middle of the nearest plate that will still be there a while after so many seconds."""
    planet, plates = scene.planet, of_kind(scene.planet, PieceKind.PLATE)
    lasting = planet.collision.states["goes"][plates] > scene.planet_tick + ticks(seconds + _FIRM_SECONDS)
    middles = planet.pieces["centre"][plates[lasting]]
    return vec(middles[np.argmin(lengths(middles - feet))].tolist()) if len(middles) else None
