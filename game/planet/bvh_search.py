"""BVH traversal: finds, one after another, the existing triangles whose boxes a moving box touches."""

from typing import NamedTuple

from game.core.kernels import inline, kernel, lowest_bit, prefetch
from game.core.vec import TINY, Vec3, highest, lowest
from game.planet.bvh import BRANCHES, ROOT, BvhNode, CollisionWorld, box_of, exists

DONE = -1


class BoxProbe(NamedTuple):
    """An axis-aligned box, and the reciprocal of its motion for the slab test."""

    low: Vec3
    high: Vec3
    inverse_path: Vec3


class BvhSearch(NamedTuple):
    triangle: int  # the last that was found, or DONE
    node: int
    untried: int  # a bit for each of the node's branches that the probe touches


@inline
def probe_along(low: Vec3, high: Vec3, path: Vec3) -> BoxProbe:
    return BoxProbe(low, high, Vec3(1.0 / (path.x or TINY), 1.0 / (path.y or TINY), 1.0 / (path.z or TINY)))


@inline
def first_triangle(collision: CollisionWorld, probe: BoxProbe) -> BvhSearch:
    return next_triangle(collision, probe, 1.0, BvhSearch(DONE, ROOT, _touched(collision.nodes[ROOT], probe, 1.0)))


@kernel
def next_triangle(collision: CollisionWorld, probe: BoxProbe, fraction: float, search: BvhSearch) -> BvhSearch:
    """Continue a search. Only the first `fraction` of the probe's path still matters."""
    index, untried = search.node, search.untried
    while untried or index != ROOT:
        node = collision.nodes[index]
        if not untried:
            index, untried = node.parent, _touched(collision.nodes[node.parent], probe, fraction) & node.later_siblings
            continue
        child, untried = node.branches[lowest_bit(untried)], untried & (untried - 1)
        if child < 0:
            if exists(collision, collision.triangles[~child].piece):
                return BvhSearch(~child, index, untried)
            continue
        index, untried = child, _touched(collision.nodes[child], probe, fraction)
        _fetch(collision, collision.nodes[index], untried)
    return BvhSearch(DONE, ROOT, 0)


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
    touched, inverse = 0, probe.inverse_path
    for branch in range(BRANCHES):  # with no `if` in it, or it would not be vectorised
        low, high = box_of(node, branch)
        near, far = low - probe.high, high - probe.low
        near = Vec3(near.x * inverse.x, near.y * inverse.y, near.z * inverse.z)
        far = Vec3(far.x * inverse.x, far.y * inverse.y, far.z * inverse.z)
        enter, leave = lowest(near, far), highest(near, far)
        touched |= int(max(enter.x, enter.y, enter.z, 0.0) <= min(leave.x, leave.y, leave.z, fraction)) << branch
    return touched & node.used
