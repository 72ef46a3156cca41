"""What lies behind the menus outside a game: a planet that turns, or just the sky."""

import math

from game.core.scalars import mix, smoothstep
from game.core.vec import Vec3, cross, tangent, turned, unit, vec
from game.planet.planet import Planet
from game.view.render.context import RenderContext
from game.view.travel.planet_builder import PlanetBuilder

_SKY_UP = Vec3(0.0, 0.0, 1.0)
_SKY_GAZE = unit(Vec3(-0.3, 1.0, 0.12))
_SKY_HEIGHT = 400.0
_RADIANS_A_SECOND = 0.03
_ARRIVAL_SECONDS = 2.5
_HEIGHTS = 2.4, 1.42  # of the camera as it arrives and from then on, in radii
_DIPS = math.radians(-5), math.radians(41)
_TURN_ASIDE = math.radians(28)  # leaves room for the entries
_FIELD_OF_VIEW = 80.0


class Backdrop:
    def __init__(self, context: RenderContext) -> None:
        self._context = context
        self._arrived: float | None = None  # None while the render context holds another planet, or none
        self._builder: PlanetBuilder | None = None

    def give_way(self) -> None:
        self._arrived = self._builder = None

    def show(self, planet: Planet | None, wanted: bool, now: float) -> None:
        """Building the planet's geometry takes a moment, which is spent only where it is `wanted`."""
        if planet and wanted and self._arrived is None:
            self._builder = self._builder or PlanetBuilder(self._context, planet)
            if self._builder.step():
                self._context.show_planet(planet, self._builder.geometry)
                self._arrived, self._builder = now, None
        self._context.empty(keep_planet=self._arrived is not None)
        if planet is None or self._arrived is None:
            self._context.place_camera(_SKY_UP * _SKY_HEIGHT, _SKY_GAZE, _SKY_UP, _FIELD_OF_VIEW, 0.0)
            return
        seconds, site = now - self._arrived, planet.zones[0]
        first = unit(vec(site.position.tolist()))
        axis = unit(cross(first, tangent(vec(site.heading.tolist()), first)))
        up = turned(first, axis, seconds * _RADIANS_A_SECOND - 0.6)
        near = smoothstep(seconds, -_ARRIVAL_SECONDS, _ARRIVAL_SECONDS) * 2.0 - 1.0
        dip = mix(*_DIPS, near)
        gaze = cross(axis, up) * math.cos(dip) - up * math.sin(dip)
        top = cross(gaze, axis)
        gaze = turned(gaze, top, _TURN_ASIDE)
        self._context.place_camera(up * (planet.radius * mix(*_HEIGHTS, near)), gaze, top, _FIELD_OF_VIEW, seconds)
