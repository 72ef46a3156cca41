"""Instanced drawing: many copies of one mesh in one draw call. Each is a row of floats that its shader reads."""

import math
import struct
from collections import deque
from itertools import compress

import numpy as np
from panda3d.core import ColorBlendAttrib, Geom, Shader

from game.core.kernels import Array, new_table
from game.core.quat import Quat
from game.core.shapes import Shape
from game.core.vec import Vec3
from game.view.effects.instance_buffer import ROW_FLOATS as ROW_FLOATS
from game.view.effects.instance_buffer import Colour as Colour
from game.view.effects.instance_buffer import InstanceBuffer, Motion
from game.view.render.geoms import Node, attach_shaded, indexed_geom, welded_geom
from game.view.render.shaders import Buffer, FloatInput, load_shader

_WARM_UP_FRAMES = 2  # for which a new batch is drawn though empty, so that its shader is ready for the first shot
_SPARE_VERTICES = 256  # of blank rows: a change of the number of instances costs more than drawing these
_SQUARES = 32  # in an instance, as squares.glsl has it: a software renderer pays for each instance
_SWEEP_SECONDS = 0.25


class Batch:
    _rows_in_instance = 1

    def __init__(self, parent: Node, geom: Geom, shader: Shader, capacity: int, row_floats: int = ROW_FLOATS) -> None:
        """A row of zeros must draw nothing."""
        self.layout = struct.Struct(f"{row_floats}f")
        self._capacity = capacity
        self._step = max(_SPARE_VERTICES // geom.get_primitive(0).get_num_vertices(), 1) * self._rows_in_instance
        self._rows: list[bytes | memoryview] = []
        self._uploaded, self._drawn, self._warm_up = b"", -1, _WARM_UP_FRAMES
        buffers = new_table(InstanceBuffer, 1)
        self.buffer = buffers[0]
        """Kernels write rows here. Those are drawn before the rows from `add` and `extend`."""
        self._buffer_count, self._buffer_rows = buffers["count"].data, buffers["rows"]["values"][0].data.cast("B")
        self.node = attach_shaded(parent, "batch", geom, shader)
        self._texture = Buffer(self.node, "rows")

    @property
    def additions(self) -> int:
        """It rises with each call of `add` or `extend`, and with each row from a kernel, until the next flush."""
        return len(self._rows) + self._buffer_count[0]

    def add(self, *row: float) -> None:
        self._rows.append(self.layout.pack(*row))

    def extend(self, rows: Array | bytes) -> None:
        self._rows.append(rows if isinstance(rows, bytes) else rows.astype(np.float32, copy=False).tobytes())

    def flush(self) -> None:
        """Show what was added since the last flush, in that order, as far as there is room."""
        if written := self._buffer_count[0]:
            self._rows.insert(0, self._buffer_rows[: written * self.layout.size])
            self._buffer_count[0] = 0
        elif not (self._rows or self._drawn):
            return
        data = b"".join(self._rows)
        self._rows.clear()
        if data != self._uploaded or self._warm_up >= 0:
            self._uploaded, self._warm_up = data, max(self._warm_up - 1, -1)
            self._show(data[: self._capacity * self.layout.size])

    def blend(self, order: int) -> "Batch":
        """Draw it after all opaque geometry, by rising `order`. Its shader must write premultiplied alpha."""
        self.node.set_bin("fixed", order)
        blend = ColorBlendAttrib
        self.node.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
        return self

    def _show(self, data: bytes) -> None:
        count = len(data) // self.layout.size or int(self._warm_up >= 0)
        if not count:
            self._drawn = 0
            self.node.stash()  # to Panda3D, a count of 0 means one that is not instanced
            return
        if not count <= self._drawn < count + 2 * self._step - 1:
            if not self._drawn:
                self.node.unstash()
            self._drawn = -(-count // self._step) * self._step
            self.node.set_instance_count(self._drawn // self._rows_in_instance)
        self._texture.write(data.ljust(self._drawn * self.layout.size, b"\0"))


class Squares(Batch):
    """A square for each row. Its vertex shader includes squares.glsl."""

    _rows_in_instance = _SQUARES

    def __init__(self, parent: Node, shader: Shader, capacity: int) -> None:
        super().__init__(parent, square(_SQUARES), shader, capacity)


class InstancedProps(Batch):
    """Small opaque props. Each shows only those triangles of `shape` that are tagged with its variant."""

    def __init__(self, parent: Node, shape: Shape, capacity: int) -> None:
        geom = welded_geom(shape, variant=shape.tags)
        super().__init__(parent, geom, load_shader("trinket.vert", "trinket.frag"), capacity)

    def add_prop(self, position: Vec3, rotation: Quat, scale: float, tint: Colour, motion: Motion) -> None:
        """A tint multiplies the mesh's colour and glow."""
        self.add(*position, scale, *rotation, *tint, *motion, 0.0, 0.0)


class Lingering:
    """Rows that their shader animates by its input `now`, so that they cost nothing between their start and end."""

    def __init__(self, batch: Batch, capacity: int) -> None:
        """Beyond `capacity`, the oldest rows are dropped. The shader must hide a row that has ended."""
        self._batch, self._now = batch, FloatInput(batch.node, "now")
        self._rows: deque[bytes] = deque(maxlen=capacity)
        self._ends: deque[float] = deque(maxlen=capacity)
        self._swept_at, self._changed = -math.inf, False

    def add(self, until: float, *row: float) -> None:
        self._rows.append(self._batch.layout.pack(*row))
        self._ends.append(until)
        self._changed = True

    def show(self, now: float) -> None:
        self._now.set(now)
        if not 0.0 <= now - self._swept_at < _SWEEP_SECONDS:
            lasting = [end > now for end in self._ends]
            self._rows = deque(compress(self._rows, lasting), self._rows.maxlen)
            self._ends = deque(compress(self._ends, lasting), self._ends.maxlen)
            self._swept_at, self._changed = now, True
        if self._changed:
            self._changed = False
            self._batch.extend(b"".join(self._rows))
            self._batch.flush()

    def clear(self) -> None:
        self._rows.clear()
        self._ends.clear()
        self._changed = True


def square(copies: int = 1) -> Geom:
    """From -1 to 1 along x and y. Copies of it are numbered along z."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]
    return indexed_geom(vertex=np.array([(x, y, copy) for copy in range(copies) for x, y in corners], float))
