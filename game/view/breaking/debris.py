"""The dust, rubble and lava that pieces throw. They follow from the time and not from events, so a seek shows them."""

import math

import numpy as np

from game.core.arrays import units
from game.core.kernels import Array
from game.core.vec import ZERO, Vec3
from game.planet.biome import Palette
from game.planet.planet import Planet
from game.view.breaking.meshes import Rims
from game.view.breaking.timetable import SPLASH, STEP, Timetable
from game.view.effects.batch import Colour
from game.view.effects.immediate_draw import Brush
from game.view.effects.particles import Spray, spray_batch, spray_rows
from game.view.hud.drawing.style import colour_of
from game.view.render.geoms import Node
from game.view.render.shaders import FloatInput

_ORDER = 9  # under the effects of a fight
_ROWS = 768
_SOURCES = 6  # on the rim of each plate
_PUFFS = 3  # from each of them, in the warning
_STRIDE = 8.0
_NEAR = 70.0  # metres, beyond which only lava is thrown

_SMOKE = Brush(softness=1.0)
_MOLTEN = Brush(tail=0.0, softness=0.2, light=0.25, least_pixels=1.0)
_WISP = Spray(4, 1.4, 0.45, scatter=2.0, thrust=5.0, fall=-1.2, growth=2.6, spread=0.8, brush=_SMOKE)
_GRIT = Spray(6, 0.7, 0.06, scatter=3.0, thrust=9.0, fall=4.0, spread=0.8)
_BILLOW = Spray(5, 2.2, 1.3, scatter=5.0, thrust=5.0, fall=-0.9, growth=2.2, spread=1.6, brush=_SMOKE)
_JET = Spray(48, 7.0, 0.24, scatter=3.2, thrust=47.0, fall=36.0, growth=0.3, streak=0.12, spread=2.0, brush=_MOLTEN)
_SPLASH = Spray(16, 2.6, 0.6, scatter=11.0, thrust=14.0, fall=36.0, growth=0.4, streak=0.1, spread=5.0, brush=_MOLTEN)
_JET_DRAG = 0.3  # a second: so little that it flies in an arc
_SPLINTERS = Spray(24, 1.1, 0.15, scatter=9.0, thrust=6.0, fall=4.5, growth=0.5, streak=0.03, spread=0.9)
_CLOUD = Spray(6, 1.0, 0.7, scatter=5.0, thrust=1.5, fall=-0.4, growth=2.2, spread=0.7, brush=_SMOKE)
_LAVA = (1.8, 0.8, 0.15, 1.0)


class Debris:
    def __init__(self, parent: Node, planet: Planet, palette: Palette, timetable: Timetable, rims: Rims) -> None:
        self._timetable, self._core = timetable, planet.core
        root = parent.attach_new_node("debris")
        self._dust_rows, self._lava_rows = spray_batch(root, _ORDER, _ROWS), spray_batch(root, _ORDER, _ROWS, _JET_DRAG)
        self._now = FloatInput(root, "now")
        self._moment, self._eye = (0.0, 0), ZERO  # for which the rows were chosen
        self._rock = colour_of(palette.rock)
        red, green, blue, _ = self._rock
        self._dust = 0.35 * red + 0.72, 0.35 * green + 0.42, 0.35 * blue + 0.3, 0.55  # in the core's light
        pieces = timetable.pieces
        self._sources = pieces["centre"][:, np.newaxis].repeat(_SOURCES, axis=1)
        order, counts = np.argsort(rims.plates, kind="stable"), np.bincount(rims.plates)
        spaced = (np.cumsum(counts) - counts)[:, np.newaxis] + np.outer(counts, np.arange(_SOURCES)) // _SOURCES
        self._sources[np.flatnonzero(counts)] = rims.starts[order[spaced[counts > 0]]]
        fallen = pieces[timetable.fallen]
        lying = np.cross(fallen["axis"], units(fallen["centre"])) * fallen["height"][:, np.newaxis]
        steps = np.linspace(0.15, 0.9, _SOURCES)[:, np.newaxis]
        self._sources[timetable.standing] = fallen["centre"][:, np.newaxis] + lying[:, np.newaxis] * steps
        self._paints = np.ones((len(pieces), 4))
        sample = planet.props.only(np.arange(0, len(planet.props.pieces), 3))
        self._paints[sample.pieces, :3] = sample.colours[:, :3] / 255.0

    def show(self, seconds: float) -> None:
        self._now.set(seconds)

    def choose(self, in_sight: Array, eye: Vec3) -> None:
        """Call it at each step of the timetable. `in_sight` is by piece."""
        table = self._timetable
        if (moment := (table.seconds // STEP, table.revision)) == self._moment and math.dist(eye, self._eye) < _STRIDE:
            return
        self._moment, self._eye = moment, eye
        recent = np.flatnonzero(in_sight & table.between(table.goes, -table.warning, SPLASH + _JET.seconds))
        if len(recent) and not table.has_flown:
            offsets = table.pieces["centre"][recent] - eye
            self._throw(recent, recent[(offsets * offsets).sum(axis=1) < _NEAR * _NEAR])
        self._dust_rows.flush()
        self._lava_rows.flush()

    def _throw(self, recent: Array, near: Array) -> None:
        table, pieces = self._timetable, self._timetable.pieces
        if len(cover := near[table.crumbles[near]]):
            feet = pieces["centre"][cover]
            middles = feet + units(feet) * (0.45 * pieces["height"][cover, np.newaxis])
            self._emit(_SPLINTERS, self._paints[cover], middles, table.goes[cover], cover)
            self._emit(_CLOUD, self._dust, middles, table.goes[cover], cover)
        if len(tall := near[table.topples[near]]):
            places, times, seeds = self._along(tall)
            self._emit(_BILLOW, self._dust, places, times + 0.1, seeds)
            self._emit(_GRIT, self._rock, places, times + 0.1, seeds)
        if len(plates := near[table.is_plate[near]]):
            places, times, seeds = self._along(plates)
            self._emit(_BILLOW, self._dust, places, times, seeds)
            puffs = np.arange(1, _PUFFS + 1)[:, np.newaxis]
            times = (times - (puffs - seeds * 0.618 % 1.0) * (table.warning / _PUFFS)).ravel()
            places, seeds = np.tile(places, (_PUFFS, 1)), (seeds + 1009 * puffs).ravel()
            self._emit(_WISP, self._dust, places, times, seeds)
            self._emit(_GRIT, self._rock, places, times, seeds)
        if len(heavy := recent[table.carriers[recent] == recent]):
            places, times = units(pieces["centre"][heavy]) * self._core, table.goes[heavy] + SPLASH
            self._emit(_SPLASH, _LAVA, places, times, heavy)
            # Jets show over the horizon where the front is. From a narrow hole they would come up through the ground.
            wide = table.is_plate[heavy] & ~table.is_brittle[heavy] & (pieces["quake"][heavy] == 0)
            self._emit(_JET, _LAVA, places[wide], times[wide] + 0.25, heavy[wide])

    def _along(self, pieces: Array) -> tuple[Array, Array, Array]:
        """The sources of these pieces, when their piece goes, and a seed for each."""
        seeds = (pieces[:, np.newaxis] * _SOURCES + np.arange(_SOURCES)).ravel()
        return self._sources[pieces].reshape(-1, 3), self._timetable.goes[pieces].repeat(_SOURCES), seeds

    def _emit(self, spray: Spray, colours: Array | Colour, places: Array, times: Array, seeds: Array) -> None:
        """Only what is in the air now, or will be before the next step."""
        if (due := self._timetable.between(times, -0.3, spray.seconds)).any():
            colours = colours[due] if isinstance(colours, np.ndarray) else np.array(colours)
            batch = self._lava_rows if spray.brush is _MOLTEN else self._dust_rows
            batch.extend(spray_rows(spray, colours, places[due], times[due], units(places[due]), seeds[due]))
