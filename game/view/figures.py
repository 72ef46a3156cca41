"""Draws all the characters, with one instanced call for each mesh in use."""

from typing import Generic, TypeVar, cast

import numpy as np
from panda3d.core import (
    ColorWriteAttrib,
    DepthTestAttrib,
    GeomEnums,
    NodePath,
    PandaNode,
    Texture,
    TransparencyAttrib,
)

from game.client.frame import Scene
from game.core.kernels import Table, dtype_of
from game.sim.figure import Archetype, Body
from game.sim.limits import MAX_CHARACTERS
from game.tuning.skeleton import PARTS, Skeleton
from game.tuning.tuning import Tuning
from game.view.dyes import dyes_of
from game.view.figure_meshes import figure_mesh
from game.view.figure_packing import MESHES, Layer, Look, pack_bodies, pack_looks
from game.view.geoms import never_cull, shape_node
from game.view.shaders import load_shader
from game.view.stage import Stage
from game.view.sun import SHADOW_CAMERA
from game.view.uniforms import FloatInput
from game.view.weapon_meshes import HILT, weapon_mesh

T = TypeVar("T")

_ROWS = MAX_CHARACTERS + 1  # and the ghost
_TEXEL_BYTES = 16


class _Buffer(Generic[T]):
    """A table of records that shaders read as a buffer texture."""

    def __init__(self, node: "NodePath[PandaNode]", name: str, declaration: type[T], *shape: int) -> None:
        self._dtype, self._shape = dtype_of(cast(type, declaration)), shape
        self._texture = Texture(name)
        texels = int(np.prod(shape)) * self._dtype.itemsize // _TEXEL_BYTES
        self._texture.setup_buffer_texture(texels, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic)
        self._texture.make_ram_image()
        node.set_shader_input(name, self._texture)

    def modify(self) -> Table[T]:
        return self._table(self._texture.modify_ram_image())

    def read(self) -> Table[T]:
        return self._table(self._texture.get_ram_image())

    def _table(self, image: object) -> Table[T]:
        return cast(Table[T], np.frombuffer(cast(bytes, image), self._dtype).reshape(self._shape))


class _Instances:
    """One mesh in one layer."""

    def __init__(self, parent: "NodePath[PandaNode]", mesh: "NodePath[PandaNode]", layer: int) -> None:
        self._node = parent.attach_new_node("instances")
        self._first = FloatInput(self._node, "first_look")
        self._count = 0
        self._node.hide()
        surface = mesh.copy_to(self._node)
        if layer == Layer.SOLID:
            return
        # Depth first, so that only the nearest surface is blended and no limb shows through another.
        depth = mesh.copy_to(self._node)
        depth.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        depth.set_bin("fixed", -2 * layer)
        surface.set_bin("fixed", -2 * layer + 1)
        surface.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
        surface.set_transparency(TransparencyAttrib.M_alpha)
        surface.hide(SHADOW_CAMERA)
        if layer == Layer.GHOST:
            depth.hide(SHADOW_CAMERA)

    def show(self, first: int, count: int) -> None:
        self._first.set(first)
        if count == self._count:
            return
        self._count = count
        if count:
            self._node.set_instance_count(count)
            self._node.show()
        else:
            self._node.hide()  # to Panda3D, a count of 0 means one that is not instanced


class Figures:
    def __init__(self, stage: Stage) -> None:
        self._root = stage.scene.attach_new_node("figures")
        self._root.set_shader(load_shader("figure.vert", "figure.frag"))
        self._root.set_shader_input("parts", PARTS)
        self._root.set_shader_input("hilt", HILT)
        never_cull(self._root)
        self._bodies = _Buffer(self._root, "bodies", Body, _ROWS, PARTS)
        self._looks = _Buffer(self._root, "looks", Look, 2 * _ROWS)
        self._tuning: Tuning | None = None
        self._instances: dict[tuple[int, int], _Instances] = {}
        self._characters = 0

    def show(self, scene: Scene) -> None:
        if scene.tuning is not self._tuning:
            self._tuning = scene.tuning
            self._build(scene.tuning.skeleton)
        self._characters, bodies = len(scene.characters), self._bodies.modify()
        pack_bodies(scene.characters, bodies)
        pack_bodies(scene.ghost, bodies[self._characters :])
        looks, batches = pack_looks(scene)
        self._looks.modify()[: len(looks)] = looks
        ranges = {(batch.layer, batch.mesh): (batch.first, batch.instances) for batch in batches}
        for key, instances in self._instances.items():
            instances.show(*ranges.get(key, (0, 0)))

    def uploaded(self) -> Table[Body]:
        """The (characters, parts) transforms of the last scene, read back from the texture that is drawn."""
        return self._bodies.read()[: self._characters].copy()

    def _build(self, skeleton: Skeleton) -> None:
        self._root.node().remove_all_children()
        for index, kind in enumerate(MESHES):
            if kind is Archetype.ABSENT:
                continue
            shape = figure_mesh(kind, skeleton) if isinstance(kind, Archetype) else weapon_mesh(kind)
            mesh = shape_node(kind.name.lower(), shape, part=shape.tags, dye=dyes_of(shape))
            for layer in Layer:
                self._instances[layer, index] = _Instances(self._root, mesh, layer)
