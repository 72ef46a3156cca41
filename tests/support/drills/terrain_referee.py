"""Bullet's opinion of a planet that breaks. Each piece is a body, which is put in or taken out as the tick changes."""

import numpy as np
from panda3d import bullet

from tests.support.drills.movement_referee import Referee
from tests.support.oracle import body_of, existing, solid_of


class BreakingReferee(Referee):
    def __init__(self, planet):
        solid = solid_of(planet)
        order = np.argsort(solid.pieces, kind="stable")
        self._triangles, self._world = solid.corners[order], bullet.BulletWorld()
        a, b, c = self._triangles.astype(float).transpose(1, 0, 2)
        self._outwards = np.cross(b - a, c - a)
        self._firsts = np.searchsorted(solid.pieces[order], np.arange(len(planet.pieces) + 1))
        ups = (self._triangles / np.linalg.norm(self._triangles, axis=2, keepdims=True)).reshape(-1, 3)
        self._lows, self._highs = (end.reduceat(ups, 3 * self._firsts[:-1]) for end in (np.minimum, np.maximum))
        self._bodies, self._shown = {}, np.zeros(len(planet.pieces), bool)

    def show(self, planet, tick, around=None, reach=0.0):
        """The pieces that exist at `tick`. Bullet's contacts are far quicker with only those within `reach` metres."""
        wanted = existing(planet, tick)
        if around is not None:
            up, margin = np.array(around) / np.linalg.norm(around), reach / planet.radius
            wanted &= ((self._lows - margin < up) & (up < self._highs + margin)).all(axis=1)
        for piece in np.flatnonzero(wanted != self._shown).tolist():
            (self._world.attach if wanted[piece] else self._world.remove)(self._body(piece))
        self._shown = wanted

    def _body(self, piece):
        if piece not in self._bodies:
            first, end = self._firsts[piece : piece + 2]
            self._bodies[piece] = body_of(self._triangles[first:end], str(first))
        return self._bodies[piece]
