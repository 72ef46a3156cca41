"""Shader inputs that change often. Writing into an array is far cheaper than setting an input again."""

import struct
from collections.abc import Sequence

from panda3d.core import NodePath, PandaNode, PTA_float, PTA_LVecBase3f

_VECTOR = struct.Struct("3f")


class VectorInput:
    """A `uniform vec3` for everything beneath a node."""

    def __init__(self, node: "NodePath[PandaNode]", name: str) -> None:
        self._array = PTA_LVecBase3f.empty_array(1)
        self._memory = memoryview(self._array).cast("B")  # type: ignore[arg-type]
        node.set_shader_input(name, self._array)

    def set(self, value: Sequence[float]) -> None:
        _VECTOR.pack_into(self._memory, 0, *value)


class FloatInput:
    """A `uniform float` for everything beneath a node."""

    def __init__(self, node: "NodePath[PandaNode]", name: str) -> None:
        self._array = PTA_float.empty_array(1)
        node.set_shader_input(name, self._array)

    def set(self, value: float) -> None:
        self._array[0] = value
