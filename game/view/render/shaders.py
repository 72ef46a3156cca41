"""Shaders from assets/shaders. They are GLSL 3.30, with no `#version` line, and may `#include "a_file.glsl"`.

To be lit, fogged, shadowed and tone-mapped like the world, hang a node under `RenderContext.scene` and give it
`load_shader("mine.vert", "lit.frag")`. The vertex shader ends with `pass_surface(...)`, as lit.vert does.
A fragment shader of your own includes lighting.glsl and calls `shade`. The shadow map is drawn with the same
shaders, so project with `p3d_ViewProjectionMatrix` or its relatives, never with a matrix of your own.
List each pair in programs.py too.

Inputs that change often are arrays: writing into one is far cheaper than setting an input again.
"""

import re
import struct
from collections.abc import Iterable, Sequence
from functools import cache

from panda3d.core import GeomEnums, PTA_float, PTA_LVecBase3f, PTA_LVecBase4f, Shader, Texture

import assets
from game.core.vec import Vec3
from game.view.render.geoms import Node

_FOLDER = assets.ROOT / "shaders"
_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)

_macros: dict[str, bool] = {}

_VECTOR, _FLOAT = struct.Struct("3f"), struct.Struct("f")
_TEXEL_BYTES = 16
_LEAST_BYTES = 1024
_WORLD_DEFINITION = re.compile(r"^#define (\w+) world\[(\d+)\]", re.MULTILINE)


def set_macro(name: str, on: bool) -> None:
    """Define a macro for `#if`, in shaders that are loaded from now on. Software rendering pays for a run-time `if`."""
    _macros[name] = on


def load_shader(vertex_name: str, fragment_name: str) -> Shader:
    """A shader from two file names, such as "lit.vert" and "lit.frag". Load it after opening the context."""
    header = "#version 330\n" + "".join(f"#define {name} {on:d}\n" for name, on in _macros.items())
    return _read_shader(header, vertex_name, fragment_name)


@cache
def _read_shader(header: str, vertex_name: str, fragment_name: str) -> Shader:
    vertex, fragment = (header + _expand(name, set()) for name in (vertex_name, fragment_name))
    return Shader.make(Shader.SL_GLSL, vertex, fragment)


def _expand(name: str, included: set[str]) -> str:
    if name in included:
        return ""
    included.add(name)
    return _INCLUDE.sub(lambda line: _expand(line[1], included), (_FOLDER / name).read_text(encoding="utf-8"))


class WorldInputs:
    """The uniforms that world.glsl defines, for everything beneath a node."""

    def __init__(self, node: Node) -> None:
        source = (_FOLDER / "world.glsl").read_text(encoding="utf-8")
        self._offsets = {name: int(index) * _TEXEL_BYTES for name, index in _WORLD_DEFINITION.findall(source)}
        self._array = PTA_LVecBase4f.empty_array(len(self._offsets))
        self._memory = memoryview(self._array).cast("B")  # type: ignore[arg-type]
        node.set_shader_input("world", self._array)

    def set_vector(self, name: str, value: Iterable[float]) -> None:
        _VECTOR.pack_into(self._memory, self._offsets[name], *value)

    def set_float(self, name: str, value: float) -> None:
        _FLOAT.pack_into(self._memory, self._offsets[name], value)

    def vector(self, name: str) -> Vec3:
        return Vec3(*_VECTOR.unpack_from(self._memory, self._offsets[name]))


class VectorInput:
    """A `uniform vec3` for everything beneath a node."""

    def __init__(self, node: Node, name: str) -> None:
        self._array = PTA_LVecBase3f.empty_array(1)
        self._memory = memoryview(self._array).cast("B")  # type: ignore[arg-type]
        node.set_shader_input(name, self._array)

    def set(self, value: Sequence[float]) -> None:
        _VECTOR.pack_into(self._memory, 0, *value)


class FloatInput:
    """A `uniform float` for everything beneath a node."""

    def __init__(self, node: Node, name: str) -> None:
        self._array = PTA_float.empty_array(1)
        node.set_shader_input(name, self._array)

    def set(self, value: float) -> None:
        self._array[0] = value


class Buffer:
    """A `samplerBuffer`. Panda3D uploads a changed texture whole, so its size is kept close to that of the data."""

    def __init__(self, node: Node, name: str) -> None:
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
