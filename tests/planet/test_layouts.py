"""Props, arenas and the practice range, measured with Bullet."""

from collections import Counter

import numpy as np
import pytest

from game.core.errors import BadSettings
from game.core.vec import X_AXIS, Y_AXIS, Z_AXIS, dot, length, tangent, unit, vec
from game.planet import practice
from game.planet.biome import biome_names, load_biome
from game.planet.layout import PropLayout
from game.planet.rng import Rng
from tests.support.course import course_anchors, course_stations
from tests.support.oracle import Oracle
from tests.support.planets import catalogue, planet_of, standing_at
from tests.support.prop_moves import corners_of_each, move_over

# The height and depth that each move needs. For a slide, the height is that of the gap.
MOVES = {
    "step_up": ((0.3, 0.55), (0.5, 9.0)),
    "hurdle": ((0.7, 1.15), (0.15, 0.4)),
    "vault": ((0.7, 1.15), (0.6, 1.2)),
    "mantle": ((0.7, 1.15), (1.6, 9.0)),
    "climb": ((1.35, 2.4), (1.0, 9.0)),
    "catch": ((2.7, 3.4), (1.0, 9.0)),
    "slide_under": ((0.95, 1.15), (0.1, 2.0)),
}


@pytest.fixture(scope="module")
def oracle():
    return Oracle.of(planet_of(practice=True))


def test_every_prop_is_closed_and_faces_outwards():
    for name, model in zip(catalogue().names, catalogue().models, strict=True):
        corners = model.collision.corners
        edges = Counter(
            (tuple(a), tuple(b)) for face in corners for a, b in zip(face, np.roll(face, 1, 0), strict=True)
        )
        assert all(edges[b, a] == count for (a, b), count in edges.items()), name
        outside = Oracle(corners)
        for face in corners[:: max(len(corners) // 12, 1)]:
            start = face.mean(axis=0) + np.array((31.0, 17.0, 23.0))
            hit = outside.ray(start, start + (face.mean(axis=0) - start) * 1.01)
            way = (face.mean(axis=0) - start) / np.linalg.norm(face.mean(axis=0) - start)
            inwards = way, -np.array(hit.normal)  # at a sharp edge, either alone may lead out again
            assert max(winding_number(corners, start + way * hit.distance + step * 0.002) for step in inwards) > 0.5, (
                name
            )


def winding_number(corners, point):
    """How many times outward-facing triangles enclose the point, from the solid angles that they fill."""
    a, b, c = (side / np.linalg.norm(side, axis=1, keepdims=True) for side in (corners - point).transpose(1, 0, 2))
    cosines = (a * b + b * c + c * a).sum(axis=1)
    return np.arctan2((np.cross(a, b) * c).sum(axis=1), 1 + cosines).sum() / (2 * np.pi)


def test_an_unknown_prop_is_refused_with_the_choices():
    with pytest.raises(BadSettings, match=r"no prop called 'tea cup'.*teacup"):
        catalogue().variants("tea cup")


@pytest.mark.parametrize(
    ("biome", "arena"),
    [pytest.param(name, each, id=f"{name}-{each.name}") for name in biome_names() for each in load_biome(name).arenas],
)
def test_an_arena_has_every_move_a_landmark_and_open_lanes(biome, arena):
    props = arena.props
    assert {move_over(biome, prop.model) for prop in props} >= MOVES.keys()

    plan = PropLayout(np.array((0.0, 0.0, 90.0)), np.array((0.0, 1.0, 0.0)))
    placements = plan.place(props, catalogue(), Rng(1))
    meshes = corners_of_each(catalogue(), placements)
    assert max(np.linalg.norm(mesh, axis=2).max() for mesh in meshes) > 90.0 + 14.0
    for index, mesh in enumerate(meshes):
        others = Oracle(*meshes[:index], *meshes[index + 1 :])
        points = np.unique(mesh.reshape(-1, 3), axis=0)
        for point in points[np.linalg.norm(points, axis=1) < 93.2]:
            assert not others.ball_touches(point, 1.5), props[index]


def test_the_course_has_an_obstacle_for_every_move(oracle):
    stations = course_stations()
    assert sorted(station.move for station in stations) == sorted(MOVES)
    for move, start, direction in stations:
        assert not oracle.touches(*standing_at(start))
        heights = []
        for metres in np.arange(0.0, 9.0, 0.02):
            up = unit(start + direction * metres)
            ground = up * length(start)
            if move == "slide_under":
                ceiling = oracle.ray(ground + up * 0.05, ground + up * 5.0)
                heights.append(ceiling.distance + 0.05 if ceiling else 0.0)
            else:
                heights.append(5.0 - oracle.ray(ground + up * 5.0, ground - up).distance)
        raised = np.flatnonzero(np.array(heights) > 0.03)
        (lowest, highest), (thinnest, deepest) = MOVES[move]
        assert raised[0] * 0.02 > 4.0, move
        assert thinnest <= len(raised) * 0.02 <= deepest, move
        assert all(lowest <= heights[sample] <= highest for sample in raised[1:-1]), move  # the ends graze the sides


def test_each_anchor_of_the_course_can_be_hit_from_beneath_the_one_before(oracle):
    anchors = course_anchors()
    radius = planet_of(practice=True).radius
    for before, anchor in zip([course_stations()[-1].start, *anchors], anchors, strict=False):
        hand = unit(before) * (radius + 4.0)
        assert length(anchor - hand) < 35.0
        assert oracle.ray(hand, anchor).distance == pytest.approx(length(anchor - hand), abs=1.5)


def test_the_range_is_level_and_its_spawns_face_the_shooting_ground(oracle):
    planet = planet_of(practice=True)
    assert len(planet.zones) == 0
    for spawn in planet.spawns:
        assert length(vec(spawn.position) - Z_AXIS * planet.radius) < 7.0
        assert dot(vec(spawn.heading), Y_AXIS) > 0.99
    for position in [
        *map(vec, planet.spawns["position"]),
        *(place.position for place in practice.dummy_places().values()),
    ]:
        up = unit(position)
        assert length(position) == pytest.approx(planet.radius, abs=0.015)
        assert oracle.ray(position + up, position - up).distance == pytest.approx(1.0, abs=0.015)
        assert not oracle.touches(*standing_at(position))


def test_the_dummies_places_are_what_their_names_say(oracle):
    places = practice.dummy_places()
    eye = vec(planet_of(practice=True).spawns[0].position) + Z_AXIS * 1.6

    def seen(name, height, aside=0.0):
        position = places[name].position
        up = unit(position)
        return oracle.ray(eye, position + up * height - tangent(X_AXIS, up) * aside) is None

    assert all(seen(name, 0.9) for name in ("open", "near", "far", "strafe_left", "strafe_right", "under_anchor"))
    assert (seen("behind_low_cover", 0.6), seen("behind_low_cover", 1.6)) == (False, True)
    assert (seen("beside_tall_cover", 1.6), seen("beside_tall_cover", 1.6, aside=0.35)) == (False, True)
    assert not seen("behind_tall_cover", 1.8)
    below = places["under_anchor"].position
    assert oracle.ray(below + unit(below), practice.dummy_anchor()).distance == pytest.approx(11.0, abs=1.0)
