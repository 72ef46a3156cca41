"""Shader inputs that change often. Writing into an array is far cheaper than setting an input again."""

import re
import struct
from collections.abc import Iterable, Sequence

from panda3d.core import NodePath, PandaNode, PTA_float, PTA_LVecBase3f, PTA_LVecBase4f

import assets

_VECTOR, _FLOAT = struct.Struct("3f"), struct.Struct("f")
_TEXEL_BYTES = 16
_WORLD_DEFINITION = re.compile(r"^#define (\w+) world\[(\d+)\]", re.MULTILINE)


class WorldInputs:
    """Those that world.glsl names, for everything beneath a node."""

    def __init__(self, node: "NodePath[PandaNode]") -> None:
        source = (assets.ROOT / "shaders" / "world.glsl").read_text(encoding="utf-8")
        self._offsets = {name: int(index) * _TEXEL_BYTES for name, index in _WORLD_DEFINITION.findall(source)}
        self._array = PTA_LVecBase4f.empty_array(len(self._offsets))
        self._memory = memoryview(self._array).cast("B")  # type: ignore[arg-type]
        node.set_shader_input("world", self._array)

    def set_vector(self, name: str, value: Iterable[float]) -> None:
        _VECTOR.pack_into(self._memory, self._offsets[name], *value)

    def set_float(self, name: str, value: float) -> None:
        _FLOAT.pack_into(self._memory, self._offsets[name], value)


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
