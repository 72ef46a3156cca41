"""Sparks, dust, confetti, and rings that widen. Shaders animate them from their age."""

import random
from typing import NamedTuple

import numpy as np

from game.core.kernels import Array
from game.core.vec import ZERO, Vec3
from game.view.effects.batch import Batch, Colour, Lingering, Squares, square
from game.view.effects.immediate_draw import Point
from game.view.effects.instance_buffer import PEN, Brush
from game.view.render.geoms import Node
from game.view.render.shaders import load_shader

_IN_A_ROW = 8  # particles
_SPRAY_ROWS, _SPRAY_FLOATS = 384, 24
_WAVES = 128
_DRAG = 4.0  # a second


class Spray(NamedTuple):
    number: int
    seconds: float
    radius: float
    scatter: float = 0.0  # speed in any direction
    thrust: float = 0.0  # speed along the given direction
    fall: float = 0.0  # speed downwards
    growth: float = 1.0  # of the radius, over its life
    streak: float = 0.0  # seconds of its path that it smears over
    spread: float = 0.0  # metres around the given place
    brush: Brush = PEN


def spray_batch(parent: Node, order: int, capacity: int, drag: float = _DRAG) -> Batch:
    shader = load_shader("spray.vert", "stroke.frag")
    batch = Batch(parent, square(_IN_A_ROW), shader, capacity, _SPRAY_FLOATS).blend(order)
    batch.node.set_shader_input("drag", drag)
    return batch


def spray_rows(spray: Spray, colours: Array, positions: Array, times: Array, directions: Array, seeds: Array) -> Array:
    """The rows of many sprays at once, as `Particles.emit` lays them out. The same seed gives the same spray."""
    number, seconds, radius, scatter, thrust, fall, growth, streak, spread, brush = spray
    lefts = np.arange(number, 0, -_IN_A_ROW)[:, np.newaxis]
    rows = np.empty((len(lefts), len(positions), _SPRAY_FLOATS), np.float32)
    rows[..., 0:3], rows[..., 3], rows[..., 4:7], rows[..., 7] = positions, times, directions * thrust, scatter
    rows[..., 8:12], rows[..., 12:22] = colours, (*brush, seconds, radius, growth, streak, fall, spread)
    rows[..., 22], rows[..., 23] = lefts, seeds * 64 + lefts
    return rows


class Particles:
    def __init__(self, parent: Node, order: int) -> None:
        """Takes the root and the order of an `ImmediateDraw`. Waves lie under its strokes, and sprays over them."""
        sprays = spray_batch(parent, order + 2, _SPRAY_ROWS)
        waves = Squares(parent, load_shader("wave.vert", "disc.frag"), _WAVES).blend(order)
        self._sprays, self._waves = Lingering(sprays, _SPRAY_ROWS), Lingering(waves, _WAVES)
        self._random = random.Random(0)

    def emit(self, spray: Spray, colour: Colour, position: Point, now: float, direction: Point = ZERO) -> None:
        number, seconds, radius, scatter, thrust, fall, growth, streak, spread, brush = spray
        x, y, z = direction
        launch = *position, now, x * thrust, y * thrust, z * thrust, scatter, *colour, *brush
        for left in range(number, 0, -_IN_A_ROW):
            seed = self._random.getrandbits(20) + 1 if number > 1 else 0
            self._sprays.add(now + seconds, *launch, seconds, radius, growth, streak, fall, spread, left, seed)

    def wave(
        self, centre: Vec3, normal: Vec3, radius: float, colour: Colour, now: float, seconds: float, hole: float = 0.7
    ) -> None:
        """A ring that widens and fades, or without a `hole` a mark that only fades."""
        self._waves.add(now + seconds, *centre, radius, *normal, hole, *colour, now, seconds, 0.0, 0.0)

    def show(self, now: float) -> None:
        self._sprays.show(now)
        self._waves.show(now)

    def clear(self) -> None:
        self._sprays.clear()
        self._waves.clear()
