"""Draws all the characters, with one instanced call for each mesh in use."""

import numpy as np
from panda3d.core import ColorWriteAttrib, DepthTestAttrib, Geom, TransparencyAttrib

from game.client.frame import Scene
from game.core.kernels import Table, dtype_of
from game.core.shapes import Shape
from game.core.vec import Vec3
from game.sim.net_state import Archetype, Bone
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import PARTS
from game.tuning.tuning import Tuning
from game.view.characters.meshes import meshes_of
from game.view.characters.outfits import strips_of_cast, worn_in
from game.view.characters.packing import MESHES, PLAIN_PLAYER, InstanceLook, MeshLayer, Packing
from game.view.characters.tint_masks import tint_masks_of
from game.view.characters.weapon_visuals import HILT, weapon_table_of
from game.view.characters.worn import HEADROOM, Worn
from game.view.render.context import RenderContext
from game.view.render.geoms import Node, geom_node, never_cull, strip_geom, welded_geom
from game.view.render.shaders import Buffer, FloatInput, VectorInput, load_shader
from game.view.world.sun import SHADOW_CAMERA

_ROW_BYTES = PARTS * dtype_of(Bone).itemsize
_LOOK_BYTES = dtype_of(InstanceLook).itemsize

_Posed = tuple[Table[PosedCharacter], float, Table[PosedCharacter], float]  # and the ghost, each with its opacity

_welded: dict[int, tuple[Shape, Geom]] = {}


class _Instances:
    """One mesh in one layer."""

    def __init__(self, parent: Node, mesh: Node, layer: int, vertex_shader: str) -> None:
        self._node = parent.attach_new_node("instances")
        self._first = FloatInput(self._node, "first_look")
        self._count = 0
        self._node.stash()
        surface = mesh.copy_to(self._node)
        if layer == MeshLayer.SOLID:
            return
        # Depth first, so that only the nearest surface is blended and no limb shows through another.
        depth = mesh.copy_to(self._node)
        depth.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        depth.set_bin("fixed", -2 * layer)
        surface.set_bin("fixed", -2 * layer + 1)
        surface.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
        surface.set_transparency(TransparencyAttrib.M_alpha)
        surface.hide(SHADOW_CAMERA)
        if layer == MeshLayer.GHOST:
            for node in (surface, depth):
                node.set_shader(load_shader(vertex_shader, "ghost.frag"))
            depth.hide(SHADOW_CAMERA)

    def add_outline(self, mesh: Node) -> Node:
        """A pass that shows only occluded pixels. It starts stashed."""
        outline = mesh.copy_to(self._node)
        outline.set_shader(load_shader("outline.vert", "outline.frag"))
        outline.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_greater))
        outline.set_depth_write(False)
        outline.set_transparency(TransparencyAttrib.M_alpha)
        outline.set_bin("fixed", -2 * len(MeshLayer))
        outline.hide(SHADOW_CAMERA)
        outline.stash()
        return outline

    def show(self, first: int, count: int) -> None:
        self._first.set(first)
        if count == self._count:
            return
        if not count:
            self._node.stash()  # to Panda3D, a count of 0 means one that is not instanced
        else:
            self._node.set_instance_count(count)
            if not self._count:
                self._node.unstash()
        self._count = count


def geoms_of(tuning: Tuning) -> dict[int, Geom]:
    """`meshes_of` it, ready to draw. Welding them is too slow for a frame, so all renderers share them."""
    meshes = meshes_of(tuning)
    for index, shape in meshes.items():
        if index not in _welded or _welded[index][0] is not shape:
            _welded[index] = shape, welded_geom(shape, part=shape.tags, dye=tint_masks_of(shape))
    return {index: _welded[index][1] for index in meshes}


def _players(plain: bool) -> Node:
    """The mesh that takes the shape of any character and hat."""
    strips = strips_of_cast(plain)
    mesh = geom_node("players", strip_geom(strips.body_length + strips.hat_length))
    mesh.set_shader(load_shader("player.vert", "character.frag"))
    mesh.set_shader_input("strip_layout", (strips.body_length, strips.hat_length, strips.first_hat))
    Buffer(mesh, "strips").write(strips.texels.tobytes())
    return mesh


class CharacterRenderer:
    def __init__(self, context: RenderContext, parent: Node) -> None:
        self._context, self._root = context, parent.attach_new_node("characters")
        self._root.set_shader(load_shader("character.vert", "character.frag"))
        self._root.set_shader_inputs(parts=PARTS, hilt=HILT)
        self._own_feet = VectorInput(self._root, "own_feet")
        self._own_feet.set((0.0, 0.0, 1.0))
        never_cull(self._root)
        self._bones, self._looks = Buffer(self._root, "bones"), Buffer(self._root, "looks")
        self._packing = packing = Packing()
        self._bone_bytes = packing.bones.view(np.uint8).data.cast("B")
        self._look_bytes = packing.looks.view(np.uint8).data.cast("B")
        self._tuning: Tuning | None = None
        self._instances: dict[int, _Instances] = {}  # by batch
        self._outlines: list[Node] = []
        self._ends, self._outlined = list[int](), False

    def show(self, scene: Scene) -> None:
        view, self._packing.worn = scene.viewpoint, worn_in(scene.players)
        HEADROOM[:] = self._packing.worn["headroom"]
        if scene.ghost_opacity and len(scene.characters):
            self._own_feet.set(scene.characters["root"][0].tolist())
        self._show((scene.characters, view.own_opacity, scene.ghost, scene.ghost_opacity), scene.tuning, view.position)

    def show_posed(self, characters: Table[PosedCharacter], worn: Table[Worn], tuning: Tuning, eye: Vec3) -> None:
        """Characters that belong to no scene."""
        self._packing.worn = worn
        self._show((characters, 1.0, characters[:0], 0.0), tuning, eye)

    def _show(self, posed: _Posed, tuning: Tuning, eye: Vec3) -> None:
        built = self._tuning
        if tuning is not built:
            if built is None or (tuning.skeleton, tuning.species) != (built.skeleton, built.species):
                self._build(tuning)
            self._tuning = tuning
        rows = self._packing.pack(*posed, weapon_table_of(tuning), eye, self._context.plain_beyond)
        self._bones.write(self._bone_bytes[: rows * _ROW_BYTES])
        self._looks.write(self._look_bytes[: 2 * rows * _LOOK_BYTES])
        ends = self._packing.ends.tolist()
        if ends != self._ends:
            self._ends = ends
            for batch, instances in self._instances.items():
                instances.show(ends[batch - 1], ends[batch] - ends[batch - 1])

    def show_outlines(self, wanted: bool) -> None:
        """Turn on or off the outlines of occluded players."""
        if wanted != self._outlined:
            self._outlined = wanted
            for outline in self._outlines:
                (outline.unstash if wanted else outline.stash)()

    def _build(self, tuning: Tuning) -> None:
        self._root.node().remove_all_children()
        self._instances, self._ends, self._outlines, self._outlined = {}, [], [], False
        self._packing.archetypes = len(tuning.species.rows)
        meshes = {Archetype.PLAYER.value: _players(plain=False), PLAIN_PLAYER: _players(plain=True)}
        for index, geom in geoms_of(tuning).items():
            meshes[index] = geom_node(f"mesh {index}", geom)
        for index, mesh in meshes.items():
            is_player = index in (Archetype.PLAYER, PLAIN_PLAYER)
            vertex_shader = "player.vert" if is_player else "character.vert"
            for layer in MeshLayer:
                self._instances[layer * MESHES + index] = _Instances(self._root, mesh, layer, vertex_shader)
            if is_player:
                self._outlines.append(self._instances[index].add_outline(mesh))
