"""Places the checkpoints and the ship. They have no collision, so they use open ground that is already there."""

import numpy as np

from game.core.arrays import dots, lengths, units
from game.core.kernels import Array, Table
from game.planet.biome import MAX_RELIEF
from game.planet.planet import ExtractionPoints, Placement, PlanetSpec, Site
from game.planet.rng import Rng
from game.planet.sizes import size_for

_ROOMIEST_FRACTION = 0.3  # of the spawns are candidates


def find_extraction_points(
    spec: PlanetSpec, radius: float, spawns: Table[Site], zones: Table[Site], placements: Table[Placement]
) -> ExtractionPoints:
    """The ship lands anywhere roomy. Each checkpoint lies as far from the others as it can, a short run from a zone."""
    standing = placements["position"]
    standing = standing[lengths(standing) < radius + MAX_RELIEF]  # not what floats
    room = _nearest(spawns["position"], standing)
    candidates = spawns[np.argsort(-room, kind="stable")[: max(int(len(room) * _ROOMIEST_FRACTION), 1)]]
    places = candidates["position"]
    ship = int(Rng(spec.seed).about("ship").between(0.0, len(places) / 3, 1)[0])

    chosen = [ship]
    to_zone = _nearest(places, zones["position"])
    # The far side collapses first, and a checkpoint there would close too soon.
    lasting = dots(units(places), units(places[ship])) > -0.55
    for _ in range(size_for(spec.seats).checkpoints):
        merit = np.minimum(_nearest(places, places[chosen]), 1.2 * radius) - 0.5 * to_zone
        chosen.append(int(np.argmax(np.where(lasting, merit, -np.inf))))
    return ExtractionPoints(candidates[np.array(chosen[1:])], candidates[ship])


def _nearest(places: Array, things: Array) -> Array:
    apart = places[:, np.newaxis] - things
    distances: Array = np.sqrt(dots(apart, apart).min(axis=1))
    return distances
