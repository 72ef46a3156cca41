"""The sky, and the colours and haze that it gives to everything beneath it."""

import math

import numpy as np
from panda3d.core import (
    CullBinManager,
    DepthTestAttrib,
    Geom,
    LVecBase3f,
    NodePath,
    PandaNode,
    RenderAttrib,
    TransparencyAttrib,
)

from game.core.scalars import ramp
from game.core.shapes import channels, polygon
from game.core.vec import Vec3, length
from game.planet.biome import Biome
from game.planet.dice import Dice
from game.view.geoms import geom_node, make_geom, never_cull
from game.view.shaders import load_shader
from game.view.sun import SHADOW_CAMERA
from game.view.uniforms import FloatInput

_ATMOSPHERE = (12.0, 110.0)  # the altitudes between which the air thins to nothing
_STARS = 2200


class Sky:
    def __init__(self, world: "NodePath[PandaNode]") -> None:
        self._world = world
        self._radius = 0.0
        self._limb = FloatInput(world, "limb_height")
        self._air = FloatInput(world, "air")
        root = world.attach_new_node("sky")
        root.set_attrib(DepthTestAttrib.make(RenderAttrib.M_less_equal))
        root.set_depth_write(False)
        root.hide(SHADOW_CAMERA)
        never_cull(root)
        # Layers, not one shader: a software renderer would pay for the stars and the rings at every pixel.
        layers = {
            "sky": make_geom(vertex=np.array([(-1, -1, 0), (3, -1, 0), (-1, 3, 0)])),
            "stars": _stars(),
            "giant": make_geom(vertex=polygon([(-1, -1), (1, -1), (1, 1), (-1, 1)]).corners.reshape(-1, 3)),
        }
        for order, (name, geom) in enumerate(layers.items()):
            layer = geom_node(name, geom)
            layer.reparent_to(root)
            layer.set_shader(load_shader(f"{name}.vert", f"{name}.frag"))
            layer.set_bin(_bin_after_solids(), order)
            layer.set_transparency(TransparencyAttrib.M_alpha if order else TransparencyAttrib.M_none)

    def show(self, biome: Biome, radius: float) -> None:
        self._radius = radius
        sky = biome.sky
        colours = {
            "sky_zenith": sky.zenith,
            "sky_middle": sky.middle,
            "sky_horizon": sky.horizon,
            "ambient_colour": sky.ambient,
            "sun_colour": sky.sun,
            "ground_colour": biome.palette.ground[0],
        }
        for name, colour in colours.items():
            self._world.set_shader_input(name, LVecBase3f(*channels(colour)) / 255)

    def follow(self, position: Vec3) -> None:
        distance = max(length(position), self._radius + 1.5)
        self._limb.set(-math.sqrt(1.0 - (self._radius / distance) ** 2))
        self._air.set(1.0 - ramp(distance - self._radius, *_ATMOSPHERE))


def _stars() -> Geom:
    dice = Dice(0).about("stars")
    return make_geom(
        vertex=dice.directions(_STARS).repeat(3, axis=0),
        corner=np.tile([(-1.8, -1.0), (1.8, -1.0), (0.0, 2.0)], (_STARS, 1)),
        luck=dice.between(0.0, 1.0, _STARS).repeat(3),
    )


def _bin_after_solids() -> str:
    """Drawn between solid and translucent things, the sky shades only the pixels that show it."""
    bins = CullBinManager.get_global_ptr()
    if bins.find_bin("sky") < 0:
        bins.add_bin("sky", CullBinManager.BT_fixed, bins.get_bin_sort("opaque") + 1)
    return "sky"
