"""One draw call for a changing choice from a large mesh. What is not chosen costs nothing to draw."""

from copy import copy

import numpy as np
from panda3d.core import GeomNode, GeomVertexData, NodePath

from game.core.kernels import Array
from game.view.render.geoms import Node, chosen_geom, never_cull

_NOTHING = np.zeros(3)  # a triangle with no area


class Selection:
    def __init__(self, name: str, vertices: GeomVertexData, groups: Array, triangles: Array | None = None) -> None:
        """`groups` numbers the group of each triangle. `triangles` are rows of indices, if they share their corners.

        Until the first `show` it draws nothing visible, which readies its shader. Safe to call on a builder thread.
        """
        order = np.argsort(groups, kind="stable").astype(np.uint32)
        corners = 3 * order[:, np.newaxis] + np.arange(3, dtype=np.uint32) if triangles is None else triangles[order]
        self._vertices, self._corners = vertices, corners.astype(np.uint32, copy=False)
        self._bounds = np.append(0, np.cumsum(np.bincount(groups)))
        self._begin(name)

    def twin(self, name: str) -> "Selection":
        """Another choice from the same mesh."""
        twin = copy(self)
        twin._begin(name)
        return twin

    def _begin(self, name: str) -> None:
        self._node = GeomNode(name)
        self._shown: list[list[int]] | None = None
        if len(self._corners):
            self._node.add_geom(chosen_geom(self._vertices, _NOTHING))
        self.root: Node = NodePath(self._node)
        never_cull(self.root)

    def show(self, wanted: Array) -> None:
        """`wanted` has a flag for each group."""
        flags = np.zeros(len(self._bounds) + 1, np.bool_)
        flags[1:-1] = wanted[: len(self._bounds) - 1]
        runs = self._bounds[np.flatnonzero(flags[1:] != flags[:-1])].reshape(-1, 2).tolist()  # of chosen triangles
        if runs == self._shown:
            return
        self._shown = runs
        self._node.remove_all_geoms()
        if parts := [self._corners[start:end] for start, end in runs if start < end]:
            self._node.add_geom(chosen_geom(self._vertices, np.concatenate(parts)))
