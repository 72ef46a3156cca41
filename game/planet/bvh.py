"""A bounding volume hierarchy (BVH) over the planet's collision triangles. It never changes during a round.

It holds every triangle that can ever exist. Each belongs to a piece (breaking/pieces.py), and a search skips those
whose piece does not exist at the collision world's tick.

A search waits on memory more than it computes. So the tree is wide and shallow, and a node holds the boxes of all its
branches side by side: they are fetched at once, and the compiler tests several in one SIMD instruction.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, Vector, inline, long_kernel, new_table
from game.core.vec import Vec3, cross, highest, length, lowest, store, vec

BRANCHES = 16
ROOT = 0
ALWAYS, FOREVER = -(2**40), 2**40  # the ticks at which a piece appears and goes, if it does neither
INTACT = 0  # no piece has gone at this tick

_MIN_DOUBLE_AREA = 1e-9
_ROUNDING = Vec3(1e-4, 1e-4, 1e-4)  # more than float32's error within a kilometre of the centre
_FAR = Vec3(math.inf, math.inf, math.inf)
_UNUSABLE = -1
_UNPINNED = ALWAYS

_Corner = Annotated[Array, ArrayLayout("f4", (3,))]
_Coordinates = Annotated[Array, ArrayLayout("f4", (BRANCHES,))]


class Triangle:
    a: _Corner
    b: _Corner
    c: _Corner
    normal: Vector
    surface: int
    piece: int


class Corners:
    """One corner of each branch's box."""

    x: _Coordinates
    y: _Coordinates
    z: _Coordinates


class BvhNode:
    low: Corners  # rounded outwards
    high: Corners
    branches: Annotated[Array, ArrayLayout("i4", (BRANCHES,))]  # a node's index, or the complement (~) of a triangle's
    used: int  # a bit for each branch
    parent: int
    later_siblings: int  # the parent's branches after this one, so that a search needs no stack


class TriangleRange:
    """A range of the triangles, which are sorted by Morton code."""

    first: int
    end: int


class PieceState:
    """A piece exists from the tick `appears`, and no longer at the tick `goes`."""

    appears: int
    goes: int
    health: float  # only on the server, and only if shots break it. It is negative once they have
    last_blast: int  # that reached it, so that one blast does not count once for each triangle


class Quaking:
    """When the ground tosses those who stand on it. It follows from the tick, so that it is predicted."""

    first: int
    period: int
    end: int  # 0 on a planet that never quakes
    toss: float  # upwards, in metres a second


class Present:
    """What changes in a collision world, beside its pieces."""

    tick: int  # of the server's step, or of the client's frame
    revision: int  # counts the changes to when pieces appear and go
    quaking: Quaking
    blasts: int
    ruined: bool  # shots have just taken the last health of some piece


class CollisionWorld(NamedTuple):
    """Everything that stops a character, a bullet or the camera: as it is at present, or `at_tick`."""

    nodes: Table[BvhNode]
    triangles: Table[Triangle]
    states: Table[PieceState]
    present: Table[Present]  # one row, since a kernel cannot return a tuple that holds a record
    pinned: int = _UNPINNED


@inline
def at_tick(collision: CollisionWorld, tick: int) -> CollisionWorld:
    """The same world, as it was or will be at another tick."""
    return CollisionWorld(collision.nodes, collision.triangles, collision.states, collision.present, tick)


@inline
def tick_of(collision: CollisionWorld) -> int:
    return collision.present[0].tick if collision.pinned == _UNPINNED else collision.pinned


@inline
def exists(collision: CollisionWorld, piece: int) -> bool:
    return collision.states[piece].appears <= tick_of(collision) < collision.states[piece].goes


@inline
def box_of(node: BvhNode, branch: int) -> tuple[Vec3, Vec3]:
    return _corner(node.low, branch), _corner(node.high, branch)


@inline
def _corner(corners: Corners, branch: int) -> Vec3:
    return Vec3(corners.x[branch] * 1.0, corners.y[branch] * 1.0, corners.z[branch] * 1.0)


def build_collision(
    corners: Array, surfaces: Array, pieces: Array | None = None, piece_count: int = 1
) -> CollisionWorld:
    """Index triangles, given as an (n, 3, 3) array wound anticlockwise from outside, and their n surfaces.

    Without `pieces`, all belong to one. Every piece begins as if it had always existed.
    """
    corners, codes = np.array(corners, np.float32), np.empty(len(corners), np.int64)
    unusable = _encode(codes, corners)
    order = np.argsort(codes, kind="stable")[unusable:]
    triangles = new_table(Triangle, len(order))
    _fill(triangles, corners, np.array(surfaces, np.int64), order)
    if pieces is not None:
        triangles["piece"] = pieces[order]
    ranges = new_table(TriangleRange, len(order) + 1)
    count = _branch(ranges, new_table(BvhNode, 0), codes[order], new_table(TriangleRange, BRANCHES))
    nodes = new_table(BvhNode, count)
    _branch(ranges, nodes, codes[order], new_table(TriangleRange, BRANCHES))
    _fit_boxes(nodes, triangles)
    states = new_table(PieceState, piece_count)
    states["appears"], states["goes"] = ALWAYS, FOREVER
    return CollisionWorld(nodes, triangles, states, new_table(Present, 1))


@long_kernel
def _encode(codes: Array, corners: Array) -> int:
    """Give each triangle the Morton code of its centre. Returns how many have no area, and so get none."""
    low, high, unusable = _FAR, -_FAR, 0
    for index in range(len(codes)):
        a, b, c = vec(corners[index, 0]), vec(corners[index, 1]), vec(corners[index, 2])
        if length(cross(b - a, c - a)) > _MIN_DOUBLE_AREA:
            codes[index], low, high = 0, lowest(low, a + b + c), highest(high, a + b + c)
        else:
            codes[index], unusable = _UNUSABLE, unusable + 1
    size = max(high.x - low.x, high.y - low.y, high.z - low.z, 1.0)
    for index in range(len(codes)):
        if codes[index] != _UNUSABLE:
            cell = (vec(corners[index, 0]) + vec(corners[index, 1]) + vec(corners[index, 2]) - low) / size * 65535.0
            codes[index] = _spread(int(cell.x)) | _spread(int(cell.y)) << 1 | _spread(int(cell.z)) << 2
    return unusable


@inline
def _spread(bits: int) -> int:
    """Insert two zero bits after each of 16 bits, for interleaving."""
    for shift, mask in ((16, 0xFF0000FF), (8, 0xF00F00F00F), (4, 0xC30C30C30C3), (2, 0x249249249249)):
        bits = (bits | bits << shift) & mask
    return bits


@long_kernel
def _fill(triangles: Table[Triangle], corners: Array, surfaces: Array, order: Array) -> None:
    for index, source in enumerate(order):
        face, a, b, c = triangles[index], vec(corners[source, 0]), vec(corners[source, 1]), vec(corners[source, 2])
        store(face.a, a)
        store(face.b, b)
        store(face.c, c)
        store(face.normal, cross(b - a, c - a) / length(cross(b - a, c - a)))
        face.surface = surfaces[source]


@long_kernel
def _branch(ranges: Table[TriangleRange], nodes: Table[BvhNode], codes: Array, parts: Table[TriangleRange]) -> int:
    """Link the nodes, each after its parent, and return their number. Without any `nodes`, only count them."""
    ranges[ROOT].end, count, index = len(codes), 1, ROOT
    while index < count:
        used = _divide(parts, ranges[index], codes)
        for branch in range(used):
            is_triangle = parts[branch].end - parts[branch].first == 1
            if len(nodes):
                nodes[index].used |= 1 << branch
                nodes[index].branches[branch] = ~parts[branch].first if is_triangle else count
                if not is_triangle:
                    nodes[count].parent, nodes[count].later_siblings = index, -2 << branch
            if not is_triangle:
                ranges[count] = parts[branch]
                count += 1
        index += 1
    return count


@inline
def _divide(parts: Table[TriangleRange], whole: TriangleRange, codes: Array) -> int:
    """Halve the space of the largest part, until the branches run out. Returns the number of parts."""
    if whole.end - whole.first <= BRANCHES:
        for index in range(whole.end - whole.first):
            parts[index].first, parts[index].end = whole.first + index, whole.first + index + 1
        return whole.end - whole.first
    parts[0] = whole
    for count in range(1, BRANCHES):
        largest = 0
        for index in range(count):
            if parts[index].end - parts[index].first > parts[largest].end - parts[largest].first:
                largest = index
        if parts[largest].end - parts[largest].first <= BRANCHES:  # each part fits one node already
            return count
        for index in range(count, largest, -1):
            parts[index] = parts[index - 1]
        parts[largest].end = parts[largest + 1].first = _dividing_line(codes, parts[largest].first, parts[largest].end)
    return BRANCHES


@inline
def _dividing_line(codes: Array, first: int, end: int) -> int:
    differing = codes[first] ^ codes[end - 1]
    if differing == 0:
        return (first + end) // 2
    while differing & (differing - 1):
        differing &= differing - 1
    while not codes[first] & differing:
        first += 1
    return first


@long_kernel
def _fit_boxes(nodes: Table[BvhNode], triangles: Table[Triangle]) -> None:
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        for branch in range(BRANCHES):
            if not node.used >> branch & 1:
                break
            low, high, child = _FAR, -_FAR, node.branches[branch]
            if child < 0:
                face = triangles[~child]
                for corner in (vec(face.a), vec(face.b), vec(face.c)):
                    low, high = lowest(low, corner - _ROUNDING), highest(high, corner + _ROUNDING)
            else:
                for inner in range(BRANCHES):
                    if nodes[child].used >> inner & 1:
                        inner_low, inner_high = box_of(nodes[child], inner)
                        low, high = lowest(low, inner_low), highest(high, inner_high)
            node.low.x[branch], node.low.y[branch], node.low.z[branch] = low
            node.high.x[branch], node.high.y[branch], node.high.z[branch] = high
