"""Panda3D's Bullet, as a second opinion on what touches a planet. It shares no code with the game's traces."""

from typing import NamedTuple

import numpy as np
from panda3d import bullet
from panda3d.core import LPoint3f, LQuaternionf, LVector3f, PTA_int, PTA_LVecBase3f, TransformState, heads_up

from game.planet.planet import merged


class Hit(NamedTuple):
    distance: float  # that was travelled
    normal: tuple[float, float, float]


class Oracle:
    """Bullet works in single precision: trust rays to 1 mm, and sweeps to 1 cm.

    It merges contacts that lie close together, so `touches` can miss an overlap of under 2 cm.
    It takes no capsule to be thinner than 4 cm in radius. Balls may be any size.
    """

    def __init__(self, *meshes):
        """Each mesh is an (n, 3, 3) array of corners."""
        self._triangles, self._by_cell = np.concatenate(meshes).astype(np.float32), {}
        self._world = bullet.BulletWorld()
        self._world.attach(body_of(self._triangles, "0"))

    @classmethod
    def of(cls, planet):
        """From the triangles that are drawn at its present tick, not from the game's index of them."""
        solid = solid_of(planet)
        return cls(solid.corners[existing(planet, planet.collision.present[0].tick)[solid.pieces]])

    def show(self, planet, tick):
        """These triangles are the same at every tick."""

    def ray(self, start, end):
        """The first hit between two points, or None."""
        start, end = LPoint3f(*start), LPoint3f(*end)
        return _hit(self._world.ray_test_closest(start, end), end - start)

    def blocks(self, start, end):
        """Like `ray`, but exact at edges: Bullet widens each triangle by a ten-thousandth, so its hits are checked."""
        start, end = np.array(start, float), np.array(end, float)
        onwards, way = start, (end - start) / np.linalg.norm(end - start)
        while np.dot(end - onwards, way) > 0.0 and (hit := self.ray(onwards, end)):
            onwards = onwards + way * hit.distance
            a, b, c = self._near(onwards).transpose(1, 0, 2) - start
            sides = np.array([np.cross(a, b) @ way, np.cross(b, c) @ way, np.cross(c, a) @ way])
            crossed = (sides >= 0.0).all(axis=0) | (sides <= 0.0).all(axis=0)
            normals = np.cross(b - a, c - a)[crossed]
            distances = (normals * a[crossed]).sum(axis=1) / np.where(normals @ way == 0.0, np.nan, normals @ way)
            if np.any((distances >= 0.0) & (distances <= np.linalg.norm(end - start))):
                return True
            onwards = onwards + way * 0.002
        return False

    def _near(self, point):
        """The triangles whose bounds reach the cubic metre around `point`."""
        cell = tuple(np.round(point))
        if cell not in self._by_cell:
            if not self._by_cell:
                self._lows, self._highs = self._triangles.min(axis=1) - 0.51, self._triangles.max(axis=1) + 0.51
            reaching = ((self._lows <= cell) & (self._highs >= cell)).all(axis=1)
            self._by_cell[cell] = self._triangles[reaching].astype(float)
        return self._by_cell[cell]

    def sweep(self, bottom, top, radius, path):
        """The first hit of a capsule that starts clear and moves along `path`, or None."""
        shape, start = _capsule(bottom, top, radius)
        path = LVector3f(*path)
        return _hit(self._world.sweep_test_closest(shape, start, start.set_pos(start.get_pos() + path)), path)

    def touches(self, bottom, top, radius):
        """Whether a capsule meets any surface. One that is wholly inside a prop meets none."""
        if np.array_equal(bottom, top):  # Bullet's special case for a ball can pick the wrong edge of a triangle
            top = np.add(top, (0.0, 0.0, 1e-4))
        shape, place = _capsule(bottom, top, radius)
        probe = bullet.BulletRigidBodyNode("probe")
        probe.set_mass(1.0)
        probe.add_shape(shape)
        probe.set_transform(place)
        # Not `contact_test`: Panda3D 1.10 gives every contact of its result the distance of the last one.
        self._world.attach(probe)
        self._world.do_physics(1e-6, 0)
        gaps = [point.distance for manifold in self._world.get_manifolds() for point in manifold.get_manifold_points()]
        self._world.remove(probe)
        return min(gaps, default=0.0) < 0.0

    def ball_touches(self, centre, radius):
        return self.touches(centre, centre, radius)


def solid_of(planet):
    return merged(planet.terrain, planet.props, planet.interior)


def existing(planet, tick):
    """A mask of the pieces."""
    states = planet.collision.states
    return (states["appears"] <= tick) & (tick < states["goes"])


def body_of(corners, name):
    points, indices = PTA_LVecBase3f(), PTA_int()
    points.set_data(corners.tobytes())
    indices.set_data(np.arange(3 * len(corners), dtype=np.int32).tobytes())
    triangles = bullet.BulletTriangleMesh()
    triangles.add_array(points, indices, False)
    shape = bullet.BulletTriangleMeshShape(triangles, dynamic=False)
    shape.set_margin(0.0)
    body = bullet.BulletRigidBodyNode(name)
    body.add_shape(shape)
    return body


def _hit(result, path):
    if not result.has_hit():
        return None
    return Hit(result.get_hit_fraction() * path.length(), tuple(result.get_hit_normal()))


def _capsule(bottom, top, radius):
    bottom, top = LPoint3f(*bottom), LPoint3f(*top)
    axis, turn = top - bottom, LQuaternionf()
    heads_up(turn, axis.cross(LVector3f(0.48, 0.6, 0.64)), axis)
    if axis.length() == 0.0:
        return bullet.BulletSphereShape(radius), TransformState.make_pos(bottom)
    shape = bullet.BulletCapsuleShape(radius, axis.length(), bullet.Z_up)
    return shape, TransformState.make_pos_quat_scale(bottom + axis / 2, turn, LVector3f(1.0))
