"""Effects for birds: a diver's warning, the streak of a fast ball, clicks, and feathers."""

import math

import numpy as np

from game.client.frame import Scene
from game.core.vec import Vec3, unit, vec
from game.sim.birds.sample import BirdFlight
from game.sim.events import Event, EventKind
from game.view.characters.birds import paint_of
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import CREAM, DANGER, WHITE, brightened, faded

# Indexed by flight, with an entry for every value that fits on the wire.
_IS_MARKED = np.isin(np.arange(8), (BirdFlight.WARNING, BirdFlight.DIVING, BirdFlight.FELLED))
_STREAK = Brush(tail=0.0, softness=0.6, light=0.3)
_STREAK_SECONDS = 0.13
_MARK = Brush(least_pixels=1.6)
_DOWN = Spray(6, 1.0, 0.035, scatter=3.5, thrust=2.0, fall=0.9, streak=0.12)
_FEATHERS = Spray(16, 2.2, 0.11, scatter=8.0, fall=1.3, growth=0.6, streak=0.13, spread=0.25, brush=Brush(tail=0.35))
_POP = Spray(1, 0.18, 1.3, brush=GLOW)
_CLICK = Spray(1, 0.12, 0.55, brush=GLOW)


def note_bird(particles: Particles, event: Event, now: float) -> None:
    position = vec(event.position)
    if event.kind == EventKind.BIRD_HIT:
        particles.emit(_DOWN, CREAM, position, now, vec(event.direction))
    elif event.kind == EventKind.BIRD_CLICK:
        particles.emit(_CLICK, faded(WHITE, 0.7), position, now)
    elif event.kind == EventKind.BIRD_BURST:
        paint = paint_of(event.target)
        particles.emit(_POP, brightened(CREAM, 1.5), position, now)
        particles.emit(_FEATHERS, CREAM, position, now)
        particles.emit(_FEATHERS, paint, position, now)


def draw_birds(sketch: ImmediateDraw, scene: Scene, now: float) -> None:
    radius = scene.tuning.birds.radius
    for row in _IS_MARKED[scene.birds["flight"]].nonzero()[0].tolist():
        bird = scene.birds[row]
        position = vec(bird.position)
        if bird.flight == BirdFlight.WARNING:
            _draw_warning(sketch, position, scene.viewpoint.position, radius, now)
        else:
            colour = brightened(DANGER if bird.flight == BirdFlight.DIVING else paint_of(bird.name), 1.3)
            sketch.line(position, position - vec(bird.velocity) * _STREAK_SECONDS, radius, colour, _STREAK, taper=0.3)


def _draw_warning(sketch: ImmediateDraw, position: Vec3, eye: Vec3, radius: float, now: float) -> None:
    """A ring that closes on the bird, under an exclamation mark."""
    up, towards, colour = unit(position), unit(eye - position), brightened(DANGER, 1.6)
    closed = math.fmod(now * 2.5, 1.0)
    sketch.disc(position + towards * radius, towards, radius * (3.0 - 1.7 * closed), faded(colour, closed), hole=0.75)
    foot = position + towards * (3.0 * radius) + up * (2.0 * radius)
    sketch.dot(foot, 0.08, colour, _MARK)
    sketch.line(foot + up * 0.65, foot + up * 0.25, 0.1, colour, _MARK, taper=0.55)
