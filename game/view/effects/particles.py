"""Sparks, dust and confetti. A particle's place is a formula of its age, so the frame rate does not matter."""

from typing import Annotated, NamedTuple

import numpy as np

from game.core.arrays import units
from game.core.kernels import Array, Layout, Vector, new_table
from game.core.vec import ZERO, Vec3, unit
from game.view.effects.batch import Colour
from game.view.effects.sketch import PEN, Brush, Sketch

_CAPACITY = 2048  # then the oldest give way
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


class _Particle:
    born: float
    seconds: float
    radius: float
    growth: float
    streak: float
    origin: Vector
    velocity: Vector
    sinking: Vector
    colour: Annotated[Array, Layout("f4", (4,))]
    brush: Annotated[Array, Layout("f4", (4,))]


class Particles:
    def __init__(self) -> None:
        self._table = new_table(_Particle, _CAPACITY)
        self._ends = np.full(_CAPACITY, -np.inf)
        self._next = 0
        self._random = np.random.default_rng(0)

    def emit(self, spray: Spray, colour: Colour, position: Vec3, now: float, direction: Vec3 = ZERO) -> None:
        if self._next + spray.number > _CAPACITY:
            self._next = 0
        rows = slice(self._next, self._next + spray.number)
        self._next = rows.stop
        vigour, stamina = self._random.uniform(0.5, 1.0, (2, spray.number)) if spray.number > 1 else np.ones((2, 1))
        outwards = units(self._random.normal(size=(spray.number, 3)))

        born = self._table[rows]
        born["born"], born["seconds"] = now, spray.seconds * stamina
        born["radius"], born["growth"], born["streak"] = spray.radius * vigour, spray.growth, spray.streak
        born["origin"] = outwards * spray.spread + position
        born["velocity"] = (outwards * spray.scatter + direction * spray.thrust) * vigour[:, np.newaxis]
        born["sinking"], born["colour"], born["brush"] = unit(position) * -spray.fall, colour, spray.brush
        self._ends[rows] = now + born["seconds"]

    def draw(self, sketch: Sketch, now: float) -> None:
        alive = self._table[np.flatnonzero(self._ends > now)]
        if not len(alive):
            return
        age = now - alive["born"]
        share = age / alive["seconds"]
        ages = np.stack([age, np.maximum(age - alive["streak"], 0.0)])[..., np.newaxis]
        coasted = (1.0 - np.exp(-_DRAG * ages)) / _DRAG
        heads, tails = alive["origin"] + alive["velocity"] * coasted + alive["sinking"] * (ages - coasted)
        colours = alive["colour"]
        colours[:, 3] *= 1.0 - share * share
        sketch.lines(heads, tails, alive["radius"] * (1.0 + (alive["growth"] - 1.0) * share), colours, alive["brush"])
