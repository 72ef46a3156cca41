"""How a planet is cut up, and what exists at each tick."""

import numpy as np
import pytest

from game.core.arrays import face_normals, units
from game.core.vec import ZERO, length, unit, vec
from game.planet.biome import biome_names
from game.planet.breaking.breaks import break_pieces, intact, of_kind, own_breaks, plates_under
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import FOREVER, at_tick
from game.planet.traces import ray
from tests.support.drills.terrain_referee import BreakingReferee
from tests.support.drills.terrain_roaming import lying_on, scheduled_world
from tests.support.oracle import existing, solid_of
from tests.support.planets import planet_of


@pytest.fixture(scope="module", params=biome_names())
def world(request):
    return scheduled_world(1, request.param)


def test_a_piece_exists_until_its_tick_and_takes_its_props_with_it():
    planet = intact(planet_of())
    prop = planet.pieces[of_kind(planet, PieceKind.PROP)[100]]
    sky, plate = unit(vec(prop.centre)) * (planet.radius + 9.0), prop.support
    break_pieces(planet, plate, 600)
    assert length(ray(at_tick(planet.collision, 599), sky, ZERO).point) > planet.radius - 8.0
    assert length(ray(at_tick(planet.collision, 600), sky, ZERO).point) < planet.radius - 10.0
    assert not existing(planet, 600)[planet.pieces["support"] == plate].any()
    assert existing(planet, 600)[planet.pieces["replaces"] == plate].all(), "its neighbours' cliffs"
    assert np.flatnonzero(own_breaks(planet) < FOREVER).tolist() == [plate]
    assert (planet_of().collision.states["goes"] == FOREVER).all(), "the original is whole"


def test_a_break_can_be_brought_forward_but_never_put_off():
    planet = intact(planet_of())
    for tick in (600, 900, 300, 450):
        break_pieces(planet, 5, tick)
    assert planet.collision.states[5].goes == 300


def test_what_exists_is_closed_at_every_stage_so_no_ray_meets_a_back_face(world):
    planet, rng = world.planet, np.random.default_rng(0)
    solid, referee = solid_of(planet), BreakingReferee(planet)
    for share in (0.5, 0.7, 1.0):
        tick = round(world.end_tick * share)
        referee.show(planet, tick)
        starts = units(rng.normal(size=(1500, 3))) * (planet.radius + 45.0)
        for start, aim in zip(starts, units(rng.normal(size=(1500, 3))) * planet.core, strict=True):
            ours, theirs = (
                ray(at_tick(planet.collision, tick), vec(start), vec(aim * 0.9)),
                referee.ray(start, aim * 0.9),
            )
            assert length(ours.point - vec(start)) == pytest.approx(theirs.distance, abs=0.02)
            assert not referee.buried(ours.point + unit(vec(start) - ours.point) * 0.03)
    assert np.isfinite(face_normals(solid.corners)).all()


def test_each_site_stands_whole_on_one_plate_that_no_quake_takes(world):
    planet, points = world.planet, world.planet.extraction_points
    for site, reach in [*((zone, 9.0) for zone in planet.zones), *((point, 4.5) for point in points.checkpoints)]:
        across = np.cross(site.heading, unit(vec(site.position)))
        rim = site.position + np.array([site.heading, -site.heading, across, -across]) * reach
        (plate,) = set(plates_under(planet, rim).tolist())
        assert planet.pieces[plate].quake == 0
    assert planet.collision.states[plates_under(planet, points.ship.position[np.newaxis])[0]].goes == FOREVER


def test_no_plate_falls_in_the_collapse_while_the_safe_angle_covers_any_of_it(world):
    planet, expedition = world.planet, world.expedition
    goes, plates = planet.collision.states["goes"], planet.terrain.pieces
    for tick in range(expedition.timeline.start, world.end_tick, 600):
        gone = (goes[plates] <= tick) & (planet.pieces["quake"][plates] == 0)
        assert not expedition.holds(planet.terrain.corners[gone].astype(float), tick).any()
    assert np.mean(goes[plates] <= world.end_tick) > 0.85


def test_quakes_open_chasms_and_some_fallen_props_bridge_them(world):
    planet, pieces = world.planet, world.planet.pieces
    fallen = pieces[of_kind(planet, PieceKind.FALLEN)]
    under = np.array([[lying_on(row, share) for share in np.linspace(0.1, 0.9, 9)] for row in fallen])
    spans = (pieces["quake"][plates_under(planet, under.reshape(-1, 3))] > 0).reshape(-1, 9)
    assert (len(fallen) >= 15, spans.any(axis=1).sum() >= 3) == (True, True)
    assert {1, 2, 3} <= set(pieces["quake"][of_kind(planet, PieceKind.PLATE)].tolist())


def test_no_spawn_is_ever_under_a_fallen_prop(world):
    planet = intact(world.planet)
    break_pieces(planet, planet.pieces["replaces"][of_kind(planet, PieceKind.FALLEN)], 15)
    referee = BreakingReferee(planet)
    for position in map(vec, planet.spawns["position"]):
        referee.show(planet, 15, position, 8.0)
        assert not referee.hull_inside(position + unit(position) * 0.1, 1.8)
