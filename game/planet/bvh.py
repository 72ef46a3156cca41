"""A bounding volume hierarchy over the planet's solid triangles. It never changes during a round."""

from typing import Annotated, NamedTuple

import numpy as np

from game.core.kernels import Array, Layout, Table, Vector, inline, kernel, long_kernel, new_table
from game.core.vec import Vec3, highest, lowest, put, vec

LEAF_TRIANGLES = 4
_MIN_DOUBLE_AREA = 1e-9
_ROUNDING = Vec3(1e-4, 1e-4, 1e-4)  # more than 32 bits lose within a kilometre of the centre


class Triangle:
    a: Vector
    b: Vector
    c: Vector
    normal: Vector
    surface: int


class Node:
    """Nodes lie in depth-first order, so a search needs no stack: it steps to the next node or skips.

    A search waits on memory more than it computes, so a node is kept to half a cache line.
    """

    box: Annotated[Array, Layout("f4", (2, 3))]  # the low corner and the high one, rounded outwards
    skip: int  # the first node that is not beneath this one; the very next one for a leaf


class Run:
    """The triangles beneath the node of the same index."""

    first: int
    end: int


class Solid(NamedTuple):
    """Everything that stops a character, a bullet or the camera."""

    nodes: Table[Node]
    runs: Table[Run]
    triangles: Table[Triangle]


@inline
def box_of(node: Node) -> tuple[Vec3, Vec3]:
    return vec(node.box[0]), vec(node.box[1])


def build_solid(corners: Array, surfaces: Array) -> Solid:
    """Index triangles, given as an (n, 3, 3) array wound anticlockwise from outside, and their n surfaces."""
    corners = corners.astype(np.float64)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    sizes = np.sqrt((normals * normals).sum(axis=1))
    usable = np.flatnonzero(sizes > _MIN_DOUBLE_AREA)
    codes = _morton_codes(corners[usable].sum(axis=1))
    ranking = np.argsort(codes, kind="stable")
    order = usable[ranking]

    triangles = new_table(Triangle, len(order))
    triangles["a"], triangles["b"], triangles["c"] = corners[order].transpose(1, 0, 2)
    triangles["normal"] = normals[order] / sizes[order, np.newaxis]
    triangles["surface"] = surfaces[order]
    runs = new_table(Run, 2 * len(order))
    runs = runs[: _split(runs, codes[ranking], new_table(Run, 128))].copy()
    nodes = new_table(Node, len(runs))
    _fit_boxes(nodes, runs, triangles)
    return Solid(nodes, runs, triangles)


def _morton_codes(points: Array) -> Array:
    """Positions along a space-filling curve: neighbours in the order are neighbours in space."""
    low = points.min(axis=0)
    cells = ((points - low) / max((points - low).max(), 1.0) * 0xFFFF).astype(np.int64)
    for shift, mask in ((16, 0xFF0000FF), (8, 0xF00F00F00F), (4, 0xC30C30C30C3), (2, 0x249249249249)):
        cells = (cells | cells << shift) & mask
    codes: Array = cells[:, 0] | cells[:, 1] << 1 | cells[:, 2] << 2
    return codes


@long_kernel
def _split(runs: Table[Run], codes: Array, pending: Table[Run]) -> int:
    """Give each node its run of triangles, halving space at each level. Returns the number of nodes."""
    pending[0].end = len(codes)
    waiting, count = 1, 0
    while waiting:
        waiting -= 1
        first, end = pending[waiting].first, pending[waiting].end
        runs[count].first, runs[count].end = first, end
        count += 1
        if end - first > LEAF_TRIANGLES:
            middle = _dividing_line(codes, first, end)
            pending[waiting].first = middle
            pending[waiting + 1].first, pending[waiting + 1].end = first, middle
            waiting += 2
    return count


@kernel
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
def _fit_boxes(nodes: Table[Node], runs: Table[Run], triangles: Table[Triangle]) -> None:
    for index in range(len(nodes) - 1, -1, -1):
        node, run = nodes[index], runs[index]
        if run.end - run.first <= LEAF_TRIANGLES:
            low = high = vec(triangles[run.first].a)
            for member in range(run.first, run.end):
                triangle = triangles[member]
                for corner in (vec(triangle.a), vec(triangle.b), vec(triangle.c)):
                    low, high = lowest(low, corner), highest(high, corner)
            low, high, node.skip = low - _ROUNDING, high + _ROUNDING, index + 1
        else:
            left = nodes[index + 1]
            right = nodes[left.skip]
            (left_low, left_high), (right_low, right_high) = box_of(left), box_of(right)
            low, high, node.skip = lowest(left_low, right_low), highest(left_high, right_high), right.skip
        put(node.box[0], low)
        put(node.box[1], high)
