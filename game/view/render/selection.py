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
        self._order = np.argsort(groups, kind="stable")
        self._counts = np.bincount(groups)
        self._starts = np.cumsum(self._counts) - self._counts
        self._vertices, self._triangles = vertices, triangles
        self._begin(name)

    def twin(self, name: str) -> "Selection":
        """Another choice from the same mesh."""
        twin = copy(self)
        twin._begin(name)
        return twin

    def _begin(self, name: str) -> None:
        self._node = GeomNode(name)
        self._shown: bytes | None = None
        if len(self._order):
            self._node.add_geom(chosen_geom(self._vertices, _NOTHING))
        self.root: Node = NodePath(self._node)
        never_cull(self.root)

    def show(self, wanted: Array) -> None:
        """`wanted` has a flag for each group."""
        groups = np.flatnonzero(wanted[: len(self._counts)])
        if groups.tobytes() == self._shown:
            return
        self._shown, counts = groups.tobytes(), self._counts[groups]
        self._node.remove_all_geoms()
        if total := counts.sum():
            rows = self._order[(self._starts[groups] - (np.cumsum(counts) - counts)).repeat(counts) + np.arange(total)]
            corners = 3 * rows[:, np.newaxis] + np.arange(3) if self._triangles is None else self._triangles[rows]
            self._node.add_geom(chosen_geom(self._vertices, corners))
