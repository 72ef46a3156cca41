"""BVH traversal: finds, one after another, the existing triangles whose boxes a moving box touches."""

from typing import Any, NamedTuple

import numpy as np

from game.core.kernels import inline, kernel, lowest_bit, prefetch
from game.core.vec import TINY, Vec3
from game.planet.bvh import BRANCHES, ROOT, BvhNode, CollisionWorld, exists

DONE = -1

_BITS = 1 << np.arange(BRANCHES, dtype=np.int32)
_SLACK = Vec3(5e-4, 5e-4, 5e-4)  # more than the slab test's rounding errors within a kilometre of the centre


class BoxProbe(NamedTuple):
    """An axis-aligned box, and the reciprocal of its motion for the slab test. All are 32-bit, as the nodes are."""

    low: Vec3
    high: Vec3
    inverse_path: Vec3


class BvhSearch(NamedTuple):
    triangle: int  # the last that was found, or DONE
    node: int
    untried: int  # a bit for each of the node's branches that the probe touches
    forks: int  # a bit for each of the node's ancestors, its parent lowest: whether that has untried branches


@inline
def probe_along(low: Vec3, high: Vec3, path: Vec3) -> BoxProbe:
    inverse = Vec3(1.0 / (path.x or TINY), 1.0 / (path.y or TINY), 1.0 / (path.z or TINY))
    return BoxProbe(_narrowed(low - _SLACK), _narrowed(high + _SLACK), _narrowed(inverse))


@inline
def _narrowed(v: Vec3) -> Vec3:
    return Vec3(np.float32(v.x), np.float32(v.y), np.float32(v.z))  # type: ignore[arg-type]


@inline
def first_triangle(collision: CollisionWorld, probe: BoxProbe) -> BvhSearch:
    return next_triangle(collision, probe, 1.0, BvhSearch(DONE, ROOT, _touched(collision.nodes[ROOT], probe, 1.0), 0))


@kernel
def next_triangle(collision: CollisionWorld, probe: BoxProbe, fraction: float, search: BvhSearch) -> BvhSearch:
    """Continue a search. Only the first `fraction` of the probe's path still matters."""
    _, index, untried, forks = search
    while untried or forks:
        node = collision.nodes[index]
        if not untried:
            if forks & 1:
                untried = _touched(collision.nodes[node.parent], probe, fraction) & node.later_siblings
            index, forks = node.parent, forks >> 1
            continue
        child, untried = node.branches[lowest_bit(untried)], untried & (untried - 1)
        if child < 0:
            if exists(collision, collision.triangles[~child].piece):
                return BvhSearch(~child, index, untried, forks)
            continue
        forks = forks << 1 | (untried != 0)
        index, untried = child, _touched(collision.nodes[child], probe, fraction)
        _fetch(collision, collision.nodes[index], untried)
    return BvhSearch(DONE, ROOT, 0, 0)


@inline
def _fetch(collision: CollisionWorld, node: BvhNode, branches: int) -> None:
    while branches:
        child, branches = node.branches[lowest_bit(branches)], branches & (branches - 1)
        if child < 0:
            prefetch(collision.triangles[~child])
        else:
            prefetch(collision.nodes[child])


@inline
def _touched(node: BvhNode, probe: BoxProbe, fraction: float) -> int:
    low, high, inverse = probe
    touched, start, end = np.int32(0), np.float32(0.0), np.float32(fraction)
    for branch in range(BRANCHES):  # with no jump in it, and nothing wider than 32 bits, so that it is vectorised
        enter, leave = _clip(start, end, node.low.x[branch] - high.x, node.high.x[branch] - low.x, inverse.x)
        enter, leave = _clip(enter, leave, node.low.y[branch] - high.y, node.high.y[branch] - low.y, inverse.y)
        enter, leave = _clip(enter, leave, node.low.z[branch] - high.z, node.high.z[branch] - low.z, inverse.z)
        touched = np.int32(touched | _BITS[branch] * (enter <= leave))
    return int(touched) & node.used


@inline
def _clip(enter: Any, leave: Any, to_low: Any, to_high: Any, inverse: float) -> tuple[Any, Any]:
    """The part of a span of the path that lies within one slab. `min` and `max` would spend time on NaNs."""
    low, high = to_low * inverse, to_high * inverse
    near, far = low if low < high else high, low if low > high else high
    return near if near > enter else enter, far if far < leave else leave
