"""The game's traces against Bullet, on a generated planet."""

import numpy as np
import pytest

from game.core.arrays import centres, face_normals, units
from game.core.vec import dot, length, unit, vec
from game.planet.bvh import build_collision
from game.planet.traces import Capsule, overlap, ray, sweep
from tests.support.oracle import Oracle
from tests.support.planets import planet_of


@pytest.fixture(scope="module")
def collision():
    return planet_of().collision


@pytest.fixture(scope="module")
def oracle():
    return Oracle.of(planet_of())


def near_surfaces(seed, count, spread):
    """Points near the ground or near props, half of each, with a random unit vector for each point."""
    random, planet = np.random.default_rng(seed), planet_of()
    faces = [random.choice(mesh.corners, count // 2) for mesh in (planet.terrain, planet.props)]
    faces = np.concatenate(faces).astype(float)
    points = centres(faces) + face_normals(faces) * random.uniform(0.0, spread, (count, 1))
    points += random.normal(0.0, 0.2, (count, 3))
    return zip(points.tolist(), units(random.normal(size=(count, 3))).tolist(), strict=True)


def capsules(seed, count, spread):
    """Balls and capsules at any angle, each with a direction of travel."""
    random = np.random.default_rng(seed + 1)
    for point, direction in near_surfaces(seed, count, spread):
        half = unit(vec(random.normal(size=3).tolist())) * float(random.choice([0.0, 0.55]))
        yield Capsule(vec(point) - half, vec(point) + half, random.uniform(0.1, 0.5)), vec(direction)


def test_rays_agree_to_a_millimetre(collision, oracle):
    hits = creases = 0
    for point, direction in near_surfaces(1, 4000, 3.0):
        start, end = vec(point), vec(point) + vec(direction) * 40.0
        ours, theirs = ray(collision, start, end), oracle.ray(start, end)
        assert ours.hit == (theirs is not None)
        if ours.hit:
            hits += 1
            tolerance = max(0.001, 0.0001 / -dot(ours.normal, vec(direction)))  # for a grazing ray, across the surface
            assert ours.fraction * 40.0 == pytest.approx(theirs.distance, abs=tolerance)
            creases += dot(ours.normal, vec(theirs.normal)) < 0.999
    assert 1500 < hits < 3500
    assert creases <= 2  # where two faces meet within that millimetre, either one's normal is right


def test_sweeps_agree_to_a_centimetre(collision, oracle):
    hits = misses = 0
    for capsule, direction in capsules(2, 3000, 3.0):
        if oracle.touches(capsule.bottom, capsule.top, capsule.radius + 0.02):
            continue
        path = direction * 5.0
        ours, theirs = sweep(collision, capsule, path), oracle.sweep(*capsule, path)
        if ours.hit != (theirs is not None):  # then it must graze: 2 mm more or less of radius decides it
            assert sweep(collision, capsule._replace(radius=capsule.radius + 0.002), path).hit
            assert not sweep(collision, capsule._replace(radius=capsule.radius - 0.002), path).hit
        elif ours.hit:
            # On a grazing path, 2 mm across the surface is more than a centimetre along it.
            tolerance = max(0.01, 0.002 / -dot(ours.normal, direction))
            assert ours.fraction * length(path) == pytest.approx(theirs.distance, abs=tolerance)
        hits, misses = hits + ours.hit, misses + (not ours.hit)
    assert min(hits, misses) > 500


def test_overlaps_agree_to_two_centimetres(collision, oracle):
    sunk = clear = 0
    for capsule, _ in capsules(3, 3000, 1.0):
        depth, _ = overlap(collision, capsule)
        bottom, top, radius = capsule
        if depth == 0.0:
            clear += 1
            assert not oracle.touches(bottom, top, radius - 0.01)
        elif depth < radius - 0.05:
            sunk += 1
            assert oracle.touches(bottom, top, radius - depth + 0.02)
            assert not oracle.touches(bottom, top, radius - depth - 0.01)
        else:
            assert oracle.touches(bottom, top, 0.07)
    assert min(sunk, clear) > 500


def test_a_capsule_whose_axis_pierces_a_triangle_overlaps_it():
    """Both tips and every edge are far from touching: only the crossing shows the contact."""
    corners = np.array([[(-9.0, -9.0, 0.0), (9.0, -9.0, 0.0), (0.0, 9.0, 0.0)]])
    collision, oracle = build_collision(corners, np.zeros(1, int)), Oracle(corners)
    capsule = Capsule(vec((0.0, 0.0, -0.8)), vec((0.3, 0.0, 1.0)), 0.2)
    assert oracle.touches(*capsule)

    depth, way_out = overlap(collision, capsule)
    assert (depth, way_out) == (pytest.approx(1.0), (0.0, 0.0, 1.0))
    for push, touches in ((depth - 0.01, True), (depth + 0.01, False)):
        assert oracle.touches(capsule.bottom + way_out * push, capsule.top + way_out * push, 0.2) == touches
    assert sweep(collision, capsule, -way_out).fraction == 0.0
