"""Draws many small opaque props of one mesh, each with its own position, size and tint."""

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath, PandaNode

from game.core.arrays import units
from game.core.kernels import Array
from game.core.quat import Quat
from game.core.shapes import Shape
from game.core.vec import Vec3
from game.view.effects.batch import ROW_FLOATS, Batch
from game.view.effects.instance_buffer import STILL, Colour, Motion
from game.view.render.geoms import welded_geom
from game.view.render.shaders import load_shader


class InstancedProps:
    def __init__(self, parent: "NodePath[PandaNode]", shape: Shape, capacity: int) -> None:
        """Each instance shows only those triangles of `shape` that are tagged with its variant."""
        geom = welded_geom(shape, variant=shape.tags)
        self._batch = Batch(parent, geom, load_shader("trinket.vert", "trinket.frag"), capacity)
        self.buffer = self._batch.buffer  # for kernels

    def add(
        self,
        positions: Array,
        rotations: Array,
        scales: ArrayLike,
        tints: ArrayLike,
        motion: Motion = STILL,
        phases: ArrayLike = 0.0,
        variants: ArrayLike = 0,
    ) -> None:
        """A tint multiplies the mesh's colour and glow. From `scales` on, one value may serve for all."""
        rows = np.empty((len(positions), ROW_FLOATS), np.float32)
        rows[:, 0:3], rows[:, 3], rows[:, 4:8], rows[:, 8:12] = positions, scales, rotations, tints
        rows[:, 12:14], rows[:, 14], rows[:, 15] = motion, phases, variants
        self._batch.extend(rows)

    def add_one(self, position: Vec3, rotation: Quat, scale: float, tint: Colour, motion: Motion) -> None:
        self._batch.add(*position, scale, *rotation, *tint, *motion, 0.0, 0.0)

    def flush(self) -> None:
        self._batch.flush()


def upright(positions: Array) -> Array:
    """Quaternions that stand things up on the planet."""
    x, y, z = units(positions).T
    rotations = np.stack([-y + 1e-6, x, np.zeros_like(x), 1.0 + z], axis=1)  # the nudge decides it at the south pole
    normalised: Array = rotations / np.sqrt((rotations * rotations).sum(axis=1, keepdims=True))
    return normalised
