"""The chessboard, the sea of tea and the billiard moon, as they are generated."""

import numpy as np
import pytest

from game.core.arrays import dots, face_normals, lengths, units
from game.core.vec import length, unit, vec
from game.planet.breaking.breaks import of_kind
from game.planet.breaking.pieces import PieceKind
from game.planet.breaking.plates import adjacent_triangles, plates_from
from game.planet.catalogue import catalogue_of
from game.planet.generate import generate
from game.planet.planet import PlanetSpec, Surface
from game.planet.traces import Capsule, overlap, ray
from tests.support.planets import planet_of, pockets_of, standing_at
from tests.support.scenes import TUNING

BIOMES = "chessboard", "tea", "billiards"


@pytest.fixture(scope="module", params=[(name, *size) for name in BIOMES for size in ((1, 8), (2, 32))], ids=str)
def planet(request):
    name, seed, seats = request.param
    return planet_of(biome=name) if seed == 1 else generate(PlanetSpec(seed, seats, name))


def areas_under(planet, usable, places):
    """For each place, the number of the connected area of `usable` triangles that it lies in."""
    corners = planet.terrain.corners
    areas = plates_from(usable.astype(np.int64), np.zeros(len(corners), bool), adjacent_triangles(corners))
    ups = units(corners.astype(float).mean(axis=1))[usable]
    return areas[usable][[np.argmax(ups @ place) for place in places]]


def test_every_site_can_be_run_to_over_firm_ground_that_is_dry_at_low_tide(planet):
    terrain, points = planet.terrain, planet.extraction_points
    corners = terrain.corners.astype(float)
    gentle = dots(face_normals(corners), units(corners[:, 0])) > TUNING.movement.hull.min_ground_slope_cosine
    firm = (planet.pieces["loose"][terrain.pieces] == 0) & ~np.isin(terrain.surfaces, (Surface.TEA, Surface.POCKET))
    places = [*planet.zones["position"], *points.checkpoints["position"], points.ship.position]
    assert len(set(areas_under(planet, gentle & firm, [*places, *planet.spawns["position"][::4]]))) == 1


def test_there_are_enough_spawns_and_each_is_open_and_always_dry(planet):
    assert len(planet.spawns) >= 128
    for position in map(vec, [*planet.spawns["position"], *planet.zones["position"]]):
        ground = ray(planet.collision, position + unit(position) * 2.5, position - unit(position))
        assert ground.surface in (Surface.GROUND, Surface.FELT)
        assert ground.point == pytest.approx(position, abs=0.07)
        assert overlap(planet.collision, Capsule(*standing_at(position, above=0.12)))[0] == 0.0


def test_each_arena_is_level(planet):
    points = planet.terrain.corners.reshape(-1, 3).astype(float)
    for middle in planet.zones["position"]:
        assert np.abs(lengths(points[lengths(points - middle) < 14.5]) - lengths(middle)).max() < 0.02


def test_there_is_cover_to_shoot_away_and_something_topples(planet):
    pieces = planet.pieces
    assert np.mean(pieces["toughness"][of_kind(planet, PieceKind.PROP)] > 0.0) > 0.2
    assert len(of_kind(planet, PieceKind.FALLEN)) >= 12


def test_an_anchor_is_in_reach_from_anywhere(planet):
    anywhere = planet.terrain.corners[::197, 0].astype(float)
    nearest = lengths(anywhere[:, np.newaxis] - planet.anchors["position"]).min(axis=1)
    assert nearest.max() < TUNING.movement.cable.reach


@pytest.mark.parametrize("name", BIOMES)
def test_a_biome_shares_no_prop_with_the_others_and_is_no_heavier_than_the_meadow(name):
    others = {prop for other in {*BIOMES, "meadow", "frost", "ember"} - {name} for prop in catalogue_of(other).names}
    assert not others & set(catalogue_of(name).names)
    assert len(planet_of(biome=name).collision.triangles) <= len(planet_of().collision.triangles)


def test_squares_are_level_plates_in_two_colours_and_some_are_marked_as_loose():
    board = planet_of(biome="chessboard")
    terrain, pieces = board.terrain, board.pieces
    squares = np.flatnonzero(pieces["rank"])
    assert len(squares) > 1000
    assert 0.1 < np.mean(pieces["loose"][squares] != 0) < 0.25
    glowing = np.bincount(terrain.pieces, terrain.colours[:, 3], len(pieces)) > 0
    assert np.array_equal(glowing, pieces["loose"] != 0)
    firm = np.isin(terrain.pieces, squares) & ~glowing[terrain.pieces]
    level = np.ptp(lengths(terrain.corners), axis=1) < 0.001
    assert np.mean(terrain.colours[firm & level, 1] > 128) == pytest.approx(0.5, abs=0.06)


def test_the_tide_covers_the_bars_and_never_a_saucer():
    terrain = planet_of(biome="tea").terrain
    heights = lengths(terrain.corners)
    low_tide = np.percentile(heights[terrain.surfaces == Surface.TEA], 99)
    assert np.percentile(heights[terrain.surfaces == Surface.SHALLOWS], 1) == pytest.approx(low_tide, abs=0.06)
    assert np.median(heights[terrain.surfaces == Surface.SHALLOWS]) < low_tide + TUNING.surfaces.tide.rise
    assert heights[terrain.surfaces == Surface.GROUND].min() > low_tide + TUNING.surfaces.tide.rise


@pytest.mark.parametrize("seed", range(4))
def test_six_pockets_lie_in_opposite_pairs_and_clear_of_the_zones(seed):
    moon = generate(PlanetSpec(seed, biome="billiards"))
    pockets = pockets_of(moon)
    assert len(pockets) == 6
    for pocket in pockets:
        assert min(length(pocket + other) for other in pockets) < 0.3
        assert sorted(length(pocket - other) for other in pockets)[1] > 30.0
        assert lengths(moon.zones["position"] - pocket).min() > 25.0
