"""Pings in the world: a ring on the ground, and a beam that is tall enough to show over the horizon."""

from game.client.frame import Scene
from game.core.vec import length, unit
from game.view.effects.immediate_draw import Brush, ImmediateDraw
from game.view.hud.drawing.style import brightened, faded
from game.view.pings.signs import COLOURS, opacity_of

_BEAM = Brush(tail=0.0, softness=1.0, light=0.3, least_pixels=2.5)
_HEIGHT, _RISING_SECONDS = 40.0, 0.3
_NEAR = 30.0  # a beam fades as one comes nearer than this, when it would only be in the way


def draw_ping_beams(sketch: ImmediateDraw, scene: Scene) -> None:
    for ping in scene.pings.shown:
        up, colour = unit(ping.place), faded(brightened(COLOURS[ping.kind], 1.3), opacity_of(ping))
        pulse, ground = ping.age * 0.9 % 1.0, ping.place + up * 0.15
        sketch.disc(ground, up, 0.4 + 1.6 * pulse, faded(colour, 1.0 - pulse), 0.7)
        foot = ground + up * (4.5 * ping.scale)
        top = foot + up * (_HEIGHT * min(ping.age / _RISING_SECONDS + 0.1, 1.0))
        farness = length(ping.place - scene.viewpoint.position) / _NEAR
        sketch.line(foot, top, 0.12, faded(colour, farness), _BEAM, taper=3.0)
