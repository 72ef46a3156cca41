"""From numpy arrays to Panda3D geometry, without a loop over vertices.

model = shape_node("pawn", shape, part=shape.tags)     # `in float part;` in the vertex shader
model.reparent_to(context.scene)
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    PandaNode,
)

from game.core.arrays import face_normals
from game.core.kernels import Array
from game.core.shapes import Shape

_CONTENTS = {"vertex": Geom.C_point, "normal": Geom.C_normal, "color": Geom.C_color, "texcoord": Geom.C_texcoord}

BUILDERS = ThreadPoolExecutor(thread_name_prefix="geometry")
"""For building in the background. Python waits for these threads at exit: ending one inside Panda3D aborts the game."""


def make_geom(**columns: Array) -> Geom:
    """Loose triangles, from columns as `make_vertices` takes them."""
    return part_geom(make_vertices(**columns), 0, len(columns["vertex"]) // 3)


def make_vertices(**columns: Array) -> GeomVertexData:
    """Vertex data from arrays that have a row for each vertex.

    A shader sees `vertex`, `normal`, `color` and `texcoord` as p3d_Vertex, p3d_Normal, p3d_Color and
    p3d_MultiTexCoord0, and other columns by their names, as floats. `color` may be four uint8.
    """
    count = len(columns["vertex"])
    layout, fields = GeomVertexArrayFormat(), []
    for name, values in columns.items():
        is_bytes = name == "color" and values.dtype == np.uint8
        width = values.shape[1] if values.ndim > 1 else 1
        number: Any = Geom.NT_uint8 if is_bytes else Geom.NT_float32
        contents: Any = _CONTENTS.get(name, Geom.C_other)
        layout.add_column(name, width, number, contents)
        fields.append((name, "u1" if is_bytes else "f4", values.shape[1:]))
    data = GeomVertexData("", GeomVertexFormat.register_format(GeomVertexFormat(layout)), Geom.UH_static)
    if count:
        data.unclean_set_num_rows(count)
        rows = np.frombuffer(memoryview(data.modify_array(0)).cast("B"), np.dtype(fields))  # type: ignore[arg-type]
        for name, values in columns.items():
            rows[name] = values
    return data


def part_geom(vertices: GeomVertexData, start: int, end: int) -> Geom:
    """The loose triangles from `start` up to `end`."""
    geom, primitive = Geom(vertices), GeomTriangles(Geom.UH_static)
    if end > start:
        primitive.add_consecutive_vertices(3 * start, 3 * (end - start))
        geom.add_primitive(primitive)
    return geom


def shape_geom(shape: Shape, **per_triangle: Array) -> Geom:
    """A shape with its face normals and colours, and any further columns that have a row for each triangle."""
    columns = {"normal": face_normals(shape.corners), "color": shape.colours, **per_triangle}
    per_vertex = {name: values.repeat(3, axis=0) for name, values in columns.items()}
    return make_geom(vertex=shape.corners.reshape(-1, 3), **per_vertex)


def welded_geom(shape: Shape, **per_triangle: Array) -> Geom:
    """As `shape_geom`, but with no normals, so that faces can share their corners: a fifth as many to transform."""
    columns = {name: values.repeat(3, axis=0) for name, values in {"color": shape.colours, **per_triangle}.items()}
    return indexed_geom(vertex=shape.corners.reshape(-1, 3).astype(np.float32), **columns)


def indexed_geom(**columns: Array) -> Geom:
    """As `make_geom`, with equal vertices kept once."""
    _, firsts, indices = np.unique(np.column_stack([*columns.values()]), True, True, axis=0)
    return chosen_geom(make_vertices(**{name: values[firsts] for name, values in columns.items()}), indices)


def chosen_geom(vertices: GeomVertexData, indices: Array) -> Geom:
    """Each three of `indices` name the corners of a triangle."""
    geom, primitive = Geom(vertices), GeomTriangles(Geom.UH_static)
    primitive.set_index_type(Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(indices.astype(np.uint32).tobytes())
    geom.add_primitive(primitive)
    return geom


def geom_node(name: str, geom: Geom) -> "NodePath[PandaNode]":
    node = GeomNode(name)
    node.add_geom(geom)
    return NodePath(node)


def shape_node(name: str, shape: Shape, **per_triangle: Array) -> "NodePath[PandaNode]":
    return geom_node(name, shape_geom(shape, **per_triangle))


def never_cull(path: "NodePath[PandaNode]") -> None:
    """For geometry that its shader moves, so that Panda3D cannot know where it is."""
    path.node().set_bounds(OmniBoundingVolume())
    path.node().set_final(True)
