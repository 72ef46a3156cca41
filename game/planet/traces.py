"""Rays, capsule sweeps and overlap tests against the planet."""

from typing import NamedTuple

from game.core.geometry import segment_hits_triangle, segment_to_triangle
from game.core.kernels import inline, kernel
from game.core.vec import TINY, ZERO, Vec3, cross, dot, highest, length, lerp, lowest, vec
from game.planet.bvh import CollisionWorld, Triangle
from game.planet.bvh_search import DONE, BoxProbe, first_triangle, next_triangle, probe_along

_TOUCHING = 1e-5
_GRAZING = 1e-7
_MAX_ADVANCES = 16


class Trace(NamedTuple):
    hit: bool
    fraction: float  # of the path that was free: 1 if nothing was hit
    point: Vec3  # of contact; for a ray that hit nothing, its end
    normal: Vec3  # pointing away from what was hit
    surface: int
    piece: int


class Capsule(NamedTuple):
    """Every point within `radius` of the segment from `bottom` to `top`."""

    bottom: Vec3
    top: Vec3
    radius: float


@inline
def probe_of(capsule: Capsule, path: Vec3) -> BoxProbe:
    reach = capsule.radius + _TOUCHING
    margin = Vec3(reach, reach, reach)
    low, high = lowest(capsule.bottom, capsule.top), highest(capsule.bottom, capsule.top)
    return probe_along(low - margin, high + margin, path)


@inline
def _least_beyond(point: Vec3, direction: Vec3, capsule: Capsule, path: Vec3) -> float:
    """How far the moving capsule's axis stays beyond `point`, in lengths of `direction`."""
    at_start = min(dot(capsule.bottom - point, direction), dot(capsule.top - point, direction))
    return at_start + min(dot(path, direction), 0.0)


@inline
def _keeps_clear(face: Triangle, capsule: Capsule, path: Vec3) -> bool:
    """A cheap early out: the capsule's distances off the plane and outside one edge, taken together, are too great."""
    a, b, c, normal = vec(face.a), vec(face.b), vec(face.c), vec(face.normal)
    height = max(_least_beyond(a, normal, capsule, path), _least_beyond(a, -normal, capsule, path), 0.0)
    if height > capsule.radius:
        return True
    reach_squared = (capsule.radius + _TOUCHING) ** 2 - height * height
    for corner, next_corner in ((a, b), (b, c), (c, a)):
        outward = cross(next_corner - corner, normal)
        outside = _least_beyond(corner, outward, capsule, path)
        if outside > 0.0 and outside * outside > reach_squared * dot(outward, outward):
            return True
    return False


@kernel
def first_face(collision: CollisionWorld, start: Vec3, end: Vec3) -> tuple[float, int]:
    """The fraction of the path that is free, and the index of the triangle that ends it, or -1."""
    probe, fraction, nearest = probe_of(Capsule(start, start, 0.0), end - start), 1.0, -1
    search = first_triangle(collision, probe)
    while search.triangle != DONE:
        face = collision.triangles[search.triangle]
        crossing = segment_hits_triangle(start, end, vec(face.a), vec(face.b), vec(face.c), vec(face.normal))
        if crossing < fraction:
            fraction, nearest = crossing, search.triangle
        search = next_triangle(collision, probe, fraction, search)
    return fraction, nearest


@kernel
def ray(collision: CollisionWorld, start: Vec3, end: Vec3) -> Trace:
    """The first surface between two points."""
    fraction, nearest = first_face(collision, start, end)
    if nearest < 0:
        return Trace(False, 1.0, end, ZERO, 0, 0)
    face = collision.triangles[nearest]
    normal = vec(face.normal)
    facing = -normal if dot(normal, end - start) > 0.0 else normal
    return Trace(True, fraction, lerp(start, end, fraction), facing, face.surface, face.piece)


@kernel
def sweep(collision: CollisionWorld, capsule: Capsule, path: Vec3) -> Trace:
    """The first surface that a capsule meets on `path`. One that it already touches stops only motion into it."""
    probe, first = probe_of(capsule, path), Trace(False, 1.0, ZERO, ZERO, 0, 0)
    search = first_triangle(collision, probe)
    while search.triangle != DONE:
        first = _sweep_triangle(collision.triangles[search.triangle], capsule, path, first)
        search = next_triangle(collision, probe, first.fraction, search)
    return first


@inline
def _sweep_triangle(face: Triangle, capsule: Capsule, path: Vec3, first: Trace) -> Trace:
    """The contact with `face` if it comes before `first`, else `first`."""
    if _keeps_clear(face, capsule, path * first.fraction):
        return first
    a, b, c, normal = vec(face.a), vec(face.b), vec(face.c), vec(face.normal)
    # Conservative advancement. The gap is convex in time, so Newton's method never steps past the contact.
    fraction = 0.0
    for _ in range(_MAX_ADVANCES):
        moved = path * fraction
        on_axis, point = segment_to_triangle(capsule.bottom + moved, capsule.top + moved, a, b, c, normal)
        distance = length(on_axis - point)
        away = (on_axis - point) / distance if distance > TINY else normal
        closing = -dot(path, away)
        if closing <= _GRAZING:
            return first
        if distance - capsule.radius <= _TOUCHING:
            break
        fraction += (distance - capsule.radius) / closing
        if fraction >= first.fraction:
            return first
    return Trace(True, fraction, point, away, face.surface, face.piece) if fraction < first.fraction else first


@kernel
def sweep_ball(collision: CollisionWorld, start: Vec3, end: Vec3, radius: float) -> Trace:
    return sweep(collision, Capsule(start, start, radius), end - start)


@kernel
def overlap(collision: CollisionWorld, capsule: Capsule) -> tuple[float, Vec3]:
    """How deeply the capsule is sunk into its worst surface (0 if it is clear), and the way out."""
    probe, deepest, way_out = probe_of(capsule, ZERO), 0.0, ZERO
    search = first_triangle(collision, probe)
    while search.triangle != DONE:
        depth, away = overlap_triangle(collision.triangles[search.triangle], capsule)
        if depth > deepest:
            deepest, way_out = depth, away
        search = next_triangle(collision, probe, 1.0, search)
    return deepest, way_out


@kernel
def overlap_triangle(face: Triangle, capsule: Capsule) -> tuple[float, Vec3]:
    if _keeps_clear(face, capsule, ZERO):
        return 0.0, ZERO
    a, normal = vec(face.a), vec(face.normal)
    on_axis, point = segment_to_triangle(capsule.bottom, capsule.top, a, vec(face.b), vec(face.c), normal)
    distance = length(on_axis - point)
    if distance <= TINY:  # the axis pierces the triangle: leave by its front
        return capsule.radius - _least_beyond(a, normal, capsule, ZERO), normal
    return capsule.radius - distance, (on_axis - point) / distance
