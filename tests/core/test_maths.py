import math

import numpy as np
import pytest

from game.core.directions import decode_direction, encode_direction
from game.core.geometry import MISS, nearest_fractions, segment_hits_capsule
from game.core.hashing import combine, hash01
from game.core.quat import blend, oriented, rotate
from game.core.vec import X_AXIS, Y_AXIS, Z_AXIS, ZERO, Vec3, carried, dot, length, lerp, tangent, turned, unit, vec
from tests.support.scenes import AXES

DIRECTIONS = AXES + [unit(vec(row)) for row in np.random.default_rng(1).normal(size=(300, 3))]


def test_directions_survive_the_wire_everywhere():
    for bits, degrees in (12, 0.07), (16, 0.005):
        errors = [length(decode_direction(*encode_direction(way, bits), bits) - way) for way in DIRECTIONS]
        assert math.degrees(max(errors)) < degrees


def test_a_heading_carried_round_an_octant_comes_back_a_quarter_turned():
    heading = X_AXIS
    for old_up, new_up in (Z_AXIS, X_AXIS), (X_AXIS, Y_AXIS), (Y_AXIS, Z_AXIS):
        heading = carried(heading, old_up, new_up)
    assert heading == pytest.approx(Y_AXIS)


def test_straight_up_still_has_a_tangent():
    for up in AXES:
        assert (length(tangent(up, up)), dot(tangent(up, up), up)) == pytest.approx((1.0, 0.0))


def test_an_orientation_takes_the_axes_where_it_was_told():
    for up, towards in zip(DIRECTIONS, reversed(DIRECTIONS), strict=True):
        assert rotate(oriented(up, towards), Z_AXIS) == pytest.approx(up)
        assert rotate(oriented(up, towards), Y_AXIS) == pytest.approx(tangent(towards, up))


def test_rotations_blend_the_short_way():
    left, right = (oriented(Z_AXIS, turned(Y_AXIS, Z_AXIS, angle)) for angle in (3.0, -3.0))
    assert rotate(blend(left, right, 0.5), Y_AXIS) == pytest.approx(-Y_AXIS)


def test_nearest_points_of_segments_match_a_search():
    steps = np.linspace(0.0, 1.0, 201)[:, np.newaxis]
    cases = list(np.random.default_rng(2).normal(size=(100, 4, 3)))
    cases += [
        np.array([[0, 0, 0], [1, 0, 0], [2, 1, 0], [3, 1, 0.0]]),
        np.array([[0, 0, 0], [0, 0, 0], [-1, 1, 0], [1, 1, 0.0]]),
    ]
    for a, b, c, d in cases:
        searched = np.linalg.norm((a + (b - a) * steps)[:, np.newaxis] - (c + (d - c) * steps), axis=2).min()
        first, second = nearest_fractions(vec(a), vec(b), vec(c), vec(d))
        assert searched - 0.02 <= length(lerp(vec(a), vec(b), first) - lerp(vec(c), vec(d), second)) <= searched + 1e-9


@pytest.mark.parametrize(
    ("start", "end", "fraction"),
    [
        ((-2.0, 0.0, 0.5), (2.0, 0.0, 0.5), 0.375),
        ((0.0, 0.0, 3.0), (0.0, 0.0, 1.0), 0.75),
        ((0.1, 0.0, 0.5), (9.0, 0.0, 0.5), 0.0),
        ((-2.0, 0.51, 0.5), (2.0, 0.51, 0.5), MISS),
        ((-2.0, 0.0, 0.5), (-0.6, 0.0, 0.5), MISS),
        ((0.6, 0.0, 0.5), (2.0, 0.0, 0.5), MISS),
    ],
)
def test_where_a_segment_enters_a_capsule(start, end, fraction):
    assert segment_hits_capsule(Vec3(*start), Vec3(*end), ZERO, Z_AXIS, 0.5) == pytest.approx(fraction)


def test_hashes_are_even_and_alike_for_integers_and_arrays():
    assert combine(np.full(5, 7), np.arange(5)).tolist() == [combine(7, value) for value in range(5)]
    counts, _ = np.histogram([hash01(3, value) for value in range(10_000)], bins=10, range=(0, 1))
    assert 900 < counts.min() <= counts.max() < 1100
