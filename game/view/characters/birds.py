"""Draws all the birds in one instanced call, and their effects. The ball that is drawn is the ball that is hit."""

import math

import numpy as np

from game.client.frame import Scene
from game.core.kernels import Array, Table, inline, kernel
from game.core.scalars import ramp
from game.core.shapes import Shape, icosphere, join, lathe, prism
from game.core.vec import Vec3, length, unit, vec
from game.sim.birds.sample import BirdFlight, PosedBird
from game.sim.events import Event, EventKind
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, MAX_BIRDS
from game.view.effects.batch import Batch, Colour
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.instance_buffer import InstanceBuffer, disc, line, write
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import CREAM, DANGER, WHITE, brightened, colour_of, faded
from game.view.render.context import RenderContext
from game.view.render.geoms import shape_geom
from game.view.render.shaders import load_shader

# The cue ball, then one to eight. Nine to fifteen repeat them as stripes.
_PAINTS = (0xFFF8EA, 0xFFC814, 0x2358F0, 0xF02828, 0x9432D8, 0xFF7A14, 0x14A84A, 0x9A2430, 0x1C1826)
_BALL, _TRIM, _EYE, _WING = range(4)  # parts, as bird.vert knows them
_FLASH_SECONDS = 0.3
_FADE_FROM, _FADE_TO = 0.85, 0.97  # a bird shrinks over these fractions of its replication range, to avoid popping

# By BirdFlight: wing beats a second, how far the wings are folded, anger, and turns a second head over heels.
_MANNERS: dict[int, tuple[float, float, float, float]] = {
    BirdFlight.RACKED: (2.5, 0.0, 0.0, 0.0),
    BirdFlight.WARNING: (9.0, 0.0, 1.0, 0.0),
    BirdFlight.DIVING: (0.0, 1.0, 0.6, 0.0),
    BirdFlight.LOOSE: (6.0, 0.0, 0.0, 0.0),
    BirdFlight.HOMING: (4.5, 0.0, 0.0, 0.0),
    BirdFlight.FELLED: (0.0, 0.5, 0.0, 3.5),
}
_MANNER_BY_FLIGHT = tuple(_MANNERS.get(flight, (0.0, 0.0, 0.0, 0.0)) for flight in range(8))  # any on the wire

_STREAK = Brush(tail=0.0, softness=0.6, light=0.3)
_STREAK_SECONDS = 0.13
_MARK = Brush(least_pixels=1.6)
_DOWN = Spray(6, 1.0, 0.035, scatter=3.5, thrust=2.0, fall=0.9, streak=0.12)
_FEATHERS = Spray(16, 2.2, 0.11, scatter=8.0, fall=1.3, growth=0.6, streak=0.13, spread=0.25, brush=Brush(tail=0.35))
_POP = Spray(1, 0.18, 1.3, brush=GLOW)
_CLICK = Spray(1, 0.12, 0.55, brush=GLOW)


def paint_of(name: int) -> Colour:
    number = name % FLOCK_SIZE
    return colour_of(_PAINTS[number if number < len(_PAINTS) else number - 8])


_PAINT_BY_NUMBER = tuple(paint_of(number)[:3] for number in range(FLOCK_SIZE))


def bird_mesh() -> Shape:
    """The body is a ball of radius 1. A wing starts at the origin: the shader beats it and sets it on the shoulder."""
    beak = lathe([(0, 0), (0.27, 0), (0, 0.62)], sides=4).scaled(1.2, 0.85, 1).turned("x", -88).moved(0, 0.9, 0.2)
    eye = icosphere(1).scaled(0.23).moved(0.33, 0.7, 0.53).painted(0xFFFFFF, 0.08).tagged(_EYE)
    pupil = icosphere(0).scaled(0.12).moved(0.36, 0.86, 0.54).painted(0x140C24).tagged(_TRIM)
    trailing_edge = [(0, -0.3), (0.6, -0.62), (0.66, -0.36), (1.15, -0.56), (1.14, -0.24), (1.7, -0.22)]
    wing = prism([(0, 0.3), *trailing_edge, (0.9, 0.34)], -0.03, 0.03).painted(0xFFF4E0, 0.12).tagged(_WING)
    plume = prism([(0, 0), (0.2, 0.55), (0, 0.8), (-0.2, 0.55)], -0.03, 0.03).turned("x", 155).moved(0, -0.8, 0.35)
    half = join(eye, pupil, wing, plume.turned("z", 10).painted(0xFFF4E0, 0.12).tagged(_TRIM))
    return join(icosphere(2).tagged(_BALL), beak.painted(0xFFA020, 0.05).tagged(_TRIM), half, half.scaled(-1, 1, 1))


class BirdRenderer:
    def __init__(self, context: RenderContext) -> None:
        mesh = bird_mesh()
        geom = shape_geom(mesh, part=mesh.tags, side=np.sign(mesh.centres[:, 0]))
        self._batch = Batch(context.scene, geom, load_shader("bird.vert", "bird.frag"), MAX_BIRDS)
        self._hit_at = np.full(MAX_BIRDS, -math.inf)

    def note(self, event: Event, is_echo: bool, now: float) -> None:
        if event.kind == EventKind.BIRD_HIT and not is_echo:
            self._hit_at[(event.target - FIRST_BIRD) % MAX_BIRDS] = now

    def show(self, scene: Scene, now: float) -> None:
        if len(scene.birds):
            tuning, eye = scene.tuning.birds, scene.viewpoint.position
            write_birds(self._batch.buffer, scene.birds, eye, tuning.radius, tuning.samples.reach, self._hit_at, now)
        self._batch.flush()


@kernel
def write_birds(
    buffer: InstanceBuffer, birds: Table[PosedBird], eye: Vec3, radius: float, reach: float, hit_at: Array, now: float
) -> None:
    """Write four texels for each bird: position and radius; facing and name; animation; colour and hit flash."""
    for index in range(len(birds)):
        bird = birds[index]
        place, facing, paint = vec(bird.position), vec(bird.facing), _PAINT_BY_NUMBER[bird.name % FLOCK_SIZE]
        size = radius * (1.0 - ramp(length(place - eye) / reach, _FADE_FROM, _FADE_TO))
        flash = 1.0 - ramp(now - hit_at[(bird.name - FIRST_BIRD) % MAX_BIRDS], 0.0, _FLASH_SECONDS)
        bearing = place.x, place.y, place.z, size, facing.x, facing.y, facing.z, float(bird.name)
        write(buffer, bearing + _MANNER_BY_FLIGHT[bird.flight % len(_MANNER_BY_FLIGHT)] + paint + (flash,))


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
    draw_bird_marks(sketch.strokes, sketch.discs, scene.birds, scene.viewpoint.position, scene.tuning.birds.radius, now)


@kernel
def draw_bird_marks(
    strokes: InstanceBuffer, discs: InstanceBuffer, birds: Table[PosedBird], eye: Vec3, radius: float, now: float
) -> None:
    for index in range(len(birds)):
        bird, position = birds[index], vec(birds[index].position)
        if bird.flight == BirdFlight.WARNING:
            _draw_warning(strokes, discs, position, eye, radius, now)
        elif bird.flight == BirdFlight.DIVING or bird.flight == BirdFlight.FELLED:
            colour = DANGER if bird.flight == BirdFlight.DIVING else _PAINT_BY_NUMBER[bird.name % FLOCK_SIZE] + (1.0,)
            tail = position - vec(bird.velocity) * _STREAK_SECONDS
            line(strokes, position, tail, radius, brightened(colour, 1.3), _STREAK, 0.3)


@inline
def _draw_warning(
    strokes: InstanceBuffer, discs: InstanceBuffer, at: Vec3, eye: Vec3, radius: float, now: float
) -> None:
    """A ring that closes on the bird, under an exclamation mark."""
    up, towards, colour, closed = unit(at), unit(eye - at), brightened(DANGER, 1.6), now * 2.5 % 1.0
    disc(discs, at + towards * radius, towards, radius * (3.0 - 1.7 * closed), faded(colour, closed), 0.75)
    foot = at + towards * (3.0 * radius) + up * (2.0 * radius)
    line(strokes, foot, foot, 0.08, colour, _MARK, 1.0)
    line(strokes, foot + up * 0.65, foot + up * 0.25, 0.1, colour, _MARK, 0.55)
