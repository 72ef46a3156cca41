"""Where a bot aims at the boss: at a weak point, or at the spot that sends it to the pocket, or else at its middle."""

import math

from game.core.geometry import MISS, segment_hits_capsule
from game.core.kernels import inline
from game.core.vec import Vec3, cross, dot, length, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.boss.sample import WEAK_POINTS, PosedBoss, Stance, is_bared, weak_point

_MOMENT = 0.1  # seconds
_WIDEST_CUT = 0.75  # of the shell's radius from its middle: nearer to its edge, most shots would miss


@inline
def mark_on_boss(boss: PosedBoss, eye: Vec3, collision: CollisionWorld) -> tuple[bool, Vec3, Vec3]:
    """Whether any of it is in sight of `eye`, the point to aim at, and that point's velocity."""
    centre, velocity = vec(boss.centre), vec(boss.velocity)
    nearest, least = 0, math.inf
    for number in range(1, WEAK_POINTS + 1):
        point = weak_point(boss, number, 0.0)
        is_better = is_bared(boss, number) and length(point - eye) < least
        is_better = is_better and segment_hits_capsule(eye, point, centre, centre, boss.radius) == MISS
        if is_better and not ray(collision, eye, point).hit:
            nearest, least = number, length(point - eye)
    if nearest:
        point = weak_point(boss, nearest, 0.0)
        return True, point, velocity + (weak_point(boss, nearest, _MOMENT) - point) / _MOMENT

    up, facing = unit(centre), unit(eye - centre)
    outwards = facing
    if boss.stance == Stance.LOOSE:  # a hit on the left sends it right
        side = unit(cross(facing, up))
        cut = -dot(tangent(vec(boss.mark) - centre, up), side) * _WIDEST_CUT
        outwards = facing * math.sqrt(1.0 - cut * cut) + side * cut
    for point in (centre + outwards * boss.radius, centre + unit(facing + up) * boss.radius):
        if not ray(collision, eye, point).hit:
            return True, point, velocity
    return False, centre, velocity
