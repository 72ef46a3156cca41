import os
import subprocess
import sys

import numpy as np
import pytest

from assets import ROOT
from game.core.errors import Failure
from game.core.vec import X_AXIS, dot, length, tangent, unit, vec
from game.planet.biome import biome_names
from game.planet.bvh import build_collision
from game.planet.catalogue import placed
from game.planet.generate import generate
from game.planet.models.model import FOUNDATION
from game.planet.planet import PlanetSpec, Surface
from game.planet.traces import Capsule, overlap, ray
from tests.support.planets import catalogue, planet_of, standing_at

CHECKSUM_OF_SEED_1 = 2854967181
WALKABLE = np.cos(np.radians(50))


@pytest.fixture(scope="module", params=[(0, 8), (2, 8), (3, 1), (2**32 - 1, 8), (5, 16), (6, 32), (7, 128)], ids=str)
def planet(request):
    return generate(PlanetSpec(*request.param))


def ups_of(points):
    return points / np.linalg.norm(points, axis=-1, keepdims=True)


def distances(points, others):
    return np.sqrt(np.maximum((points**2).sum(1)[:, None] + (others**2).sum(1) - 2 * points @ others.T, 0))


def test_a_seed_always_gives_the_same_planet():
    """Change the number when you change what is generated. If it fails on one machine only, that is a bug."""
    assert planet_of(1).checksum == CHECKSUM_OF_SEED_1


def test_the_checksum_does_not_depend_on_vector_instructions():
    features = np._core._multiarray_umath.__cpu_dispatch__ if hasattr(np, "_core") else []
    code = "from game.planet.generate import *; print(generate(PlanetSpec(1)).checksum)"
    environment = os.environ | {"NPY_DISABLE_CPU_FEATURES": " ".join(features), "PYTHONHASHSEED": "7"}
    output = subprocess.run(
        [sys.executable, "-c", code], env=environment, cwd=ROOT.parent, capture_output=True, text=True, check=True
    )
    assert int(output.stdout) == CHECKSUM_OF_SEED_1


def test_seeds_differ(planet):
    assert planet.checksum != CHECKSUM_OF_SEED_1
    assert not np.allclose(planet.zones["position"][0], planet_of(1).zones["position"][0], atol=1.0)


def test_each_biome_has_its_own_colours():
    assert {"meadow", "frost", "ember"} <= set(biome_names())
    colours = [planet_of(biome=name).terrain.colours for name in biome_names()]
    assert len({tuple(np.median(ground, axis=0)) for ground in colours}) == len(colours)


@pytest.mark.parametrize("name", ["swamp", "", "../sizes", "Meadow"])
def test_an_unknown_biome_is_refused_with_the_choices(name):
    with pytest.raises(Failure, match=r"no biome called .*ember, frost, meadow, tea"):
        generate(PlanetSpec(1, biome=name))


def test_size_follows_seats(planet):
    expected = {1: (90, 5), 8: (90, 5), 16: (110, 6), 32: (130, 7), 128: (180, 10)}
    assert (planet.radius, len(planet.zones)) == expected[planet.spec.seats]


def test_hills_have_relief_and_are_walkable(planet):
    corners = planet.terrain.corners.astype(float)
    low, high = np.percentile(np.linalg.norm(corners, axis=2), [1, 99])
    assert 5.5 <= high - low <= 9.0
    normals = ups_of(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    assert (normals * ups_of(corners[:, 0])).sum(axis=1).min() > WALKABLE


def test_zones_are_evenly_spread(planet):
    best_degrees = {5: 90.0, 6: 90.0, 7: 72.0, 10: 64.7}[len(planet.zones)]  # of charges that repel
    ups = ups_of(planet.zones["position"])
    nearest = np.degrees(np.arccos((ups @ ups.T - 2 * np.eye(len(ups))).max()))
    assert nearest > best_degrees * 0.93


def test_spawns_and_zone_centres_are_on_open_walkable_ground(planet):
    assert len(planet.spawns) >= 256
    for site in [*planet.spawns, *planet.zones]:
        position, up = vec(site.position), unit(vec(site.position))
        ground = ray(planet.collision, position + up * 2.5, position - up)
        assert ground.surface == Surface.GROUND
        assert ground.point == pytest.approx(position, abs=0.03)
        assert dot(ground.normal, up) > WALKABLE
        assert overlap(planet.collision, Capsule(*standing_at(position)))[0] == 0.0
        assert (site.heading @ site.heading, dot(vec(site.heading), up)) == pytest.approx((1.0, 0.0), abs=1e-6)


def test_props_keep_clear_of_spawns_and_zone_centres(planet):
    props = build_collision(planet.props.corners, planet.props.surfaces)
    for sites, room in ((planet.spawns, 1.5), (planet.zones, 3.0)):
        for position in map(vec, sites["position"]):
            assert overlap(props, Capsule(position, position + unit(position), room))[0] == 0.0


def test_no_prop_has_a_gap_beneath_it(planet):
    ground = build_collision(planet.terrain.corners, planet.terrain.surfaces)
    feet = []
    for index, model in enumerate(catalogue().models):
        sole = model.collision.only(np.isclose(model.collision.corners[:, :, 2], -FOUNDATION).all(axis=1))
        if len(sole):
            feet.append(placed(sole, planet.placements[planet.placements["model"] == index][:25]).reshape(-1, 3))
    feet = np.unique(np.concatenate(feet), axis=0).tolist()
    assert len(feet) > 2000
    assert all(ray(ground, foot, foot * 2.0).hit for foot in map(vec, feet))


def test_cover_is_never_far_away(planet):
    rooted = planet.placements["position"]
    rooted = rooted[np.linalg.norm(rooted, axis=1) < planet.radius + 6]
    anywhere = planet.terrain.corners[::97, 0].astype(float)
    nearest = distances(anywhere, rooted).min(axis=1)
    assert np.percentile(nearest, 95) < 7.5
    assert nearest.max() < 15.0


def test_anchors_hang_overhead_everywhere_and_link_the_zones(planet):
    anchors = planet.anchors["position"]
    ground = build_collision(planet.terrain.corners, planet.terrain.surfaces)
    for anchor in map(vec, anchors):
        below = ray(ground, anchor, anchor * 0.5)
        assert 12.0 <= below.fraction * length(anchor) / 2 <= 20.0
        assert ray(planet.collision, below.point + unit(anchor) + tangent(X_AXIS, unit(anchor)) * 8.0, anchor).hit
    assert distances(planet.terrain.corners[::97, 0].astype(float), anchors).min(axis=1).max() < 35.0

    near_zone = distances(planet.zones["position"], anchors) < 28.0
    one_swing = distances(anchors, anchors) < 27.0
    reached = near_zone[0]
    for _ in range(60):
        reached = one_swing[reached].any(axis=0)
    assert (near_zone & reached).any(axis=1).all()
