"""Shaders from assets/shaders. They are GLSL 3.30, with no `#version` line, and may `#include "a_file.glsl"`.

To be lit, fogged, shadowed and tone-mapped like the world, hang a node under `RenderContext.scene` and give it
`load_shader("mine.vert", "lit.frag")`. The vertex shader ends with `pass_surface(...)`, as lit.vert does.
A fragment shader of your own includes lighting.glsl and calls `shade`. The shadow map is drawn with the same
shaders, so project with `p3d_ViewProjectionMatrix` or its relatives, never with a matrix of your own.
"""

import re

from panda3d.core import Shader

import assets

_FOLDER = assets.ROOT / "shaders"
_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)

_macros: dict[str, bool] = {}


def set_macro(name: str, on: bool) -> None:
    """Define a macro for `#if`, in shaders that are loaded from now on. Software rendering pays for a run-time `if`."""
    _macros[name] = on


def load_shader(vertex_name: str, fragment_name: str) -> Shader:
    """A shader from two file names, such as "lit.vert" and "lit.frag". Load it after opening the context."""
    header = "#version 330\n" + "".join(f"#define {name} {on:d}\n" for name, on in _macros.items())
    vertex, fragment = (header + _expand(name, set()) for name in (vertex_name, fragment_name))
    return Shader.make(Shader.SL_GLSL, vertex, fragment)


def _expand(name: str, included: set[str]) -> str:
    if name in included:
        return ""
    included.add(name)
    return _INCLUDE.sub(lambda line: _expand(line[1], included), (_FOLDER / name).read_text(encoding="utf-8"))
