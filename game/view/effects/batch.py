"""Many copies of one mesh in one draw call. Each copy is a row of 16 numbers, which its shader reads."""

import struct

import numpy as np
from panda3d.core import ColorBlendAttrib, Geom, GeomEnums, NodePath, PandaNode, Shader, Texture

from game.core.kernels import Array
from game.view.geoms import geom_node, make_geom, never_cull

ROW_FLOATS = 16
_ROW = struct.Struct(f"{ROW_FLOATS}f")
_TEXELS_IN_ROW = ROW_FLOATS // 4

Colour = tuple[float, float, float, float]  # a display colour and its opacity


class Batch:
    def __init__(self, parent: "NodePath[PandaNode]", geom: Geom, shader: Shader, capacity: int) -> None:
        self._capacity = capacity
        self._rows: list[bytes] = []
        self._count = 0
        self._texture = Texture("rows")
        self._texture.setup_buffer_texture(
            capacity * _TEXELS_IN_ROW, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic
        )
        self.node = geom_node("batch", geom)
        self.node.reparent_to(parent)
        self.node.set_shader(shader)
        self.node.set_shader_input("rows", self._texture)
        never_cull(self.node)

    def add(self, *row: float) -> None:
        self._rows.append(_ROW.pack(*row))

    def extend(self, rows: Array) -> None:
        self._rows.append(rows.astype(np.float32, copy=False).tobytes())

    def flush(self) -> None:
        """Show what was added since the last flush, in that order, as far as there is room."""
        # An empty batch draws one row of zeros, which covers nothing. So its shader is ready before the first shot.
        data = b"".join(self._rows)[: self._capacity * _ROW.size] or bytes(_ROW.size)
        self._rows.clear()
        memoryview(self._texture.modify_ram_image())[: len(data)] = data  # type: ignore[arg-type]
        if self._count != len(data) // _ROW.size:
            self._count = len(data) // _ROW.size
            self.node.set_instance_count(self._count)

    def blend(self, order: int) -> "Batch":
        """Draw it after all solid things, by rising `order`. Its shader multiplies colour by opacity."""
        self.node.set_bin("fixed", order)
        self.node.set_attrib(
            ColorBlendAttrib.make(
                ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_alpha
            )
        )
        return self


def square() -> Geom:
    """From -1 to 1 along x and y."""
    return make_geom(vertex=np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, -1, 0), (1, 1, 0), (-1, 1, 0)], float))
