"""Draws the red flare that rises where a troop of a wave has entered. It is high enough to show over the horizon."""

import math

from game.client.expedition.frame import ARRIVAL_SECONDS
from game.client.frame import Scene
from game.core.vec import unit
from game.sim.limits import TICK
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.hud.drawing.style import CREAM, brightened, faded

_RED = (1.5, 0.08, 0.16, 1.0)
_HEIGHT = 15.0
_TRAIL = Brush(tail=0.0, softness=1.0, light=0.3, least_pixels=3.0)


def draw_wave_flare(sketch: ImmediateDraw, scene: Scene) -> None:
    expedition = scene.expedition
    wave = expedition.waves.get(scene.slot) if expedition else None
    if expedition is None or wave is None or not wave.is_arriving(expedition.tick):
        return
    age, up = max(expedition.tick - wave.announced, 0.0) * TICK, unit(wave.origin)
    flare, fade = wave.origin + up * (_HEIGHT * (1.0 - math.exp(-2.2 * age))), (ARRIVAL_SECONDS - age) / 1.5
    sketch.line(flare, wave.origin, 0.9, faded(_RED, fade), _TRAIL, taper=0.4)
    sketch.dot(flare, 3.6 + 0.5 * math.sin(age * 17.0), faded(_RED, fade), GLOW)
    sketch.dot(flare, 0.9, faded(brightened(CREAM, 1.6), fade), GLOW)
