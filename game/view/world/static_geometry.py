"""The planet as it is drawn: static geometry in chunks, hidden once they sink below the horizon."""

import math

from panda3d.core import NodePath, PandaNode

from game.client.remote.culling import core_radius
from game.core.shapes import Shape, join
from game.core.vec import Vec3, length
from game.planet.baked import biome_of, paving_of, trim_of
from game.planet.planet import Planet
from game.view.expedition.plates import plates_of
from game.view.render.geoms import BUILDERS
from game.view.render.quality import Quality
from game.view.render.shaders import load_shader
from game.view.world.chunks import Chunks, Patch
from game.view.world.ground_clutter import ground_clutter
from game.view.world.sky import bin_after_opaque
from game.view.world.sun import SHADOW_CAMERA

_CHUNK_WIDTH = 45.0
_GROUND_CHUNK_WIDTH = 59.0  # its triangles are few for their area
_STRIDE = 1.5  # metres that the eye may move before the chunks are chosen again
_ALOFT = 20.0  # above this height so much is in view that whole faces of the cube are drawn


class StaticGeometry:
    def __init__(self, parent: "NodePath[PandaNode]", planet: Planet, quality: Quality) -> None:
        self.root = parent.attach_new_node("scenery")
        self.root.set_shader(load_shader("scenery.vert", "scenery.frag"))
        paving, core = paving_of(planet), core_radius(planet)
        terrain, props = (Shape(mesh.corners, mesh.colours, mesh.surfaces) for mesh in (planet.terrain, planet.props))
        ground = BUILDERS.submit(lambda: Chunks(terrain, core, _GROUND_CHUNK_WIDTH, fault=plates_of(planet).faults))
        standing = Chunks(join(props, trim_of(planet), paving), core, _CHUNK_WIDTH)
        self._layers = ground.result(), standing
        self._layers[0].root.set_shader(load_shader("ground.vert", "ground.frag"))  # only its pixels pay for the cracks
        # The most expensive pixels are drawn last, so that fewer of them are shaded and then covered.
        self.root.set_bin("background", 0)
        self._layers[0].root.set_bin(bin_after_opaque(), -1)
        for layer in self._layers:
            layer.root.reparent_to(self.root)
        # Clutter cannot be seen from orbit, so loading does not wait for it.
        self._clutter = BUILDERS.submit(lambda: Patch(ground_clutter(planet, biome_of(planet).palette, paving), core))
        self._clutter_root = self.root.attach_new_node("litter")
        self._clutter_root.set_shader(load_shader("litter.vert", "scenery.frag"))
        self._clutter_root.set_shader_input("litter_range", quality.clutter_range)
        self._clutter_root.set_two_sided(True)
        self._clutter_root.hide(SHADOW_CAMERA)
        self._clutter_range, self._radius, self._core = quality.clutter_range, planet.radius, core
        self._chosen_at = Vec3(math.inf, 0.0, 0.0)

    def follow(self, position: Vec3) -> None:
        if math.dist(position, self._chosen_at) < _STRIDE:
            return
        self._chosen_at, height = position, length(position)
        horizon = math.acos(self._core / max(height + _STRIDE, self._core)) + _STRIDE / self._core
        for layer in self._layers:
            layer.show_whole(height > self._radius + _ALOFT)
            layer.show_from(position, horizon)
        reach = self._clutter_range + _STRIDE
        if height - self._radius < reach or self._clutter.done():
            clutter = self._clutter.result()
            if not clutter.root.has_parent():
                clutter.root.reparent_to(self._clutter_root)
            clutter.show_within(position, reach)
