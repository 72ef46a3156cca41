"""Troughs of ice that wind from each zone to its neighbours."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from game.core.arrays import dots, lengths, smoothsteps, units
from game.core.kernels import Array
from game.planet.arenas import neighbours
from game.planet.landforms.settings import ChutesSettings
from game.planet.planet import Surface
from game.planet.terrain import Clearing, Feature, Fixtures, Ground, Paintwork

_BANK = 11.0
_FAR = 40.0
_RUN_OUT = 6.0  # metres of snow between the end of a chute and its zone, in which a slide slows
_WAVELENGTH = 120.0  # metres, of the bends
_SUNK = 1.9  # the floor lies so far below the straight line between the zones
_MARKER_SPACING = 13.0


class _Course(NamedTuple):
    """Part of a great circle. A place on it is the sine of the angle from its middle."""

    start: Clearing
    end: Clearing
    middle: Array
    onward: Array
    aside: Array
    half: float  # the place of its end
    phase: float  # of the bends


class Chutes(Feature):
    def __init__(self, settings: ChutesSettings, ground: Ground) -> None:
        self._settings, self._ground, self._rng = settings, ground, ground.rng.about("chutes")
        pairs = neighbours(np.array([clearing.up for clearing in ground.clearings]))
        phases = self._rng.between(0.0, 1.0, len(pairs))
        self._courses = [
            _course(ground.clearings[first], ground.clearings[second], phase)
            for (first, second), phase in zip(pairs, phases, strict=True)
        ]

    def edges(self) -> Iterable[Callable[[Array], Array]]:
        return [self._off_ice]

    def elevations(self, ups: Array, heights: Array) -> Array:
        half_width, carved = self._settings.width / 2.0, heights.copy()
        for course in self._courses:
            near, along, off = self._beside(course, ups)
            floor = course.start.elevation + (course.end.elevation - course.start.elevation) * (along + 1.0) / 2.0
            wall = np.minimum(off / half_width, 1.1)
            trough = floor - _SUNK + self._settings.depth * wall * wall
            carved[near] = trough + (carved[near] - trough) * smoothsteps(off, half_width, half_width + _BANK)
        changed = np.flatnonzero(carved != heights)
        carved[changed] += (heights - carved)[changed] * (1.0 - self._ground.wildness(ups[changed]))
        return carved

    def paint(self, work: Paintwork) -> None:
        inside = -self._off_ice(work.ups)
        work.fill(inside > 0.0, self._settings.colour, 0.03, Surface.ICE)
        ice = np.flatnonzero(inside > 0.0)
        sheen = self._rng.between(0.95, 1.05, len(ice)) * (0.85 + 0.5 * inside[ice] / self._settings.width)
        work.colours[ice, :3] *= sheen[:, np.newaxis]

    def room(self, ups: Array) -> Array:
        """The run-outs are kept clear too. Whatever lies beyond the banks counts as equally far."""
        room = np.full(len(ups), _FAR)
        for course in self._courses:
            near, _, off = self._beside(course, ups)
            room[near] = np.minimum(room[near], off - self._settings.width / 2.0)
        return room

    def fixtures(self) -> Iterable[Fixtures]:
        """Markers stand on the two rims in turn."""
        radius, ups = self._ground.radius, [np.empty((0, 3))]
        for course in self._courses:
            count = round(2.3 * course.half * radius / _MARKER_SPACING)
            places = course.half * ((2.0 * np.arange(count) + 1.0) / count - 1.0)
            rims = np.where(np.arange(count) % 2, 1.0, -1.0) * (self._settings.width / 2.0 + 0.9)
            line = course.middle * np.sqrt(1.0 - places * places)[:, np.newaxis] + course.onward * places[:, np.newaxis]
            ups.append(units(line + course.aside * ((self._bend(course, places) + rims) / radius)[:, np.newaxis]))
        posts = np.concatenate(ups)
        posts = posts[(self._ground.outside_clearings(posts) > _RUN_OUT) & (self.room(posts) > 0.3)]
        yield Fixtures([self._settings.marker] * len(posts), posts, self._rng.headings(posts))

    def _off_ice(self, ups: Array) -> Array:
        metres = self.room(ups)
        near = np.flatnonzero(metres < _BANK)
        metres[near] = np.maximum(metres[near], _RUN_OUT - self._ground.outside_clearings(ups[near]))
        return metres

    def _beside(self, course: _Course, ups: Array) -> tuple[Array, Array, Array]:
        """Which places lie near a course, how far along it from -1 to 1, and how many metres off its middle line."""
        radius = self._ground.radius
        aside = dots(ups, course.aside) * radius
        near = np.flatnonzero(np.abs(aside) < self._settings.width / 2.0 + _BANK + self._settings.bend)
        places = dots(ups[near], course.onward)
        between = (np.abs(places) < course.half) & (dots(ups[near], course.middle) > 0.0)
        near, places = near[between], places[between]
        return near, places / course.half, np.abs(aside[near] - self._bend(course, places))

    def _bend(self, course: _Course, places: Array) -> Array:
        """Metres aside. It fades at the ends, so that a chute points at its zone."""
        share = places / course.half
        turns = places * (self._ground.radius / _WAVELENGTH) + course.phase
        turns -= np.rint(turns)
        waves = 16.0 * turns * (0.5 - np.abs(turns))  # arcs of a parabola, which are cheaper than a sine
        return np.asarray(self._settings.bend * waves * (1.0 - share * share))


def _course(start: Clearing, end: Clearing, phase: float) -> _Course:
    onward = units(end.up - start.up)
    middle = units(np.cross(onward, np.cross(start.up + end.up, onward)))
    half = min(float(lengths(end.up - start.up)) / 2.0, math.sqrt(0.99))
    return _Course(start, end, middle, onward, np.cross(onward, middle), half, phase)
