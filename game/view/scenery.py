"""The planet as it is drawn: static geometry in chunks, hidden once they sink below the horizon."""

import math
from itertools import pairwise

import numpy as np
from panda3d.core import Geom, NodePath, PandaNode

from game.client.preparation import in_background
from game.client.sight import core_radius
from game.core.arrays import face_normals, lengths, units
from game.core.kernels import Array
from game.core.shapes import Shape, join
from game.core.vec import Vec3, length
from game.planet.planet import Planet
from game.planet.preserved import biome_of, paving_of, trim_of
from game.view.expedition.plates import plates_of
from game.view.geoms import geom_node, make_geom, part_geom
from game.view.litter import litter
from game.view.quality import Quality
from game.view.shaders import load_shader
from game.view.sky import bin_after_solids
from game.view.sun import SHADOW_CAMERA

_CHUNK_WIDTH = 46.0
_GROUND_CHUNK_WIDTH = 60.0  # its triangles are few for their area
_STRIDE = 1.5  # metres that the eye may move before the chunks are chosen again
_ALOFT = 20.0  # above this height so much is in view that whole faces of the cube are drawn


class Chunks:
    """Triangles grouped by the cell of a cube that lies above them. All the groups share one table of vertices."""

    def __init__(self, shape: Shape, cells_across: int, **per_corner: Array) -> None:
        """It touches nothing that is being drawn, so another thread may make it."""
        cells = _cells(shape.centres, cells_across)
        order = np.argsort(cells, kind="stable")
        shape, cells = shape.only(order), cells[order]
        vertices = corner_geom(shape, **{name: values[order] for name, values in per_corner.items()}).get_vertex_data()
        self.root = NodePath("chunks")
        self._near, self._far = self.root.attach_new_node("near"), self.root.attach_new_node("far")
        self._far.stash()
        self._nodes, ups, spreads, tops = [], [], [], []
        for start, end in _runs(cells):
            self._nodes.append(geom_node("chunk", part_geom(vertices, start, end)))
            points = shape.corners[start:end].reshape(-1, 3)
            heights = lengths(points)
            ups.append(units(points.mean(axis=0)))
            spreads.append(np.arccos(np.clip(points @ ups[-1] / heights, -1.0, 1.0).min()))
            tops.append(heights.max())
        for start, end in _runs(cells // cells_across**2):
            geom_node("face", part_geom(vertices, start, end)).reparent_to(self._far)
        self._ups, self._spreads, self.tops = np.array(ups), np.array(spreads), np.array(tops)
        self._shown, self._is_whole = np.zeros(len(self._nodes), bool), False

    def show_within(self, position: Vec3, angles: Array | float) -> None:
        """Show only the chunks that come within an angle of `position`, seen from the planet's centre."""
        apart = np.arccos((self._ups @ position / max(length(position), 1.0)).clip(-1.0, 1.0))
        shown = apart - self._spreads < angles
        for index in (shown != self._shown).nonzero()[0].tolist():
            if shown[index]:
                self._nodes[index].reparent_to(self._near)
            else:
                self._nodes[index].detach_node()  # Panda3D would visit one that was merely hidden
        self._shown = shown

    def show_whole(self, whole: bool) -> None:
        if whole != self._is_whole:
            self._is_whole = whole
            (self._near if whole else self._far).stash()
            (self._far if whole else self._near).unstash()


class Scenery:
    def __init__(self, parent: "NodePath[PandaNode]", planet: Planet, quality: Quality) -> None:
        self.root = parent.attach_new_node("scenery")
        self.root.set_shader(load_shader("scenery.vert", "scenery.frag"))
        paving, across = paving_of(planet), _cells_across(planet, _CHUNK_WIDTH)
        terrain, props = (Shape(mesh.corners, mesh.colours, mesh.surfaces) for mesh in (planet.terrain, planet.props))
        ground = in_background(
            lambda: Chunks(terrain, _cells_across(planet, _GROUND_CHUNK_WIDTH), fault=plates_of(planet).faults)
        )
        standing = Chunks(join(props, trim_of(planet), paving), across)
        self._layers = ground.result(), standing
        self._layers[0].root.set_shader(load_shader("ground.vert", "ground.frag"))  # only its pixels pay for the cracks
        # The cheapest pixels come first and the dearest last, so that fewer of those are shaded and then covered.
        self.root.set_bin("background", 0)
        self._layers[0].root.set_bin(bin_after_solids(), -1)
        for layer in self._layers:
            layer.root.reparent_to(self.root)
        # It cannot be seen from orbit, so nobody waits for it.
        self._litter = in_background(lambda: Chunks(litter(planet, biome_of(planet).palette, paving), across))
        self._small = self.root.attach_new_node("litter")
        self._small.set_two_sided(True)
        self._small.hide(SHADOW_CAMERA)
        self._litter_range, self._radius, self._core = quality.litter_range, planet.radius, core_radius(planet)
        self._peeks = [np.arccos(self._core / layer.tops) for layer in self._layers]
        self._chosen_at = Vec3(math.inf, 0.0, 0.0)

    def follow(self, position: Vec3) -> None:
        if math.dist(position, self._chosen_at) < _STRIDE:
            return
        self._chosen_at, height = position, length(position)
        horizon = math.acos(self._core / max(height + _STRIDE, self._core)) + _STRIDE / self._core
        for layer, peeks in zip(self._layers, self._peeks, strict=True):
            layer.show_whole(height > self._radius + _ALOFT)
            layer.show_within(position, horizon + peeks)
        reach = (self._litter_range + _STRIDE) ** 2 - (height - self._radius) ** 2
        if reach > 0.0 or self._litter.done():
            small = self._litter.result()
            if not small.root.has_parent():
                small.root.reparent_to(self._small)
            small.show_within(position, math.sqrt(reach) / self._radius if reach > 0.0 else -math.pi)


def corner_geom(shape: Shape, **per_corner: Array) -> Geom:
    """A shape with its face normals and colours, and further columns of (triangles, 3, n) values."""
    flat = {"normal": face_normals(shape.corners).repeat(3, axis=0), "color": shape.colours.repeat(3, axis=0)}
    columns = {"vertex": shape.corners, **per_corner}
    return make_geom(**{name: values.reshape(-1, values.shape[-1]) for name, values in columns.items()}, **flat)


def _cells_across(planet: Planet, width: float) -> int:
    return max(round(planet.radius * math.pi / 2 / width), 1)


def _runs(values: Array) -> list[tuple[int, int]]:
    """Where each run of equal values starts and ends."""
    return list(pairwise([0, *(np.flatnonzero(np.diff(values)) + 1).tolist(), len(values)]))


def _cells(points: Array, across: int) -> Array:
    rows = np.arange(len(points))
    axis = np.abs(points).argmax(axis=1)
    major = points[rows, axis]
    cells = axis * 2 + (major > 0.0)
    for other in (1, 2):
        share = np.arctan(points[rows, (axis + other) % 3] / major) * (2.0 / math.pi) + 0.5
        cells = cells * across + np.clip(share * across, 0, across - 1).astype(int)
    packed: Array = cells.astype(np.int16)  # sorts by radix
    return packed
