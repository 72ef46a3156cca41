"""The search of the tree, against a look at every triangle."""

import numpy as np
import pytest

from game.core.vec import ZERO, vec
from game.planet.bvh import BRANCHES, build_collision
from game.planet.bvh_search import DONE, first_triangle, next_triangle, probe_along
from game.planet.traces import ray


def found_in(collision, low, high):
    probe, found = probe_along(vec(low), vec(high), ZERO), []
    search = first_triangle(collision, probe)
    while search.triangle != DONE:
        found.append(int(collision.triangles[search.triangle].surface))
        search = next_triangle(collision, probe, 1.0, search)
    return found


def scattered(random, count):
    return random.uniform(-20, 20, (count, 1, 3)) + random.normal(size=(count, 3, 3))


def heaped(random, count):
    return np.repeat(scattered(random, 1) / 10, count, axis=0)


def ever_nearer(random, count):
    """The deepest tree: each halving of space parts off only a few."""
    return 0.5 ** np.linspace(-5, 12, count)[:, np.newaxis, np.newaxis] * (1 + random.random((count, 3, 3)))


@pytest.mark.parametrize("count", [1, 2, BRANCHES, BRANCHES + 1, 700])
@pytest.mark.parametrize("layout", [scattered, heaped, ever_nearer])
def test_each_triangle_that_a_box_touches_is_found_once(layout, count):
    random = np.random.default_rng(count)
    corners = layout(random, count).astype(np.float32)
    collision = build_collision(corners, np.arange(count))
    assert sorted(found_in(collision, (-99, -99, -99), (99, 99, 99))) == list(range(count))
    for low in random.uniform(-22, 5, (20, 3)):
        high = low + random.uniform(0, 25, 3)
        touched = ((corners.min(axis=1) <= high) & (corners.max(axis=1) >= low)).all(axis=1)
        assert sorted(found_in(collision, low, high)) == np.flatnonzero(touched).tolist()


@pytest.mark.parametrize("count", [0, 3])
def test_nothing_is_found_among_triangles_without_area(count):
    collision = build_collision(np.zeros((count, 3, 3)), np.zeros(count, int))
    assert not ray(collision, vec((0, 0, 1)), vec((0, 0, -1))).hit


def test_a_ray_that_is_not_a_number_ends():
    collision = build_collision(scattered(np.random.default_rng(0), 100), np.arange(100))
    assert not ray(collision, vec((np.nan, np.nan, np.nan)), ZERO).hit
