"""A changing choice from a large mesh, in one draw call for each vertex buffer. What is not chosen costs nothing."""

from copy import copy

import numpy as np
from panda3d.core import Geom, GeomNode, GeomVertexData, NodePath

from game.core.kernels import Array
from game.view.render.geoms import Node, chosen_geom, never_cull

_NOTHING = np.zeros(3)  # a triangle with no area


class Grouped:
    """The triangles of one vertex buffer, sorted by group."""

    def __init__(self, vertices: GeomVertexData, groups: Array, triangles: Array | None = None) -> None:
        """`groups` numbers the group of each triangle. `triangles` are rows of indices, if they share their corners."""
        order = np.argsort(groups, kind="stable").astype(np.uint32)
        corners = 3 * order[:, np.newaxis] + np.arange(3, dtype=np.uint32) if triangles is None else triangles[order]
        self.vertices, self._corners = vertices, corners.astype(np.uint32, copy=False)
        sizes = np.bincount(groups)
        self.groups = np.flatnonzero(sizes)
        self._bounds = np.append(0, np.cumsum(sizes[self.groups]))

    def geom_of(self, chosen: Array) -> Geom | None:
        """`chosen` has a flag for each of `groups`."""
        runs = self._bounds[np.flatnonzero(np.diff(chosen, prepend=False, append=False))].reshape(-1, 2).tolist()
        parts = [self._corners[start:end] for start, end in runs]
        return chosen_geom(self.vertices, np.concatenate(parts)) if parts else None


class Selection:
    def __init__(self, name: str, *buffers: Grouped) -> None:
        """Until the first `show` it draws nothing visible, which readies its shader. Safe on a builder thread."""
        self._buffers = [buffer for buffer in buffers if len(buffer.groups)]
        self._begin(name)

    @property
    def vertex_buffers(self) -> list[GeomVertexData]:
        return [buffer.vertices for buffer in self._buffers]

    def twin(self, name: str) -> "Selection":
        """Another choice from the same mesh."""
        twin = copy(self)
        twin._begin(name)
        return twin

    def show(self, wanted: Array) -> None:
        """`wanted` has a flag for each group. Only the buffers whose choice has changed get new indices."""
        has_changed = False
        for index, buffer in enumerate(self._buffers):
            chosen = wanted[buffer.groups]
            if (flags := chosen.tobytes()) != self._shown[index]:
                self._shown[index], self._geoms[index], has_changed = flags, buffer.geom_of(chosen), True
        if has_changed:
            self._attach_geoms()

    def _begin(self, name: str) -> None:
        self._node = GeomNode(name)
        self._shown = [b""] * len(self._buffers)
        self._geoms: list[Geom | None] = [chosen_geom(buffer.vertices, _NOTHING) for buffer in self._buffers]
        self._attach_geoms()
        self.root: Node = NodePath(self._node)
        never_cull(self.root)

    def _attach_geoms(self) -> None:
        self._node.remove_all_geoms()
        for geom in self._geoms:
            if geom is not None:
                self._node.add_geom(geom)
