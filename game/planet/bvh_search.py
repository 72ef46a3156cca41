"""Finding, one after another, the triangles whose boxes a moving box touches."""

from typing import NamedTuple

from game.core.kernels import inline, kernel, lowest_bit, prefetch
from game.core.vec import TINY, Vec3, highest, lowest
from game.planet.bvh import BRANCHES, ROOT, BvhNode, CollisionWorld, box_of

DONE = -1


class BoxProbe(NamedTuple):
    """A box, and the way that it moves."""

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
def next_triangle(collision: CollisionWorld, probe: BoxProbe, share: float, search: BvhSearch) -> BvhSearch:
    """Only `share` of the probe's path still matters."""
    index, untried = search.node, search.untried
    while untried or index != ROOT:
        node = collision.nodes[index]
        if not untried:
            index, untried = node.parent, _touched(collision.nodes[node.parent], probe, share) & node.later_siblings
            continue
        beneath, untried = node.branches[lowest_bit(untried)], untried & (untried - 1)
        if beneath < 0:
            return BvhSearch(~beneath, index, untried)
        index, untried = beneath, _touched(collision.nodes[beneath], probe, share)
        _fetch(collision, collision.nodes[index], untried)
    return BvhSearch(DONE, ROOT, 0)


@inline
def _fetch(collision: CollisionWorld, node: BvhNode, branches: int) -> None:
    while branches:
        beneath, branches = node.branches[lowest_bit(branches)], branches & (branches - 1)
        if beneath < 0:
            prefetch(collision.triangles[~beneath])
        else:
            prefetch(collision.nodes[beneath])


@inline
def _touched(node: BvhNode, probe: BoxProbe, share: float) -> int:
    touched, pace = 0, probe.inverse_path
    for branch in range(BRANCHES):  # with no `if` in it, or it would not be vectorised
        low, high = box_of(node, branch)
        near, far = low - probe.high, high - probe.low
        near = Vec3(near.x * pace.x, near.y * pace.y, near.z * pace.z)
        far = Vec3(far.x * pace.x, far.y * pace.y, far.z * pace.z)
        enter, leave = lowest(near, far), highest(near, far)
        touched |= int(max(enter.x, enter.y, enter.z, 0.0) <= min(leave.x, leave.y, leave.z, share)) << branch
    return touched & node.used
