"""The sea of tea: a sheet at the height of the tide, over each plate that still exists. It has no collision."""

import math

import numpy as np
from panda3d.core import GeomNode

from game.core.arrays import lengths, units
from game.core.shapes import channels
from game.core.vec import Vec3, length
from game.planet.baked import biome_of
from game.planet.planet import Planet, Surface
from game.sim.character.tide import flood_warning, tide_level
from game.tuning.surfaces import Tide
from game.view.render.geoms import Node, chosen_geom, make_vertices, never_cull
from game.view.render.shaders import VectorInput, load_shader
from game.view.world.sun import SHADOW_CAMERA

_BANK = 0.2  # metres above the sea's bed
_STRIDE = 4.0  # metres that the eye may move before the plates are chosen again


def low_tide_of(planet: Planet) -> float:
    """The radius of the shoreline, which is where the sea's bed ends once it has begun to rise."""
    heights = lengths(planet.terrain.corners[planet.terrain.surfaces == Surface.TEA])
    return float(np.median(heights[heights >= min(heights.min() + _BANK, heights.max())]))


class Sea:
    def __init__(self, parent: Node, planet: Planet) -> None:
        """It is made from the terrain alone, so a replay needs nothing more."""
        terrain, self._planet = planet.terrain, planet
        self._low_tide = low_tide_of(planet)
        wet = np.isin(terrain.surfaces, (Surface.TEA, Surface.SHALLOWS))
        self._plates = terrain.pieces[wet]
        self._corners = np.arange(3 * len(self._plates)).reshape(-1, 3)
        self._vertices = make_vertices(vertex=terrain.corners[wet].reshape(-1, 3))
        self._node = GeomNode("sea")
        self._node.add_geom(chosen_geom(self._vertices, self._corners))
        self._root: Node = parent.attach_new_node(self._node)
        self._root.set_shader(load_shader("sea.vert", "sea.frag"))
        self._root.hide(SHADOW_CAMERA)
        never_cull(self._root)
        VectorInput(self._root, "tea_colour").set(Vec3(*channels(biome_of(planet).palette.ground[0])) / 255.0)
        self._tide_input = VectorInput(self._root, "tide")
        self._chosen_at, self._chosen_for = Vec3(math.inf, 0.0, 0.0), 0

    def draw(self, tide: Tide, tick: float, eye: Vec3) -> None:
        level = tide_level(tide, tick)
        boiling = min(4.0 * flood_warning(tide, tick), 1.0 - level)
        self._tide_input.set(Vec3(self._low_tide + tide.rise * level, boiling, 0.0))

        standing = self._planet.collision.states["goes"] > tick
        if math.dist(eye, self._chosen_at) > _STRIDE or self._chosen_for != np.count_nonzero(standing):
            self._chosen_at, self._chosen_for = eye, int(np.count_nonzero(standing))
            pieces, radius = self._planet.pieces, self._low_tide
            horizon = math.acos(radius / max(length(eye) + _STRIDE, radius)) + _STRIDE / radius
            apart = np.arccos(np.clip(units(pieces["centre"]) @ eye / max(length(eye), 1.0), -1.0, 1.0))
            shown = standing & (apart - pieces["radius"] / radius < horizon)
            self._node.set_geom(0, chosen_geom(self._vertices, self._corners[shown[self._plates]]))
