"""The ground never hides what Bullet can see."""

import numpy as np
import pytest

from game.core.vec import Vec3, tangent, unit, vec
from game.planet.biome import biome_names
from game.planet.breaking.breaks import of_kind
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import at_tick
from game.planet.generate import generate
from game.planet.horizon import horizon_of, is_hidden, open_horizon, region_around
from game.planet.planet import PlanetSpec
from tests.support.drills.terrain_roaming import scheduled_world
from tests.support.oracle import Oracle


def rim_of(place, aside, above, rng):
    """A point on the upper edge of the region around `place`, from where the most is seen."""
    up = unit(place)
    return unit(place + tangent(Vec3(*rng.normal(size=3)), up) * aside) * (np.linalg.norm(place) + above)


@pytest.mark.parametrize("biome", biome_names())
def test_no_line_between_two_hidden_regions_is_clear(biome):
    planet, rng = generate(PlanetSpec(3, 8, biome)), np.random.default_rng(0)
    horizon, oracle, places = horizon_of(planet), Oracle(planet.terrain.corners), planet.spawns["position"]
    smooth, by_hills = horizon._replace(floors=np.zeros_like(horizon.floors)), 0
    for first, second in rng.integers(len(places), size=(6000, 2)):
        ends = [(vec(places[index]), rng.uniform(0.1, 6.0), rng.uniform(0.5, 5.0)) for index in (first, second)]
        regions = [region_around(*end) for end in ends]
        if np.linalg.norm(places[first] - places[second]) < 110.0 and is_hidden(horizon, *regions):
            by_hills += not is_hidden(smooth, *regions)
            for start, end in ([rim_of(*end, rng) for end in ends] for _ in range(12)):
                assert oracle.ray(start, end) or oracle.ray(start * 1.3, start), "unless it is all inside a ridge"
    assert by_hills > 10, "hills hide more than the core does"


@pytest.mark.parametrize("share", [0.7, 0.93])
def test_ground_that_has_gone_hides_nothing(share):
    """Half of the places are deep in the crust, from where one can see under an overhang."""
    world, rng = scheduled_world(3, "meadow"), np.random.default_rng(0)
    planet, tick = world.planet, round(world.end_tick * share)
    planet.collision.present[0].tick = tick
    whole, horizon, oracle = horizon_of(planet), horizon_of(planet), Oracle.of(planet)
    open_horizon(horizon, planet.pieces, at_tick(planet.collision, tick))
    plates = of_kind(planet, PieceKind.PLATE)
    is_gone, hidden, bared = planet.collision.states["goes"][plates] <= tick, 0, 0
    places = planet.pieces["centre"][plates] * np.where(is_gone, rng.uniform(0.75, 1.0, len(plates)), 1.01)[:, None]
    for first, second in rng.integers(len(places), size=(6000, 2)):
        ends = [(vec(places[index]), rng.uniform(0.1, 3.0), rng.uniform(0.5, 3.0)) for index in (first, second)]
        regions, is_clear = [region_around(*end) for end in ends], not oracle.ray(*(rim_of(*end, rng) for end in ends))
        assert not (is_clear and is_hidden(horizon, *regions))
        hidden, bared = hidden + is_hidden(horizon, *regions), bared + (is_clear and is_hidden(whole, *regions))
    assert (hidden > 1000, bared > 20) == (True, True)
