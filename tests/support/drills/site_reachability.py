"""Whether a planet can be played on foot."""

from ai.nav.navigator import Navigator
from game.core.vec import vec
from game.planet.biome import load_biome
from game.planet.generate import generate
from game.tuning.tuning import packed
from tests.support.scenes import TUNING

_STARTS = 5


def unreachable_sites(spec):
    """How many zones, checkpoints and ship's sites have no path from one of a few spawns, and how many there are."""
    planet = generate(spec)
    navigator = Navigator(planet, packed(load_biome(spec.biome).twist.tuning(TUNING)))
    extraction_points, starts = (
        planet.extraction_points,
        planet.spawns["position"][:: len(planet.spawns) // _STARTS + 1],
    )
    sites = [*planet.zones["position"], *extraction_points.checkpoints["position"], extraction_points.ship.position]
    return sum(not all(navigator.can_reach(vec(start), vec(site)) for start in starts) for site in sites), len(sites)
