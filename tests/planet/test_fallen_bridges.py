import numpy as np
import pytest

from game.core.vec import cross, dot, tangent, unit, vec
from game.planet.breaking.breaks import intact, of_kind
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import ALWAYS
from game.planet.traces import ray
from tests.support.planets import planet_of
from tests.support.scenes import Puppet

FAR_RIM = 8.6  # metres from a toppled prop's foot to the far side of the chasm beneath it


def run_along(planet, number):
    """How far from its foot a runner still stands on a fallen prop."""
    foot = vec(planet.pieces[number].centre)
    way, furthest = cross(vec(planet.pieces[number].axis), unit(foot)), 0.0
    behind = unit(foot - way * 4.0)
    puppet = Puppet(planet.collision, ray(planet.collision, behind * (planet.radius - 8.0), behind * 200.0).point, way)
    for tick in range(180):
        feet, up = puppet.position, unit(puppet.position)
        if ray(planet.collision, feet + up * 0.3, feet - up * 0.6).piece == number:
            furthest = max(furthest, dot(feet - foot, way))
        if puppet.speed < 2.0 and tick % 20 == 10:
            puppet.press("jump")
        puppet.heading = tangent(foot + way * (dot(feet - foot, way) + 3.0) - feet, up)
        puppet.step(forward=1.0)
    return furthest


@pytest.mark.parametrize("biome", ["meadow", "frost", "ember"])
def test_toppled_props_can_be_run_along_far_enough_to_cross_a_chasm(biome):
    planet = intact(planet_of(biome=biome))
    fallen, states = of_kind(planet, PieceKind.FALLEN), planet.collision.states
    states["appears"][fallen] = states["goes"][planet.pieces["replaces"][fallen]] = ALWAYS
    numbers = np.arange(len(planet.pieces))[fallen][::3].tolist()
    assert len(numbers) >= 10
    assert np.mean([run_along(planet, number) > FAR_RIM for number in numbers]) >= 0.8
