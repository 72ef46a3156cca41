"""Pushes whatever a piece has appeared on out of it, by the shortest way."""

import math

from game.core.geometry import segment_hits_triangle
from game.core.kernels import inline, kernel
from game.core.vec import X_AXIS, ZERO, Vec3, dot, tangent, turned, unit, vec
from game.planet.bvh import ALWAYS, CollisionWorld
from game.planet.bvh_search import DONE, first_triangle, next_triangle
from game.planet.traces import Capsule, overlap, overlap_triangle, probe_of

_SUNK = 0.03  # metres: deeper than a moving hull ever gets
_TALLEST = 40.0
_STEP, _STEPS, _WAYS = 0.25, 80, 8


@kernel
def way_out(collision: CollisionWorld, capsule: Capsule) -> Vec3:
    """The offset to a free place for a capsule. It is zero unless the capsule is in a piece that has appeared."""
    if not _is_in(collision, capsule, ALWAYS):
        return ZERO
    up = unit(capsule.bottom)
    ahead = tangent(X_AXIS, up)
    for step in range(1, _STEPS):
        for way in range(_WAYS + 1):  # sideways and a little uphill, or else straight up
            offset = (turned(ahead, up, math.tau * way / _WAYS) + up * 0.2 if way < _WAYS else up) * (step * _STEP)
            moved = Capsule(capsule.bottom + offset, capsule.top + offset, capsule.radius)
            if overlap(collision, moved)[0] == 0.0 and not _is_in(collision, moved, ALWAYS - 1):
                return offset
    return ZERO


@inline
def _is_in(collision: CollisionWorld, capsule: Capsule, since: int) -> bool:
    """Whether it cuts into a piece that has appeared after `since`, or lies wholly inside one.

    Pieces are closed, so a line from inside one to the sky leaves more surfaces than it enters.
    """
    start, path, leaves = capsule.top, unit(capsule.top) * _TALLEST, 0
    probe = probe_of(capsule, path)
    search = first_triangle(collision, probe)
    while search.triangle != DONE:
        face = collision.triangles[search.triangle]
        if collision.states[face.piece].appears > since:
            if overlap_triangle(face, capsule)[0] > _SUNK:
                return True
            if (
                segment_hits_triangle(start, start + path, vec(face.a), vec(face.b), vec(face.c), vec(face.normal))
                <= 1.0
            ):
                leaves += 1 if dot(vec(face.normal), path) > 0.0 else -1
        search = next_triangle(collision, probe, 1.0, search)
    return leaves > 0
