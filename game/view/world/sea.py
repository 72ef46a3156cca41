"""The sea of tea: a sheet at the height of the tide, over each plate that still exists. It has no collision."""

import numpy as np

from game.core.arrays import lengths, units
from game.core.shapes import channels
from game.core.vec import Vec3
from game.planet.baked import biome_of
from game.planet.planet import Planet, Surface
from game.sim.character.tide import flood_warning, tide_level
from game.tuning.surfaces import Tide
from game.view.breaking.gaps import Outlook
from game.view.breaking.timetable import Timetable
from game.view.render.geoms import Node, make_vertices
from game.view.render.selection import Grouped, Selection
from game.view.render.shaders import VectorInput, load_shader
from game.view.world.sun import SHADOW_CAMERA

_BANK = 0.2  # metres above the sea's bed
_BOILS_AWAY = 1.0  # seconds after its plate has gone


def low_tide_of(planet: Planet) -> float:
    """The radius of the shoreline, which is where the sea's bed ends once it has begun to rise."""
    heights = lengths(planet.terrain.corners[planet.terrain.surfaces == Surface.TEA])
    return float(np.median(heights[heights >= min(heights.min() + _BANK, heights.max())]))


class Sea:
    def __init__(self, parent: Node, planet: Planet) -> None:
        """It is made from the terrain alone, so a replay needs nothing more. `parent` has the inputs of pieces.glsl."""
        terrain = planet.terrain
        self._low_tide = low_tide_of(planet)
        wet = np.isin(terrain.surfaces, (Surface.TEA, Surface.SHALLOWS))
        vertices = make_vertices(vertex=terrain.corners[wet].reshape(-1, 3), piece=terrain.pieces[wet].repeat(3))
        self._sheets = Selection("sea", Grouped(vertices, terrain.pieces[wet]))
        plates = planet.pieces[: terrain.pieces.max() + 1]
        self._ups, self._radii = units(plates["centre"]), plates["radius"].copy()
        self._root = self._sheets.root
        self._root.reparent_to(parent)
        self._root.set_shader(load_shader("sea.vert", "sea.frag"))
        self._root.hide(SHADOW_CAMERA)
        VectorInput(self._root, "tea_colour").set(Vec3(*channels(biome_of(planet).palette.ground[0])) / 255.0)
        self._tide_input = VectorInput(self._root, "tide")
        self._tide_input.set((self._low_tide, 0.0, 0.0))
        self._high_tide = self._low_tide

    def draw(self, tide: Tide, tick: float) -> None:
        """Until this is called, the tide is low."""
        level, self._high_tide = tide_level(tide, tick), self._low_tide + tide.rise
        boiling = min(4.0 * flood_warning(tide, tick), 1.0 - level)
        self._tide_input.set(Vec3(self._low_tide + tide.rise * level, boiling, 0.0))

    def choose(self, outlook: Outlook, timetable: Timetable) -> None:
        seen = outlook.may_see(self._ups, self._high_tide, self._radii)
        self._sheets.show(seen & (timetable.seconds < timetable.goes[: len(seen)] + _BOILS_AWAY))
