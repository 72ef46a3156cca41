"""The props between the zones: anchors overhead, and cover on the ground."""

import math

import numpy as np

from game.core.arrays import along_axes, dots, lengths, units
from game.core.kernels import Array, Table, new_table
from game.planet.biome import MAX_RELIEF, Anchors, Cover
from game.planet.catalogue import PropCatalogue
from game.planet.models.model import FOUNDATION
from game.planet.planet import Placement
from game.planet.rng import Rng, spiral
from game.planet.terrain import Ground

_LANE = 2.0  # the least room between a scattered prop and one that was there before
_ROUTE_SAMPLES = 400


def scattered(rng: Rng, radius: float, spacing: float) -> Array:
    """Unit vectors all over a sphere, whose points are about `spacing` apart and never much under half of that."""
    count = int(4.0 * math.pi * radius * radius / (spacing * spacing))
    pole = rng.about("pole").directions(1)
    side = rng.about("side").headings(pole)
    ups = along_axes(spiral(count), np.cross(side, pole), side, pole)
    return units(ups + rng.about("jitter").directions(count) * (0.19 * spacing / radius))


def clearances(ups: Array, radius: float, centres: Array, reaches: Array) -> Array:
    """How far, over a sphere, each of `ups` lies outside the nearest of some circles."""
    nearest = np.full(len(ups), math.inf)
    centres = units(centres)
    for first in range(0, len(centres), 64):  # in blocks, to stay in the processor's cache
        block = slice(first, first + 64)
        chords = np.sqrt(np.maximum(2.0 - 2.0 * dots(centres[block, np.newaxis], ups), 0.0))
        nearest = np.minimum(nearest, (chords * radius - reaches[block, np.newaxis]).min(axis=0))
    return nearest


def room_among(ups: Array, radius: float, placements: Table[Placement], catalogue: PropCatalogue) -> Array:
    """How far each of `ups` lies from the nearest prop, or from the ground beneath a floating one."""
    footprints = catalogue.footprints[placements["model"]] * placements["scale"]
    return clearances(ups, radius, placements["position"], footprints)


def outside_clearings(ups: Array, ground: Ground) -> Array:
    """How far each of `ups` lies outside the nearest clearing."""
    centres, reaches, _ = (np.array(values) for values in zip(*ground.clearings, strict=True))
    return clearances(ups, ground.radius, centres, reaches)


def hang_anchors(
    rules: Anchors, ground: Ground, routes: list[tuple[Array, Array]], catalogue: PropCatalogue
) -> Table[Placement]:
    """A chain of floating anchors along each route, and floating or rooted ones everywhere else."""
    rng = ground.rng.about("anchors")
    chained = np.concatenate(
        [np.empty((0, 3)), *(_chain(*route, ground.radius, rules.chain_spacing) for route in routes)]
    )
    others = scattered(rng, ground.radius, rules.spacing)
    aside = clearances(others, ground.radius, chained, np.full(len(chained), rules.chain_spacing * 0.8))
    others = others[(aside > 0.0) & (outside_clearings(others, ground) > 5.0)]
    ups = np.concatenate([chained, others])

    grown = rng.about("kind").between(0.0, 1.0, len(ups)) < rules.rooted_share
    grown[: len(chained)] = False
    names = [rules.rooted if rooted else rules.floating for rooted in grown]
    placements = _stand(names, ups, ground, catalogue, rng)
    placements["position"] += ups * np.where(grown, 0.0, rng.about("lift").between(*rules.lift, len(ups)))[:, None]
    return placements[~grown | _on_firm_ground(placements, ground, catalogue)]


def scatter_cover(
    rules: Cover, ground: Ground, standing: Table[Placement], catalogue: PropCatalogue
) -> Table[Placement]:
    """Props all over the ground between the zones, of kinds that change from region to region."""
    rng = ground.rng.about("cover")
    ups = scattered(rng, ground.radius, rules.spacing)
    strengths = [rng.about(region.name).noise(ups * (ground.radius / rules.region_width)) for region in rules.regions]
    bags = [[name for name, weight in region.props.items() for _ in range(weight)] for region in rules.regions]
    draws = zip(np.argmax(strengths, axis=0), rng.about("kind").between(0.0, 1.0, len(ups)), strict=True)
    names = [bags[region][int(draw * len(bags[region]))] for region, draw in draws]

    placements = _stand(names, ups, ground, catalogue, rng)
    placements["scale"] = np.where(np.isin(names, rules.varied), rng.about("scale").between(0.9, 1.25, len(ups)), 1.0)
    footprints = catalogue.footprints[placements["model"]] * placements["scale"]
    rooted = standing[lengths(standing["position"]) < ground.radius + MAX_RELIEF]
    room = np.minimum(room_among(ups, ground.radius, rooted, catalogue) - _LANE, outside_clearings(ups, ground))
    fitting: Array = (room > footprints) & _on_firm_ground(placements, ground, catalogue)
    return placements[fitting]


def _chain(start: Array, end: Array, radius: float, spacing: float) -> Array:
    """Evenly spaced unit vectors between two zones, but not over either."""
    path = units(start + (end - start) * (np.arange(_ROUTE_SAMPLES + 1) / _ROUTE_SAMPLES)[:, np.newaxis])
    travelled = np.cumsum(lengths(path[1:] - path[:-1])) * radius
    links = math.ceil(travelled[-1] / spacing)
    chain: Array = path[1:][np.searchsorted(travelled, np.arange(1, links) * (travelled[-1] / links))]
    return chain


def _stand(names: list[str], ups: Array, ground: Ground, catalogue: PropCatalogue, rng: Rng) -> Table[Placement]:
    placements = new_table(Placement, len(ups))
    placements["model"] = catalogue.choose(names, rng.about("variant").below(60, len(ups)))
    placements["position"], placements["heading"] = ground.points(ups), rng.about("heading").headings(ups)
    placements["scale"] = 1.0
    return placements


def _on_firm_ground(placements: Table[Placement], ground: Ground, catalogue: PropCatalogue) -> Array:
    """Whether the ground stays well above each prop's foundation, all the way round it."""
    reaches = catalogue.footprints[placements["model"]] * placements["scale"]
    firm: Array = ground.unevenness(units(placements["position"]), reaches) < FOUNDATION * 0.55
    return firm
