"""The props between the zones: anchors overhead, and cover on the ground."""

import math

import numpy as np

from game.core.arrays import lengths, units
from game.core.kernels import Array, Table, new_table
from game.planet.biome import MAX_RELIEF, Anchors, Cover
from game.planet.catalogue import PropCatalogue
from game.planet.landforms.settings import Weights
from game.planet.landforms.sphere_grid import clearances, scattered
from game.planet.models.model import FOUNDATION
from game.planet.planet import Placement
from game.planet.rng import Rng
from game.planet.terrain import Ground

_LANE = 2.0  # the least room between a scattered prop and one that was there before
_ROUTE_SAMPLES = 400


def room_among(ups: Array, radius: float, placements: Table[Placement], catalogue: PropCatalogue) -> Array:
    """How far each of `ups` lies from the nearest prop, or from the ground beneath a floating one."""
    footprints = catalogue.footprints[placements["model"]] * placements["scale"]
    return clearances(ups, radius, placements["position"], footprints)


def drawn(weights: Weights, rng: Rng, count: int) -> list[str]:
    """Names of props, each drawn as often as its weight says."""
    bag = [name for name, weight in weights.items() for _ in range(weight)]
    return [bag[pick] for pick in rng.about("kind").below(len(bag), count)]


def place_fixtures(ground: Ground, catalogue: PropCatalogue) -> list[Table[Placement]]:
    """The props that belong to the landform's features."""
    tables = []
    for index, fixtures in enumerate(each for feature in ground.features for each in feature.fixtures()):
        placements = _stand(fixtures.names, fixtures.ups, ground, catalogue, ground.rng.about(f"fixtures {index}"))
        placements["position"] += fixtures.ups * np.reshape(fixtures.lifts, (-1, 1))
        placements["heading"] = fixtures.headings
        tables.append(placements)
    return tables


def hang_anchors(
    rules: Anchors, ground: Ground, routes: list[tuple[Array, Array]], catalogue: PropCatalogue
) -> Table[Placement]:
    """A chain of floating anchors along each route, and others elsewhere: rooted ones only where they can stand."""
    rng = ground.rng.about("anchors")
    chained = np.concatenate(
        [np.empty((0, 3)), *(_chain(*route, ground.radius, rules.chain_spacing) for route in routes)]
    )
    others = scattered(rng, ground.radius, rules.spacing)
    aside = clearances(others, ground.radius, chained, np.full(len(chained), rules.chain_spacing * 0.8))
    others = others[(aside > 0.0) & (ground.outside_clearings(others) > 5.0)]
    ups = np.concatenate([chained, others])

    grown = rng.about("kind").between(0.0, 1.0, len(ups)) < rules.rooted_share
    grown[: len(chained)] = False
    grown &= _has_footing(_stand([rules.rooted] * len(ups), ups, ground, catalogue, rng), ground, catalogue)
    names = [rules.rooted if rooted else rules.floating for rooted in grown]
    placements = _stand(names, ups, ground, catalogue, rng)
    placements["position"] += ups * np.where(grown, 0.0, rng.about("lift").between(*rules.lift, len(ups)))[:, None]
    return placements


def scatter_cover(
    rules: Cover, ground: Ground, standing: Table[Placement], catalogue: PropCatalogue
) -> Table[Placement]:
    """Props all over the ground between the zones, of kinds that change from region to region."""
    rng = ground.rng.about("cover")
    ups = scattered(rng, ground.radius, rules.spacing)
    strengths = [rng.about(region.name).noise(ups * (ground.radius / rules.region_width)) for region in rules.regions]
    heights = ground.elevations(ups)
    allowed = np.array(
        [(region.elevation[0] <= heights) & (heights <= region.elevation[1]) for region in rules.regions]
    )
    regions = np.where(allowed, strengths, -math.inf).argmax(axis=0)
    choices = [drawn(region.props, rng, len(ups)) for region in rules.regions]
    names = [choices[region][index] for index, region in enumerate(regions)]

    placements = _stand(names, ups, ground, catalogue, rng)
    placements["scale"] = np.where(np.isin(names, rules.varied), rng.about("scale").between(0.9, 1.25, len(ups)), 1.0)
    footprints = catalogue.footprints[placements["model"]] * placements["scale"]
    rooted = standing[lengths(standing["position"]) < ground.radius + MAX_RELIEF]
    room = room_among(ups, ground.radius, rooted, catalogue) - _LANE
    taken = rng.about("share").between(0.0, 1.0, len(ups)) < np.array([each.share for each in rules.regions])[regions]
    fitting: Array = allowed.any(axis=0) & taken & (room > footprints) & _has_footing(placements, ground, catalogue)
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


def _has_footing(placements: Table[Placement], ground: Ground, catalogue: PropCatalogue) -> Array:
    """Whether the landform has room for each prop, and the ground stays well above its foundation all the way round."""
    ups = units(placements["position"])
    reaches = catalogue.footprints[placements["model"]] * placements["scale"]
    firm: Array = (ground.room(ups) > reaches) & (ground.unevenness(ups, reaches) < FOUNDATION * 0.55)
    return firm
