"""The sparks that show a pocket from beyond the moon's close horizon, and the chalk that a passer raises."""

from game.client.frame import Scene
from game.client.surroundings import Surroundings
from game.core.vec import unit
from game.planet.planet import Surface
from game.view.effects.instance_buffer import GLOW, Brush
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import brightened, colour_of
from game.view.render.throttle import Throttle

_REACH = 60.0

_SPARKS = Spray(5, 2.0, 0.07, scatter=1.5, thrust=12.0, fall=-3.0, growth=0.5, streak=0.08, spread=1.2, brush=GLOW)
_CHALK = Spray(8, 1.1, 0.5, scatter=4.0, thrust=20.0, growth=2.5, spread=1.5, brush=Brush(softness=1.0))
_GOLD, _BLUE = brightened(colour_of(0xFFC860), 1.7), colour_of(0x88B8E8, 0.45)


class PocketEffects:
    def __init__(self, particles: Particles) -> None:
        self._particles, self._surroundings, self._throttle = particles, Surroundings(), Throttle(10)
        self._turn = 0

    def draw(self, scene: Scene, now: float) -> None:
        if not self._throttle.is_due(now):
            return
        self._turn += 1
        if places := self._surroundings.near(scene, Surface.POCKET, _REACH):
            up = unit(places[self._turn % len(places)].position)
            self._particles.emit(_SPARKS, _GOLD, up * scene.planet.radius, now, up)
        for feet in self._surroundings.potted(scene, _REACH).values():
            self._particles.emit(_CHALK, _BLUE, unit(feet) * scene.planet.radius, now, unit(feet))
