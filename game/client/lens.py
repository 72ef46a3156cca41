"""What a client is told of its window, so that it need not animate what the window cannot show."""

from typing import NamedTuple

from game.core.vec import Vec3

USUAL_ASPECT = 16 / 9


class Lens(NamedTuple):
    aspect: float  # width over height
    sun: Vec3 | None  # the direction towards it, if figures cast shadows
