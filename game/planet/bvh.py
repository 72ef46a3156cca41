"""A bounding volume hierarchy over the planet's solid triangles. It never changes during a round."""

from typing import NamedTuple

import numpy as np

from game.core.kernels import Array, Table, Vector, kernel, long_kernel, new_table
from game.core.vec import highest, lowest, put, vec

LEAF_TRIANGLES = 4
_MIN_DOUBLE_AREA = 1e-9


class Triangle:
    a: Vector
    b: Vector
    c: Vector
    normal: Vector
    surface: int


class Node:
    """Nodes lie in depth-first order, so a search needs no stack: it steps to the next node or skips."""

    low: Vector
    high: Vector
    first: int  # a node covers the triangles from `first` up to `end`
    end: int
    skip: int  # the first node that is not beneath this one; the very next one for a leaf


class Solid(NamedTuple):
    """Everything that stops a character, a bullet or the camera."""

    nodes: Table[Node]
    triangles: Table[Triangle]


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
    nodes = new_table(Node, 2 * len(order))
    count = _split(nodes, codes[ranking], new_table(Node, 128))
    _fit_boxes(nodes[:count], triangles)
    return Solid(nodes[:count].copy(), triangles)


def _morton_codes(points: Array) -> Array:
    """Positions along a space-filling curve: neighbours in the order are neighbours in space."""
    low = points.min(axis=0)
    cells = ((points - low) / max((points - low).max(), 1.0) * 0xFFFF).astype(np.int64)
    for shift, mask in ((16, 0xFF0000FF), (8, 0xF00F00F00F), (4, 0xC30C30C30C3), (2, 0x249249249249)):
        cells = (cells | cells << shift) & mask
    codes: Array = cells[:, 0] | cells[:, 1] << 1 | cells[:, 2] << 2
    return codes


@long_kernel
def _split(nodes: Table[Node], codes: Array, pending: Table[Node]) -> int:
    """Give each node its run of triangles, halving space at each level. Returns the number of nodes."""
    pending[0].end = len(codes)
    waiting, count = 1, 0
    while waiting:
        waiting -= 1
        first, end = pending[waiting].first, pending[waiting].end
        nodes[count].first, nodes[count].end = first, end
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
def _fit_boxes(nodes: Table[Node], triangles: Table[Triangle]) -> None:
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        if node.end - node.first <= LEAF_TRIANGLES:
            low = high = vec(triangles[node.first].a)
            for member in range(node.first, node.end):
                triangle = triangles[member]
                for corner in (vec(triangle.a), vec(triangle.b), vec(triangle.c)):
                    low, high = lowest(low, corner), highest(high, corner)
            node.skip = index + 1
        else:
            left = nodes[index + 1]
            right = nodes[left.skip]
            low, high = lowest(vec(left.low), vec(right.low)), highest(vec(left.high), vec(right.high))
            node.skip = right.skip
        put(node.low, low)
        put(node.high, high)
