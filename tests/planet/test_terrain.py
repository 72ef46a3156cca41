"""The features of a landform, through the hooks that the ground gives them."""

import numpy as np
import pytest

from game.core.arrays import centres, lengths, units
from game.core.errors import BadSettings
from game.planet.biome import ReliefLayer, biome_names, load_biome
from game.planet.catalogue import catalogue_of
from game.planet.generate import generate
from game.planet.planet import PlanetSpec, Surface
from game.planet.rng import Rng
from game.planet.terrain import NO_PLATE, Feature, Ground
from tests.support.biomes import added_biomes
from tests.support.planets import planet_of

RADIUS = 90.0
BASED = 'based_on = "meadow"\n'


class Pond(Feature):
    """Round, at the +z pole."""

    def room(self, ups):
        return lengths(ups - (0.0, 0.0, 1.0)) * RADIUS - 10.0

    def edges(self):
        return [self.room]

    def elevations(self, ups, heights):
        return heights + np.minimum(self.room(ups), 0.0) * 0.2

    def paint(self, work):
        work.fill(self.room(work.ups) < 0.0, 0x102030, surface=Surface.CHINA)

    def plates(self, ups):
        return np.where(self.room(ups) < 0.0, 0, NO_PLATE)


def assert_closed_and_facing_out(corners):
    _, points = np.unique(np.ascontiguousarray(corners).view("V12").ravel(), return_inverse=True)
    starts = points.reshape(-1, 3).astype(np.int64)
    ends = np.roll(starts, -1, axis=1)
    edges = np.sort((starts << 32 | ends).ravel())
    assert np.array_equal(edges, np.sort((ends << 32 | starts).ravel()))
    assert np.diff(edges).all()
    assert (np.linalg.det(corners.astype(float)) > 0.0).all()


def test_a_feature_is_shaped_painted_and_labelled_up_to_a_clean_edge():
    ground = Ground(Rng(1), RADIUS, [ReliefLayer(20.0, 0.0)], features=(Pond(),))
    mesh = ground.mesh(load_biome("meadow").palette)
    assert_closed_and_facing_out(mesh.corners)
    wet = mesh.surfaces == Surface.CHINA
    beyond_shore = Pond().room(units(mesh.corners.astype(float)))
    assert beyond_shore[wet].max() < 0.1
    assert beyond_shore[~wet].min() > -0.1
    assert lengths(centres(mesh.corners[wet])).min() == pytest.approx(RADIUS - 2.0, abs=0.3)
    assert (mesh.colours[wet] == (0x10, 0x20, 0x30, 0)).all()
    assert np.array_equal(ground.plates(units(centres(mesh.corners.astype(float)))), np.where(wet, 0, NO_PLATE))


@pytest.mark.parametrize("name", biome_names())
def test_the_ground_of_every_biome_is_closed(name):
    assert_closed_and_facing_out(planet_of(biome=name).terrain.corners)


def test_one_seed_gives_other_ground_in_a_biome_that_changes_nothing(tmp_path):
    with added_biomes(tmp_path, copy=BASED):
        copy = generate(PlanetSpec(1, biome="copy"))
    assert not np.allclose(copy.zones["position"][0], planet_of(1).zones["position"][0], atol=1.0)


def test_a_region_keeps_to_its_elevations(tmp_path):
    regions = 'cover.regions = [{ name = "tops", props = { rook = 1 }, elevation = [0.5, 8] }]'
    with added_biomes(tmp_path, new=BASED + regions):
        planet, names = generate(PlanetSpec(1, biome="new")), np.array(catalogue_of("new").names)
    rooks = planet.placements["position"][names[planet.placements["model"]] == "rook"]
    in_the_open = np.linalg.norm(rooks[:, np.newaxis] - planet.zones["position"], axis=2).min(axis=1) > 16.0
    assert in_the_open.sum() > 50
    assert lengths(rooks[in_the_open]).min() >= planet.radius + 0.5


def test_squares_make_a_closed_ground_of_their_own(tmp_path):
    with added_biomes(tmp_path, new=BASED + 'landform = [{ kind = "squares", width = 10, step = 0.7 }]'):
        assert_closed_and_facing_out(generate(PlanetSpec(1, biome="new")).terrain.corners)


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ('{ kind = "squares", width = 2, step = 0.5 }', r"`landform\[0\].width`"),
        ('{ kind = "squares", width = 9, step = 0.5, pieces = { tree = 1 } }', "There is no prop called 'tree'"),
    ],
)
def test_a_mistake_in_a_landform_is_shown(tmp_path, table, complaint):
    biomes = added_biomes(tmp_path, new=BASED + f"landform = [{table}]")
    with biomes, pytest.raises(BadSettings, match=rf"new\.toml.*line 2.*{complaint}"):
        generate(PlanetSpec(1, biome="new"))
