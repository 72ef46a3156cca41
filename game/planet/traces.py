"""Rays, capsule sweeps and overlap tests against the planet."""

from typing import NamedTuple

from game.core.geometry import segment_hits_triangle, segment_to_triangle
from game.core.kernels import inline, kernel
from game.core.vec import TINY, ZERO, Vec3, dot, highest, length, lerp, lowest, vec
from game.planet.bvh import Node, Solid, Triangle, box_of

_TOUCHING = 1e-5
_GRAZING = 1e-7
_MAX_ADVANCES = 16


class Trace(NamedTuple):
    hit: bool
    share: float  # of the path that was free: 1 if nothing was hit
    point: Vec3  # of contact; for a ray that hit nothing, its end
    normal: Vec3  # pointing away from what was hit
    surface: int


class Capsule(NamedTuple):
    """Every point within `radius` of the segment from `bottom` to `top`."""

    bottom: Vec3
    top: Vec3
    radius: float


@inline
def _inverse(path: Vec3) -> Vec3:
    return Vec3(1.0 / (path.x or TINY), 1.0 / (path.y or TINY), 1.0 / (path.z or TINY))


@inline
def _box_meets(node: Node, low: Vec3, high: Vec3, inverse_path: Vec3, share: float) -> bool:
    """Whether the box from `low` to `high` touches the node while it moves over `share` of its path."""
    node_low, node_high = box_of(node)
    near, far = node_low - high, node_high - low
    near = Vec3(near.x * inverse_path.x, near.y * inverse_path.y, near.z * inverse_path.z)
    far = Vec3(far.x * inverse_path.x, far.y * inverse_path.y, far.z * inverse_path.z)
    enter, leave = lowest(near, far), highest(near, far)
    return max(enter.x, enter.y, enter.z, 0.0) <= min(leave.x, leave.y, leave.z, share)


@inline
def _overlaps(box: tuple[Vec3, Vec3], low: Vec3, high: Vec3) -> bool:
    start, end = box
    # `&` and not `and`: one branch that the processor cannot foresee is better than six.
    return (
        (start.x <= high.x) & (start.y <= high.y) & (start.z <= high.z)
        & (end.x >= low.x) & (end.y >= low.y) & (end.z >= low.z)
    )  # fmt: skip


@inline
def _box_around(face: Triangle) -> tuple[Vec3, Vec3]:
    a, b, c = vec(face.a), vec(face.b), vec(face.c)
    return lowest(a, lowest(b, c)), highest(a, highest(b, c))


@inline
def _bounds(capsule: Capsule) -> tuple[Vec3, Vec3]:
    reach = capsule.radius + _TOUCHING
    margin = Vec3(reach, reach, reach)
    return lowest(capsule.bottom, capsule.top) - margin, highest(capsule.bottom, capsule.top) + margin


@kernel
def ray(solid: Solid, start: Vec3, end: Vec3) -> Trace:
    """The first surface between two points."""
    low, high = _bounds(Capsule(start, start, 0.0))
    inverse_path = _inverse(end - start)
    share, nearest, index = 1.0, -1, 0
    while index < len(solid.nodes):
        node = solid.nodes[index]
        if not _box_meets(node, low, high, inverse_path, share):
            index = node.skip
            continue
        run, index = solid.runs[index], index + 1
        if node.skip == index:
            for member in range(run.first, run.end):
                face = solid.triangles[member]
                crossing = segment_hits_triangle(start, end, vec(face.a), vec(face.b), vec(face.c), vec(face.normal))
                if crossing < share:
                    share, nearest = crossing, member
    if nearest < 0:
        return Trace(False, 1.0, end, ZERO, 0)
    face = solid.triangles[nearest]
    normal = vec(face.normal)
    return Trace(
        True,
        share,
        lerp(start, end, share),
        -normal if dot(normal, end - start) > 0.0 else normal,
        face.surface,
    )


@kernel
def sweep(solid: Solid, capsule: Capsule, path: Vec3) -> Trace:
    """The first surface that a capsule meets on `path`. One that it already touches stops only motion into it."""
    low, high = _bounds(capsule)
    inverse_path = _inverse(path)
    swept_low, swept_high = lowest(low, low + path), highest(high, high + path)
    first, is_short = Trace(False, 1.0, ZERO, ZERO, 0), dot(path, path) < 1.0  # the box around it fits well enough
    index = 0
    while index < len(solid.nodes):
        node = solid.nodes[index]
        if not (
            _overlaps(box_of(node), swept_low, swept_high)
            and (is_short or _box_meets(node, low, high, inverse_path, first.share))
        ):
            index = node.skip
            continue
        run, index = solid.runs[index], index + 1
        if node.skip == index:
            for member in range(run.first, run.end):
                if _overlaps(_box_around(solid.triangles[member]), swept_low, swept_high):
                    first = _sweep_triangle(solid.triangles[member], capsule, path, first)
    return first


@kernel
def _sweep_triangle(face: Triangle, capsule: Capsule, path: Vec3, first: Trace) -> Trace:
    """The contact with `face` if it comes before `first`, else `first`."""
    a, b, c, normal = vec(face.a), vec(face.b), vec(face.c), vec(face.normal)
    bottom, top, travel = (
        dot(capsule.bottom - a, normal),
        dot(capsule.top - a, normal),
        dot(path, normal) * first.share,
    )
    if min(bottom, top) + min(travel, 0.0) > capsule.radius or max(bottom, top) + max(travel, 0.0) < -capsule.radius:
        return first

    # The gap is convex in time, so Newton's method walks up to the contact and never past it.
    share = 0.0
    for _ in range(_MAX_ADVANCES):
        moved = path * share
        on_axis, point = segment_to_triangle(capsule.bottom + moved, capsule.top + moved, a, b, c, normal)
        distance = length(on_axis - point)
        away = (on_axis - point) / distance if distance > TINY else normal
        closing = -dot(path, away)
        if closing <= _GRAZING:
            return first
        if distance - capsule.radius <= _TOUCHING:
            break
        share += (distance - capsule.radius) / closing
        if share >= first.share:
            return first
    return Trace(True, share, point, away, face.surface) if share < first.share else first


@kernel
def sweep_ball(solid: Solid, start: Vec3, end: Vec3, radius: float) -> Trace:
    return sweep(solid, Capsule(start, start, radius), end - start)


@kernel
def overlap(solid: Solid, capsule: Capsule) -> tuple[float, Vec3]:
    """How deeply the capsule is sunk into its worst surface (0 if it is clear), and the way out."""
    low, high = _bounds(capsule)
    deepest, way_out, index = 0.0, ZERO, 0
    while index < len(solid.nodes):
        node = solid.nodes[index]
        if not _overlaps(box_of(node), low, high):
            index = node.skip
            continue
        run, index = solid.runs[index], index + 1
        if node.skip == index:
            for member in range(run.first, run.end):
                depth, away = _overlap_triangle(solid.triangles[member], capsule)
                if depth > deepest:
                    deepest, way_out = depth, away
    return deepest, way_out


@kernel
def _overlap_triangle(face: Triangle, capsule: Capsule) -> tuple[float, Vec3]:
    a, normal = vec(face.a), vec(face.normal)
    bottom, top = dot(capsule.bottom - a, normal), dot(capsule.top - a, normal)
    if min(bottom, top) >= capsule.radius or max(bottom, top) <= -capsule.radius:
        return 0.0, ZERO
    on_axis, point = segment_to_triangle(capsule.bottom, capsule.top, a, vec(face.b), vec(face.c), normal)
    distance = length(on_axis - point)
    if distance <= TINY:  # the axis pierces the triangle: leave by its front
        return capsule.radius - min(bottom, top), normal
    return capsule.radius - distance, (on_axis - point) / distance
