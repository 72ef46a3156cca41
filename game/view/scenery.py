"""The planet as it is drawn: static geometry in chunks, hidden once they sink below the horizon."""

import math

import numpy as np
from panda3d.core import Geom, NodePath, PandaNode

from game.core.arrays import face_normals, lengths, units
from game.core.kernels import Array
from game.core.shapes import Shape, join
from game.core.vec import Vec3, length
from game.planet.planet import Planet
from game.planet.preserved import biome_of, paving_of, trim_of
from game.view.expedition.plates import plates_of
from game.view.geoms import geom_node, make_geom
from game.view.litter import litter
from game.view.quality import Quality
from game.view.shaders import load_shader
from game.view.sun import SHADOW_CAMERA

_CHUNK_WIDTH = 38.0


class Chunks:
    """Triangles grouped by the cell of a cube that lies above them."""

    def __init__(self, parent: "NodePath[PandaNode]", shape: Shape, radius: float, **per_corner: Array) -> None:
        cells = _cells(shape.centres, round(radius * math.pi / 2 / _CHUNK_WIDTH))
        order = np.argsort(cells, kind="stable")
        self.nodes = []
        ups, spreads, tops = [], [], []
        for members in np.split(order, np.flatnonzero(np.diff(cells[order])) + 1):
            chunk = shape.only(members)
            node = geom_node(
                "chunk", corner_geom(chunk, **{name: values[members] for name, values in per_corner.items()})
            )
            node.reparent_to(parent)
            self.nodes.append(node)
            points = chunk.corners.reshape(-1, 3)
            heights = lengths(points)
            ups.append(units(points.mean(axis=0)))
            spreads.append(np.arccos(np.clip(points @ ups[-1] / heights, -1.0, 1.0)).max())
            tops.append(heights.max())
        self._ups, self._spreads, self.tops = np.array(ups), np.array(spreads), np.array(tops)
        self._shown = np.ones(len(self.nodes), bool)

    def show_within(self, position: Vec3, angles: Array | float) -> None:
        """Show only the chunks that come within an angle of `position`, seen from the planet's centre."""
        apart = np.arccos(np.clip(self._ups @ position / max(length(position), 1.0), -1.0, 1.0))
        shown = apart - self._spreads < angles
        for index in np.flatnonzero(shown != self._shown):
            if shown[index]:
                self.nodes[index].show()
            else:
                self.nodes[index].hide()
        self._shown = shown


class Scenery:
    def __init__(self, parent: "NodePath[PandaNode]", planet: Planet, quality: Quality) -> None:
        self.root = parent.attach_new_node("scenery")
        self.root.set_shader(load_shader("scenery.vert", "scenery.frag"))
        palette = biome_of(planet).palette
        paving = paving_of(planet)
        meshes = planet.terrain, planet.props
        terrain, props = (Shape(mesh.corners, mesh.colours, mesh.surfaces) for mesh in meshes)
        ground = self.root.attach_new_node("ground")  # apart, so that only its pixels pay for the cracks
        ground.set_shader(load_shader("ground.vert", "ground.frag"))
        self._layers = (
            Chunks(ground, terrain, planet.radius, fault=plates_of(planet).faults),
            Chunks(self.root, join(props, trim_of(planet), paving), planet.radius),
        )
        small = self.root.attach_new_node("litter")
        small.set_two_sided(True)
        small.hide(SHADOW_CAMERA)
        self._litter = Chunks(small, litter(planet, palette, paving), planet.radius)
        self._litter_range = quality.litter_range
        self._radius = planet.radius
        self._core = float(lengths(planet.terrain.corners).min()) - 0.1  # nothing can be seen through this ball
        self._peeks = [np.arccos(self._core / layer.tops) for layer in self._layers]

    def follow(self, position: Vec3) -> None:
        horizon = math.acos(self._core / max(length(position), self._core))
        for layer, peeks in zip(self._layers, self._peeks, strict=True):
            layer.show_within(position, horizon + peeks)
        reach = self._litter_range**2 - (length(position) - self._radius) ** 2
        self._litter.show_within(position, math.sqrt(reach) / self._radius if reach > 0.0 else -math.pi)


def corner_geom(shape: Shape, **per_corner: Array) -> Geom:
    """A shape with its face normals and colours, and further columns of (triangles, 3, n) values."""
    flat = {"normal": face_normals(shape.corners).repeat(3, axis=0), "color": shape.colours.repeat(3, axis=0)}
    columns = {"vertex": shape.corners, **per_corner}
    return make_geom(**{name: values.reshape(-1, values.shape[-1]) for name, values in columns.items()}, **flat)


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
