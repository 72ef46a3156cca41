"""Geysers that steam before they erupt, and the smoke and sparks that show lava from behind a crater's rim."""

import random

from game.client.frame import Scene
from game.client.surroundings import Surroundings, Vent
from game.core.vec import Vec3, unit
from game.planet.planet import Surface
from game.sim.character.footing import VentPhase
from game.view.effects.instance_buffer import GLOW, Brush
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import brightened, colour_of
from game.view.render.throttle import Throttle

_REACH = 55.0
_VENTS_AT_ONCE, _SPARKS_AT_ONCE = 6, 3  # each turn, so that they leave room in the particles' buffer
_NEAREST_LAVA = 36  # places: about one pool

_MIST = Brush(softness=1.0)
_STEAM = Spray(4, 0.8, 0.4, scatter=1.5, thrust=5.0, fall=-1.0, growth=2.2, spread=0.9, brush=_MIST)
_JET = Spray(8, 1.0, 0.55, scatter=3.0, thrust=42.0, fall=-3.0, growth=3.0, streak=0.05, spread=0.6, brush=_MIST)
_DROPS = Spray(8, 1.5, 0.06, scatter=11.0, thrust=50.0, fall=7.0, streak=0.04, spread=0.5, brush=GLOW)
_SPARKS = Spray(5, 2.2, 0.12, scatter=3.0, thrust=14.0, fall=-2.5, growth=0.4, spread=1.0, brush=GLOW)
_SMOKE = Spray(1, 3.5, 0.5, scatter=1.0, thrust=4.0, fall=-3.2, growth=4.5, spread=1.0, brush=_MIST)

_WHITE_STEAM, _WATER = colour_of(0xF4F0F8, 0.55), brightened(colour_of(0x90F0E8), 1.3)
_FIRE, _SOOT = brightened(colour_of(0xFFC050), 2.0), colour_of(0x281424, 0.5)


class GeothermalEffects:
    def __init__(self, particles: Particles) -> None:
        self._particles, self._surroundings = particles, Surroundings()
        self._throttle, self._random = Throttle(10), random.Random(0)
        self._spouted_at = -1.0
        self._warned: set[int] = set()

    def draw(self, scene: Scene, now: float) -> None:
        if now == self._spouted_at or not self._throttle.is_due(now):  # a paused replay adds nothing
            return
        self._spouted_at = now
        active = [vent for vent in self._surroundings.vents(scene, _REACH) if vent.phase != VentPhase.RESTING]
        for vent in active[:_VENTS_AT_ONCE]:
            self._spout(vent, scene.tuning.surfaces.vent.warning_seconds, now)
        self._warned = {vent.number for vent in active}
        lava = self._surroundings.near(scene, Surface.LAVA, _REACH)[:_NEAREST_LAVA]
        for place in self._random.sample(lava, min(len(lava), _SPARKS_AT_ONCE)):
            self._smoulder(place.position, now)

    def _spout(self, vent: Vent, warning_seconds: float, now: float) -> None:
        emit, place, up = self._particles.emit, vent.position, unit(vent.position)
        if vent.phase == VentPhase.ERUPTING:
            emit(_JET, _WHITE_STEAM, place, now, up)
            emit(_DROPS, _WATER, place, now, up)
        elif vent.number not in self._warned:
            self._particles.wave(place + up * 0.05, up, 2.6, _WATER, now, warning_seconds)
        emit(_STEAM, _WHITE_STEAM, place, now, up)

    def _smoulder(self, place: Vec3, now: float) -> None:
        is_smoke = self._random.random() < 0.4
        spray, colour = (_SMOKE, _SOOT) if is_smoke else (_SPARKS, _FIRE)
        self._particles.emit(spray, colour, place, now, unit(place))
