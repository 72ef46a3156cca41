"""The planet as it is drawn: static geometry in chunks, hidden once they sink below the horizon.

A chunk shows only the pieces that are at rest. game/view/breaking draws the others, from the same vertices.
"""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from panda3d.core import GeomVertexData, NodePath

from game.client.frame import Scene
from game.core.arrays import dots, lengths, units
from game.core.kernels import Array
from game.core.shapes import Shape, join
from game.core.vec import Vec3, length
from game.planet.baked import biome_of, paving_of, trim_of
from game.planet.horizon import core_radius
from game.planet.planet import Planet, Surface
from game.view.breaking.gaps import Gaps, Outlook
from game.view.breaking.meshes import in_shards
from game.view.breaking.piece_texture import Burst
from game.view.breaking.renderer import BreakingRenderer
from game.view.render.geoms import Node, geom_node, part_geom, shape_vertices
from game.view.render.quality import Quality
from game.view.render.selection import Grouped, Selection
from game.view.render.shaders import load_shader
from game.view.world.ground_clutter import ground_clutter
from game.view.world.sea import Sea
from game.view.world.sky import bin_after_opaque
from game.view.world.sun import SHADOW_CAMERA

_CHUNK_WIDTH = 67.0  # at most. Narrower ones take more draw calls, and wider ones draw more that is out of view
_GROUND_CHUNK_WIDTH = 100.0  # its triangles are few for their area
_STRIDE = 1.5  # metres that the eye may move before the chunks are chosen again
_ALOFT = 20.0  # above this height so much is in view that whole faces of the cube are drawn

_TIER_HEIGHTS = np.array([8.0, 13.0])  # above the core. What is lower sinks behind the horizon sooner
_TIERS = len(_TIER_HEIGHTS) + 1
_SPOT_WIDTH = 8.0


class StaticGeometry:
    def __init__(self, parent: Node, planet: Planet, quality: Quality) -> None:
        self.root = parent.attach_new_node("scenery")
        self.root.set_shader(load_shader("scenery.vert", "scenery.frag"))
        paving, core, pieces = paving_of(planet), core_radius(planet), planet.pieces
        terrain, props = (Shape(mesh.corners, mesh.colours, mesh.pieces) for mesh in (planet.terrain, planet.props))
        props = join(props, trim_of(planet), paving)
        if planet.extraction_points and not planet.core:
            pieces, (terrain, props) = in_shards(planet, terrain, props)
            self.root.set_shader(load_shader("burning.vert", "scenery.frag"))
        with ThreadPoolExecutor(1, "clutter") as helper:  # in a shared pool, builders could wait for each other
            clutter = helper.submit(lambda: Patch(ground_clutter(planet, biome_of(planet).palette, paving), core))
            self._layers = Chunks(terrain, core, _GROUND_CHUNK_WIDTH), Chunks(props, core, _CHUNK_WIDTH)
            self.breaking = BreakingRenderer(planet, pieces, *(layer.by_piece for layer in self._layers))
        self.breaking.root.reparent_to(self.root)
        self.breaking.pieces.bind(self.root)
        self.sea = Sea(self.root, planet) if Surface.TEA in planet.terrain.surfaces else None
        self._gaps = Gaps(pieces, core, planet.core)
        self.outlook = self._gaps.overview(self.breaking.timetable.gone)
        """A new object whenever the eye has moved on, or pieces have changed."""
        # The most expensive pixels are drawn last, so that fewer of them are shaded and then covered.
        self.root.set_bin("background", 0)
        self._layers[0].root.set_bin(bin_after_opaque(), -4)
        for layer in self._layers:
            layer.root.reparent_to(self.root)
        self._clutter, litter = clutter.result(), self.root.attach_new_node("litter")
        self._clutter.root.reparent_to(litter)
        litter.set_shader(load_shader("litter.vert", "scenery.frag"))
        litter.set_shader_input("litter_range", quality.clutter_range)
        litter.set_two_sided(True)
        litter.hide(SHADOW_CAMERA)
        self._clutter_range, self._radius = quality.clutter_range, planet.radius
        self._chosen_at: Vec3 | None = None

    @property
    def vertex_buffers(self) -> list[GeomVertexData]:
        """The large ones."""
        selections = *(layer.by_piece for layer in self._layers), self._clutter.cells
        return [vertices for selection in selections for vertices in selection.vertex_buffers]

    def follow(self, position: Vec3) -> None:
        if self._chosen_at is None or math.dist(position, self._chosen_at) >= _STRIDE:
            if not (self._chosen_at and self._is_aloft(self._chosen_at) and self._is_aloft(position)):
                self._choose_pieces(position)
            self._chosen_at = position
            self._clutter.show_within(position, self._clutter_range + _STRIDE)

    def show_breaks(self, scene: Scene, window_size: tuple[int, int], burst: Burst) -> None:
        """Draw the planet as it is at the scene's tick. Until this is called, it is intact."""
        if self.breaking.follow(scene, window_size, burst) and self._chosen_at:
            self._choose_pieces(self._chosen_at)

    def _is_aloft(self, position: Vec3) -> bool:
        return length(position) > self._radius + _ALOFT

    def _choose_pieces(self, position: Vec3) -> None:
        timetable, is_aloft = self.breaking.timetable, self._is_aloft(position)
        gaps, gone = self._gaps, timetable.gone
        self.outlook = gaps.overview(gone) if is_aloft else gaps.outlook(position, _STRIDE, gone)
        for layer in self._layers:
            layer.show_whole(is_aloft)
            if not is_aloft:
                layer.show_from(self.outlook, timetable.resting)
        self.breaking.choose(self.outlook, position)
        if self.sea:
            self.sea.choose(self.outlook, timetable)


class Chunks:
    """A node for each cell of a cube above the planet. A far chunk keeps only the tiers that reach over the horizon."""

    def __init__(self, shape: Shape, core: float, width: float) -> None:
        """`core` is the radius of a ball under the ground, and tags are pieces. Safe to call on a builder thread."""
        across, heights = _cells_across(core, width), lengths(shape.corners).max(axis=1)
        groups = _cells(shape.centres, across) * _TIERS + np.searchsorted(core + _TIER_HEIGHTS, heights)
        self.root = NodePath("chunks")
        self._near, self._far = self.root.attach_new_node("near"), self.root.attach_new_node("far")
        self._far.stash()
        self._nodes: list[list[Node]] = []  # for each chunk: from each tier upwards
        buffers, ups, reaches, contents = [], [], [], []
        for face, face_groups, vertices in _faces(shape, groups, _TIERS * across**2):
            buffers.append(Grouped(vertices, face.tags))
            geom_node("face", part_geom(vertices, 0, len(face))).reparent_to(self._far)
            for start, end in _runs(face_groups // _TIERS):
                bounds = (start + np.searchsorted(face_groups[start:end] % _TIERS, range(_TIERS + 1))).tolist()
                self._nodes.append([geom_node("chunk", part_geom(vertices, first, end)) for first in bounds[:-1]])
                contents.append(np.flatnonzero(np.bincount(face.tags[start:end])))
                ups.append(units(face.corners[start:end].mean(axis=(0, 1))))
                reaches.append([_reach(face.corners[first:last], ups[-1], core) for first, last in pairwise(bounds)])
        self.by_piece = Selection("moving", *buffers)
        self._ups, self._reaches = np.array(ups), np.array(reaches)
        self._contents, self._firsts = np.concatenate(contents), np.cumsum([0, *map(len, contents[:-1])])
        self._lowest, self._is_whole = np.full(len(self._nodes), _TIERS), False  # the lowest tier that each shows

    def show_from(self, outlook: Outlook, resting: Array) -> None:
        """`resting` is by piece."""
        peeks = outlook.beyond(self._ups)[:, np.newaxis] < self._reaches
        peeks &= np.logical_or.reduceat(resting[self._contents], self._firsts)[:, np.newaxis]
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
    """Small geometry that is drawn only near the viewer. One draw call covers all the cells of a face."""

    def __init__(self, shape: Shape, radius: float) -> None:
        """Safe to call on a builder thread."""
        across = _cells_across(radius, _SPOT_WIDTH)
        buffers, self._middles, self._radii = [], np.zeros((0, 3)), np.zeros(0)
        for face, cells, vertices in _faces(shape, _cells(shape.centres, across), across**2):
            starts, ends = 3 * np.array(_runs(cells)).T
            counts, points = ends - starts, face.corners.reshape(-1, 3)
            middles = np.add.reduceat(points, starts) / counts[:, np.newaxis]
            radii = np.maximum.reduceat(lengths(points - middles.repeat(counts, axis=0)), starts)
            buffers.append(Grouped(vertices, len(self._radii) + np.arange(len(counts)).repeat(counts // 3)))
            self._middles, self._radii = np.concatenate([self._middles, middles]), np.append(self._radii, radii)
        self.cells = Selection("patch", *buffers)
        self.root = self.cells.root

    def show_within(self, position: Vec3, reach: float) -> None:
        self.cells.show(lengths(self._middles - position) - self._radii < reach)


def _faces(shape: Shape, groups: Array, groups_a_face: int) -> Iterator[tuple[Shape, Array, GeomVertexData]]:
    """For each face of the cube: its triangles in the order of their groups, those groups, and a vertex buffer.

    One buffer for a whole planet would have 40 MB, which is too much to upload in one frame.
    """
    order = np.argsort(groups.astype(np.int16), kind="stable")  # a radix sort
    for start, end in _runs(groups[order] // groups_a_face):
        face = shape.only(order[start:end])
        yield face, groups[order[start:end]], shape_vertices(face, piece=face.tags)


def _reach(corners: Array, up: Array, core: float) -> float:
    """The angle from `up` to the furthest place on the core that any of these can be seen from."""
    points = corners.reshape(-1, 3)
    heights = lengths(points)
    angles = np.arccos(np.clip(dots(points, up) / heights, -1.0, 1.0)) + np.arccos(np.minimum(core / heights, 1.0))
    return float(angles.max(initial=-math.inf))


def _cells_across(radius: float, width: float) -> int:
    return math.ceil(radius * math.pi / 2 / width)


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
