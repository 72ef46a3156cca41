import math

import numpy as np
import pytest

from game.core.arrays import circle
from game.core.shapes import box, icosphere, join, lathe


def volume(shape):
    """Positive only if the triangles are wound anticlockwise from outside."""
    return np.linalg.det(shape.corners).sum() / 6


def test_circle_agrees_with_the_maths_library():
    turns = np.linspace(-3, 3, 1001)
    assert np.allclose(circle(turns), (np.cos(turns * math.tau), np.sin(turns * math.tau)), rtol=0, atol=1e-13)


def test_solids_have_the_volumes_of_their_formulas():
    assert volume(box(1, 2, 3)) == pytest.approx(6)
    assert volume(lathe([(0, 0), (1, 0), (0, 3)], sides=4)) == pytest.approx(2)
    assert volume(icosphere(4)) == pytest.approx(4 / 3 * math.pi, rel=0.01)
    assert volume(join(box(1, 1, 1), box(1, 1, 2).moved(5, 0, 0))) == pytest.approx(3)


def test_a_mirrored_shape_still_faces_outwards():
    assert volume(box(1, 2, 3).scaled(-2, 1, 1)) == pytest.approx(12)


@pytest.mark.parametrize(("axis", "expected"), [("x", (1, -3, 2)), ("y", (3, 2, -1)), ("z", (-2, 1, 3))])
def test_turns_are_anticlockwise(axis, expected):
    assert icosphere(0).moved(1, 2, 3).turned(axis, 90).centres.mean(axis=0) == pytest.approx(expected)


def test_paint_goes_where_it_is_told_and_leaves_the_original():
    cone = lathe([(0, 0), (1, 0), (0, 1)], sides=3, colours=[0x010203, 0x040506])
    lit = cone.painted(0xFF8000, glow=1.0, where=cone.centres[:, 2] > 0)
    assert cone.colours.tolist() == [[1, 2, 3, 0]] * 3 + [[4, 5, 6, 0]] * 3
    assert lit.colours.tolist() == [[1, 2, 3, 0]] * 3 + [[255, 128, 0, 255]] * 3
