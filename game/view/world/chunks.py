"""Static triangles that cover a planet, grouped into chunks for horizon culling."""

import math
from itertools import pairwise

import numpy as np
from panda3d.core import Geom, GeomNode, NodePath, PandaNode

from game.core.arrays import dots, face_normals, lengths, units
from game.core.kernels import Array
from game.core.shapes import Shape
from game.core.vec import Vec3, length
from game.view.render.geoms import chosen_geom, geom_node, make_geom, never_cull, part_geom

_TIER_HEIGHTS = np.array([8.0, 13.0])  # above the core. What is lower sinks behind the horizon sooner
_TIERS = len(_TIER_HEIGHTS) + 1
_SPOT_WIDTH = 8.0


class Chunks:
    """A node for each cell of a cube above the planet. A far chunk keeps only the tiers that reach over the horizon."""

    def __init__(self, shape: Shape, core: float, width: float, **per_corner: Array) -> None:
        """`core` is the radius of a ball that hides whatever is behind it. Safe to call on a builder thread."""
        across, heights = _cells_across(core, width), lengths(shape.corners).max(axis=1)
        groups = _cells(shape.centres, across) * _TIERS + np.searchsorted(core + _TIER_HEIGHTS, heights)
        order = np.argsort(groups.astype(np.int16), kind="stable")  # a radix sort
        shape, groups, heights = shape.only(order), groups[order], heights[order]
        vertices = corner_geom(shape, **{name: values[order] for name, values in per_corner.items()}).get_vertex_data()
        self.root = NodePath("chunks")
        self._near, self._far = self.root.attach_new_node("near"), self.root.attach_new_node("far")
        self._far.stash()
        self._nodes: list[list[NodePath[PandaNode]]] = []  # for each chunk: from each tier upwards
        ups, reaches = [], []
        for start, end in _runs(groups // _TIERS):
            bounds = (start + np.searchsorted(groups[start:end] % _TIERS, range(_TIERS + 1))).tolist()
            self._nodes.append([geom_node("chunk", part_geom(vertices, first, end)) for first in bounds[:-1]])
            ups.append(units(shape.corners[start:end].mean(axis=(0, 1))))
            reaches.append([_reach(shape.corners[first:last], ups[-1], core) for first, last in pairwise(bounds)])
        for start, end in _runs(groups // (_TIERS * across**2)):
            geom_node("face", part_geom(vertices, start, end)).reparent_to(self._far)
        self._ups, self._reaches = np.array(ups), np.array(reaches)
        self._lowest, self._is_whole = np.full(len(self._nodes), _TIERS), False  # the lowest tier that each shows

    def show_from(self, position: Vec3, horizon: float) -> None:
        """`horizon` is the angle from `position` to the core's edge, seen from the planet's centre."""
        apart = np.arccos((self._ups @ position / max(length(position), 1.0)).clip(-1.0, 1.0))
        peeks = (apart - horizon)[:, np.newaxis] < self._reaches
        lowest = np.where(peeks.any(axis=1), peeks.argmax(axis=1), _TIERS)
        for index in (lowest != self._lowest).nonzero()[0].tolist():
            if self._lowest[index] < _TIERS:
                self._nodes[index][self._lowest[index]].detach_node()  # Panda3D would visit one that was merely hidden
            if lowest[index] < _TIERS:
                self._nodes[index][lowest[index]].reparent_to(self._near)
        self._lowest = lowest

    def show_whole(self, whole: bool) -> None:
        if whole != self._is_whole:
            self._is_whole = whole
            (self._near if whole else self._far).stash()
            (self._far if whole else self._near).unstash()


class Patch:
    """Small geometry that is drawn only near the viewer. One draw call covers all the cells in range."""

    def __init__(self, shape: Shape, radius: float) -> None:
        """Safe to call on a builder thread."""
        cells = _cells(shape.centres, _cells_across(radius, _SPOT_WIDTH))
        order = np.argsort(cells.astype(np.int16), kind="stable")
        shape = shape.only(order)
        self._starts, ends = 3 * np.array(_runs(cells[order])).T
        self._counts, points = ends - self._starts, shape.corners.reshape(-1, 3)
        self._middles = np.add.reduceat(points, self._starts) / self._counts[:, np.newaxis]
        self._radii = np.maximum.reduceat(lengths(points - self._middles.repeat(self._counts, axis=0)), self._starts)
        self._vertices, self._node = corner_geom(shape).get_vertex_data(), GeomNode("patch")
        self.root: NodePath[PandaNode] = NodePath(self._node)
        never_cull(self.root)

    def show_within(self, position: Vec3, reach: float) -> None:
        near = np.flatnonzero(lengths(self._middles - position) - self._radii < reach)
        self._node.remove_all_geoms()
        if len(near):
            counts = self._counts[near]
            indices = (self._starts[near] - (np.cumsum(counts) - counts)).repeat(counts) + np.arange(counts.sum())
            self._node.add_geom(chosen_geom(self._vertices, indices))


def corner_geom(shape: Shape, **per_corner: Array) -> Geom:
    """A shape with its face normals and colours, and further columns of (triangles, 3, n) values."""
    flat = {"normal": face_normals(shape.corners).repeat(3, axis=0), "color": shape.colours.repeat(3, axis=0)}
    columns = {"vertex": shape.corners, **per_corner}
    return make_geom(**{name: values.reshape(-1, values.shape[-1]) for name, values in columns.items()}, **flat)


def _reach(corners: Array, up: Array, core: float) -> float:
    """The angle from `up` to the furthest place on the core that any of these can be seen from."""
    points = corners.reshape(-1, 3)
    heights = lengths(points)
    angles = np.arccos(np.clip(dots(points, up) / heights, -1.0, 1.0)) + np.arccos(np.minimum(core / heights, 1.0))
    return float(angles.max(initial=-math.inf))


def _cells_across(radius: float, width: float) -> int:
    return max(round(radius * math.pi / 2 / width), 1)


def _runs(values: Array) -> list[tuple[int, int]]:
    """Where each run of equal values starts and ends."""
    return list(pairwise([0, *(np.flatnonzero(np.diff(values)) + 1).tolist(), len(values)]))


def _cells(points: Array, across: int) -> Array:
    rows = np.arange(len(points))
    axis = np.abs(points).argmax(axis=1)
    major = points[rows, axis]
    cells: Array = axis * 2 + (major > 0.0)
    for other in (1, 2):
        fraction = np.arctan(points[rows, (axis + other) % 3] / major) * (2.0 / math.pi) + 0.5
        cells = cells * across + np.clip(fraction * across, 0, across - 1).astype(int)
    return cells
