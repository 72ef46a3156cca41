"""From numpy arrays to Panda3D geometry, without a loop over vertices.

geom = shape_geom(shape, part=shape.tags)     # `in float part;` in the vertex shader
geom_node("pawn", geom).reparent_to(context.scene)
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import numpy as np
from panda3d import core as p3d

from game.core.arrays import face_normals
from game.core.kernels import Array
from game.core.shapes import Shape
from game.core.vec import Vec3

Node: TypeAlias = "p3d.NodePath[p3d.PandaNode]"

_CONTENTS = {
    "vertex": p3d.Geom.C_point,
    "normal": p3d.Geom.C_normal,
    "color": p3d.Geom.C_color,
    "texcoord": p3d.Geom.C_texcoord,
}

BUILDERS = ThreadPoolExecutor(thread_name_prefix="geometry")
"""For building in the background. Python waits for these threads at exit: ending one inside Panda3D aborts the game."""


def make_geom(**columns: Array) -> p3d.Geom:
    """Loose triangles, from columns as `make_vertices` takes them."""
    return part_geom(make_vertices(**columns), 0, len(columns["vertex"]) // 3)


def make_vertices(**columns: Array) -> p3d.GeomVertexData:
    """Vertex data from arrays that have a row for each vertex.

    A shader sees `vertex`, `normal`, `color` and `texcoord` as p3d_Vertex, p3d_Normal, p3d_Color and
    p3d_MultiTexCoord0, and other columns by their names, as floats. `color` may be four uint8.
    """
    count = len(columns["vertex"])
    layout, fields = p3d.GeomVertexArrayFormat(), []
    for name, values in columns.items():
        is_bytes = name == "color" and values.dtype == np.uint8
        width = values.shape[1] if values.ndim > 1 else 1
        number: Any = p3d.Geom.NT_uint8 if is_bytes else p3d.Geom.NT_float32
        contents: Any = _CONTENTS.get(name, p3d.Geom.C_other)
        layout.add_column(name, width, number, contents)
        fields.append((name, "u1" if is_bytes else "f4", values.shape[1:]))
    vertex_format = p3d.GeomVertexFormat.register_format(p3d.GeomVertexFormat(layout))
    data = p3d.GeomVertexData("", vertex_format, p3d.Geom.UH_static)
    if count:
        data.unclean_set_num_rows(count)
        rows = np.frombuffer(memoryview(data.modify_array(0)).cast("B"), np.dtype(fields))  # type: ignore[arg-type]
        for name, values in columns.items():
            rows[name] = values
    return data


def part_geom(vertices: p3d.GeomVertexData, start: int, end: int) -> p3d.Geom:
    """The loose triangles from `start` up to `end`."""
    geom, primitive = p3d.Geom(vertices), p3d.GeomTriangles(p3d.Geom.UH_static)
    if end > start:
        primitive.add_consecutive_vertices(3 * start, 3 * (end - start))
        geom.add_primitive(primitive)
    return geom


def shape_geom(shape: Shape, **more: Array) -> p3d.Geom:
    """A shape with its face normals and colours. Further columns hold a value for each triangle or corner."""
    return part_geom(shape_vertices(shape, **more), 0, len(shape))


def shape_vertices(shape: Shape, **more: Array) -> p3d.GeomVertexData:
    columns = {"vertex": shape.corners, "normal": face_normals(shape.corners), "color": shape.colours, **more}
    return make_vertices(**{name: _per_vertex(values) for name, values in columns.items()})


def _per_vertex(values: Array) -> Array:
    return values.reshape(-1, values.shape[-1]) if values.ndim == 3 else values.repeat(3, axis=0)


def welded_geom(shape: Shape, **per_triangle: Array) -> p3d.Geom:
    """As `shape_geom`, but with no normals, so that faces can share their corners: a fifth as many to transform."""
    columns = {name: _per_vertex(values) for name, values in {"color": shape.colours, **per_triangle}.items()}
    return indexed_geom(vertex=shape.corners.reshape(-1, 3).astype(np.float32), **columns)


def indexed_geom(**columns: Array) -> p3d.Geom:
    """As `make_geom`, with equal vertices kept once."""
    _, firsts, indices = np.unique(np.column_stack([*columns.values()]), True, True, axis=0)
    return chosen_geom(make_vertices(**{name: values[firsts] for name, values in columns.items()}), indices)


def chosen_geom(vertices: p3d.GeomVertexData, indices: Array) -> p3d.Geom:
    """Each three of `indices` name the corners of a triangle."""
    geom, primitive = p3d.Geom(vertices), p3d.GeomTriangles(p3d.Geom.UH_static)
    primitive.set_index_type(p3d.Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(np.ascontiguousarray(indices, np.uint32).data.cast("B"))
    geom.add_primitive(primitive)
    return geom


def strip_geom(length: int) -> p3d.Geom:
    """One triangle strip for a shader to shape. Each vertex's x is its number."""
    geom = p3d.Geom(make_vertices(vertex=np.outer(np.arange(length), (1, 0, 0))))
    primitive = p3d.GeomTristrips(p3d.Geom.UH_static)
    primitive.add_consecutive_vertices(0, length)
    primitive.close_primitive()
    geom.add_primitive(primitive)
    return geom


def geom_node(name: str, geom: p3d.Geom) -> Node:
    node = p3d.GeomNode(name)
    node.add_geom(geom)
    return p3d.NodePath(node)


def shape_node(name: str, shape: Shape) -> Node:
    return geom_node(name, shape_geom(shape))


def attach_shaded(parent: Node, name: str, geom: p3d.Geom, shader: p3d.Shader) -> Node:
    """A new node under `parent`, for geometry that its own shader puts in place."""
    node = geom_node(name, geom)
    node.reparent_to(parent)
    node.set_shader(shader)
    never_cull(node)
    return node


def stand(node: Node, position: Vec3, forward: Vec3, up: Vec3) -> None:
    turn = p3d.LQuaternionf()
    p3d.look_at(turn, p3d.LVector3f(*forward), p3d.LVector3f(*up))
    node.set_pos_quat(p3d.LVector3f(*position), turn)


def never_cull(path: Node) -> None:
    """For geometry that its shader moves, so that Panda3D cannot know where it is."""
    path.node().set_bounds(p3d.OmniBoundingVolume())
    path.node().set_final(True)
