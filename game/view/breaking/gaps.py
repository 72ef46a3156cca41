"""Horizon culling on a planet with holes in it.

A sight line that dips under the ground must enter by a gap on the eye's side of the horizon. It can come up again only
through a gap that is joined to that one. So whatever is visible is near to the eye's horizon, or to one of those gaps.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.core.arrays import units
from game.core.kernels import Array, Table
from game.core.vec import Z_AXIS, Vec3, length, unit
from game.planet.breaking.pieces import Piece, PieceKind

_CRAGS = 2.0  # metres by which a gap may be wider just under the ground


class Outlook(NamedTuple):
    """What can be seen from one place. Angles are at the planet's centre."""

    up: Vec3
    ground: float  # the radius of a ball that lies under the intact ground
    horizon: float
    gaps: Array  # by piece: the plates that have gone, and whose places can be seen into
    gap_ups: Array
    widest_gap: float

    def beyond(self, ups: Array) -> Array:
        """For each direction, the least angle to where a sight line can leave the ground."""
        angles: Array = _angles(ups @ self.up) - self.horizon
        if len(self.gap_ups):
            return np.minimum(angles, _angles((ups @ self.gap_ups.T).max(axis=1)) - self.widest_gap)
        return angles

    def may_see(self, ups: Array, tops: ArrayLike, radii: ArrayLike = 0.0) -> Array:
        """For things in these directions, which reach so far from the planet's centre, and so far to the side."""
        reaches = np.arccos(np.minimum(np.divide(self.ground, tops), 1.0)) + np.divide(radii, self.ground)
        seen: Array = self.beyond(ups) < reaches
        return seen


class Gaps:
    def __init__(self, pieces: Table[Piece], ground: float, core: float) -> None:
        """`ground` is the radius of a ball that lies under the intact ground, and `core` that of the molten core."""
        plates = pieces[: np.searchsorted(pieces["kind"], PieceKind.PLATE, "right")]
        cliffs = pieces[pieces["kind"] == PieceKind.CLIFF]
        self._ups, self._ground, self._core = units(plates["centre"]), ground, 0.99 * core
        self._tops = (plates["radius"] + _CRAGS) / ground
        self._spreads = np.maximum(2.0 * np.arcsin(np.minimum(plates["spread"] / 2.0, 1.0)), self._tops)
        self._plates, self._neighbours = cliffs["support"].copy(), cliffs["replaces"].copy()

    def overview(self, gone: Array) -> Outlook:
        """It hides nothing, and so holds anywhere."""
        gaps = gone.copy()
        gaps[len(self._ups) :] = False
        return Outlook(Z_AXIS, self._ground, math.pi, gaps, self._ups[:0], 0.0)

    def outlook(self, eye: Vec3, stride: float, gone: Array) -> Outlook:
        """It holds anywhere within `stride` of `eye`. `gone` is by piece."""
        up, top, slack = unit(eye), length(eye) + stride, stride / self._ground
        horizon = math.acos(self._ground / max(top, self._ground)) + slack
        gaps, is_open = np.zeros(len(gone), np.bool_), gone[: len(self._ups)]
        if not is_open.any():
            return Outlook(up, self._ground, horizon, gaps, self._ups[:0], 0.0)
        apart = _angles(self._ups @ up) - self._spreads
        past_core = math.acos(self._core / max(top, self._core)) + math.acos(self._core / self._ground) + 2.0 * slack
        seen, is_open = gaps[: len(self._ups)], is_open & (apart < past_core)
        seen[:] = is_open & (apart < horizon)
        joined = is_open[self._plates] & is_open[self._neighbours]
        plates, neighbours = self._plates[joined], self._neighbours[joined]
        while len(found := neighbours[seen[plates] & ~seen[neighbours]]):
            seen[found] = True
        return Outlook(up, self._ground, horizon, gaps, self._ups[seen], float(self._tops[seen].max(initial=0.0)))


def _angles(cosines: Array) -> Array:
    angles: Array = np.arccos(cosines.clip(-1.0, 1.0))
    return angles
