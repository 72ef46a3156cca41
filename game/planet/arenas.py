"""Capture zones: where they lie, and the arenas that are built on them."""

import numpy as np

from game.core.arrays import dots, lengths, units
from game.core.kernels import Array, Table, new_table
from game.planet.biome import Arena
from game.planet.catalogue import PropCatalogue
from game.planet.layout import PropLayout
from game.planet.planet import Placement, Site
from game.planet.rng import Rng
from game.planet.terrain import Clearing, Ground

ARENA_RADIUS = 9.0
_LEVEL_RADIUS = 16.0  # takes in the landmark and the outer cover
_SPREADING_STEPS = 150
_ROUTE_SLACK = 1.3  # zones are neighbours up to this many times the least distance between any two


def zone_clearings(hills: Ground, count: int) -> tuple[Clearing, ...]:
    """Evenly spread, and a little above the land around, so that they can be seen."""
    ups = hills.rng.about("zones").directions(count)
    for _ in range(_SPREADING_STEPS):
        apart = ups - ups[:, np.newaxis]
        pushes = apart / (dots(apart, apart) + 0.01)[..., np.newaxis]
        ups = units(ups + sum(pushes) * 0.4)
    elevations = hills.elevations(ups) * 0.4 + 0.5
    return tuple(Clearing(up, _LEVEL_RADIUS, elevation) for up, elevation in zip(ups, elevations, strict=True))


def zone_sites(ground: Ground) -> Table[Site]:
    ups = np.array([clearing.up for clearing in ground.clearings])
    zones = new_table(Site, len(ups))
    zones["position"], zones["heading"] = ground.points(ups), ground.rng.about("zone headings").headings(ups)
    return zones


def build_arenas(arenas: list[Arena], zones: Table[Site], catalogue: PropCatalogue, rng: Rng) -> list[Table[Placement]]:
    """No layout is used twice until all have been used."""
    order = np.argsort(rng.about("layouts").between(0.0, 1.0, len(arenas)), kind="stable")
    placements = []
    for index, zone in enumerate(zones):
        props = arenas[order[index % len(order)]].props
        placements.append(PropLayout(zone.position, zone.heading).place(props, catalogue, rng.about(f"arena {index}")))
    return placements


def routes(zones: Table[Site]) -> list[tuple[Array, Array]]:
    """The up vectors of each pair of neighbouring zones."""
    ups = units(zones["position"])
    return [(ups[first], ups[second]) for first, second in neighbours(ups)]


def neighbours(ups: Array) -> list[tuple[int, int]]:
    """The indices of each pair of neighbouring zones, given their up vectors."""
    firsts, seconds = np.triu_indices(len(ups), 1)
    apart = lengths(ups[firsts] - ups[seconds])
    loneliest = max(apart[(firsts == zone) | (seconds == zone)].min() for zone in range(len(ups)))
    near = apart <= loneliest * _ROUTE_SLACK
    return list(zip(firsts[near].tolist(), seconds[near].tolist(), strict=True))
