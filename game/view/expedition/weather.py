"""Fireflies, snow or embers in the air round the viewer."""

from panda3d.core import LVecBase3f, NodePath, PandaNode

from game.core.shapes import channels
from game.core.vec import ZERO, Vec3
from game.planet.biome import biome_or_default
from game.planet.rng import Rng
from game.view.render.geoms import geom_node, make_geom, never_cull
from game.view.render.shaders import load_shader
from game.view.render.uniforms import VectorInput
from game.view.world.sky import spot_corners

_BOX_WIDTH = 30.0


class Weather:
    def __init__(self, parent: "NodePath[PandaNode]", biome: str) -> None:
        motes, rng = biome_or_default(biome).motes, Rng(0).about("motes")
        geom = make_geom(
            vertex=rng.between(0.0, 1.0, motes.number * 3).reshape(-1, 3).repeat(3, axis=0),
            corner=spot_corners(motes.number),
            luck=rng.about("luck").between(0.0, 1.0, motes.number).repeat(3),
        )
        self._node = geom_node("motes", geom)
        self._node.reparent_to(parent)
        self._node.set_shader(load_shader("motes.vert", "stars.frag"))
        self._node.set_two_sided(True)
        colour = LVecBase3f(*channels(motes.colour)) * (motes.brightness / 255)
        self._node.set_shader_inputs(box_width=_BOX_WIDTH, mote_size=motes.radius, mote_colour=colour)
        never_cull(self._node)
        self._drift_input = VectorInput(self._node, "drift")
        self._rise, self._drift, self._before = motes.rise, ZERO, 0.0

    def remove(self) -> None:
        self._node.remove_node()

    def follow(self, up: Vec3, now: float) -> None:
        """Up turns as the viewer travels, so the drift is added up frame by frame."""
        x, y, z = self._drift + up * (self._rise * (now - self._before) / _BOX_WIDTH)
        self._drift, self._before = Vec3(x % 1.0, y % 1.0, z % 1.0), now
        self._drift_input.set(self._drift)
