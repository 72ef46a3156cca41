"""Shader inputs that change often. Writing into an array is far cheaper than setting an input again."""

import re
import struct
from collections.abc import Iterable, Sequence

from panda3d.core import GeomEnums, NodePath, PandaNode, PTA_float, PTA_LVecBase3f, PTA_LVecBase4f, Texture

import assets

_VECTOR, _FLOAT = struct.Struct("3f"), struct.Struct("f")
_TEXEL_BYTES = 16
_LEAST_BYTES = 1024
_WORLD_DEFINITION = re.compile(r"^#define (\w+) world\[(\d+)\]", re.MULTILINE)


class WorldInputs:
    """The uniforms that world.glsl defines, for everything beneath a node."""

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


class Buffer:
    """A `samplerBuffer`. Panda3D uploads a changed texture whole, so its size is kept close to that of the data."""

    def __init__(self, node: "NodePath[PandaNode]", name: str) -> None:
        self._texture, self._size = Texture(name), 0
        self.write(b"")
        node.set_shader_input(name, self._texture)

    def write(self, data: bytes | memoryview) -> None:
        needed = max(len(data), _LEAST_BYTES)
        if not needed <= self._size <= 4 * needed:
            self._size = 1 << (needed - 1).bit_length()
            self._texture.setup_buffer_texture(
                self._size // _TEXEL_BYTES, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic
            )
        memoryview(self._texture.modify_ram_image())[: len(data)] = data  # type: ignore[arg-type]

    def read(self) -> bytes:
        return bytes(self._texture.get_ram_image())
