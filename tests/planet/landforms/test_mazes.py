import itertools

import numpy as np
import pytest

from game.core.vec import vec
from game.planet.catalogue import catalogue_of
from game.planet.generate import generate
from game.planet.landforms.mazes import maze_walls
from game.planet.planet import PlanetSpec
from game.planet.rng import Rng
from game.planet.traces import ray
from tests.support.biomes import added_biomes
from tests.support.planets import planet_of


def hedges_of(planet):
    return planet.placements[
        np.isin(planet.placements["model"], catalogue_of(planet.spec.biome).variants("maze_hedge"))
    ]


@pytest.mark.parametrize("side", [3, 4, 5, 9])
def test_every_cell_can_be_reached_from_each_of_four_gates(side):
    cells = set(itertools.product(range(side), repeat=2))
    for seed in range(20):
        walls = set(maze_walls(side, Rng(seed)))
        reached, waiting = set(), [(0, 0)]
        while waiting:
            reached.add(cell := waiting.pop())
            beside = [(cell[0] + x, cell[1] + y) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))] * (cell in cells)
            waiting += [other for other in beside if other not in reached and tuple(sorted((cell, other))) not in walls]
        assert cells <= reached
        assert len(reached - cells) == 4
        assert len(walls) >= (side + 1) ** 2 - 9


def test_maze_hedges_stand_on_the_ground_and_hide_a_runner():
    planet = planet_of()
    hedges = hedges_of(planet)
    assert len(hedges) > 250
    for hedge in hedges[::7]:
        up, ahead = vec(hedge.position / np.linalg.norm(hedge.position)), vec(hedge.heading)
        before = vec(hedge.position) + ahead * 0.7
        assert ray(planet.collision, before + up * 0.05, before - up * 0.05).hit
        assert ray(planet.collision, before + up * 2.0, before + up * 2.0 - ahead).hit


def test_a_planet_with_no_room_for_a_maze_has_none(tmp_path):
    rare = 'landform = [{ kind = "mazes", area = 1e6, cells = 5, wall = "maze_hedge", heart = "lamp", colour = 0 }]'
    with added_biomes(tmp_path, new=f'based_on = "meadow"\n{rare}', bare='based_on = "meadow"\nlandform = []'):
        planet = generate(PlanetSpec(1, biome="new"))
        assert len(hedges_of(planet)) == 0
        assert np.abs(np.linalg.norm(planet.terrain.corners, axis=2) - planet.radius).max() < 6.0
