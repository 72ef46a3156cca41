"""The window's frustum, so that the client need not animate what is off the screen."""

import math
from typing import NamedTuple

from game.client.frame import Viewpoint
from game.client.remote.culling import Culling
from game.core.vec import ZERO, Vec3, cross, unit
from game.planet.horizon import Horizon

USUAL_ASPECT = 16 / 9


class Frustum(NamedTuple):
    aspect: float  # width over height
    sun: Vec3 | None  # the direction towards it, if characters cast shadows

    def half_height(self, fov_degrees: float) -> float:
        """The view's half height a metre from the eye. A wide window sees more to the sides, a tall one vertically."""
        return math.tan(math.radians(fov_degrees / 2)) / min(self.aspect, USUAL_ASPECT)


def culling_of(view: Viewpoint, frustum: Frustum, horizon: Horizon, frame: int = -1) -> Culling:
    half, right = frustum.half_height(view.fov_degrees), unit(cross(view.forward, view.up))
    sun = frustum.sun or ZERO
    return Culling(view.position, view.forward, right, half * frustum.aspect, half, sun, horizon, frame)
