"""Choosing an anchor to swing from."""

from ai.blackboard import Locomotion
from ai.bot import Bot
from game.core.hashing import hash01
from game.core.kernels import Array, kernel
from game.core.vec import ZERO, Vec3, dot, flat, length, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray

_NEAREST, _STRAIGHT = 11.0, 0.85  # an anchor's least ground distance, and the cosine of the widest detour
_HOOKING_SECONDS = 0.7
_MOOD_SECONDS = 8.0  # how often a bot rolls again for whether it swings


def anchor_ahead(bot: Bot, goal: Vec3) -> Vec3 | None:
    """The anchor of the swing that is under way, or one for a new swing towards `goal`."""
    if bot.orders.move == Locomotion.SWING and (bot.now < bot.since + _HOOKING_SECONDS or bot.report.cabled):
        return bot.orders.anchor
    if hash01(int(bot.now / _MOOD_SECONDS), bot.slot) >= bot.personality.swinging:
        return None
    planet, reach = bot.shared.planet, 0.85 * bot.shared.tuning.movement.cable.reach
    anchor = best_anchor(bot.shared.anchors, bot.position, goal, reach, planet.collision)
    if anchor == ZERO or anchor == bot.orders.anchor:
        return None
    bot.since = bot.now
    return anchor


@kernel
def best_anchor(anchors: Array, feet: Vec3, goal: Vec3, reach: float, collision: CollisionWorld) -> Vec3:
    """The visible anchor that lies most nearly on the way, or zero if there is none."""
    up, best, straightest = unit(feet), ZERO, _STRAIGHT
    onward = tangent(goal, up)
    for index in range(len(anchors)):
        anchor = vec(anchors[index])
        if dot(anchor - feet, anchor - feet) > reach * reach:
            continue
        level = flat(anchor - feet, up)
        if length(level) > _NEAREST and dot(unit(level), onward) > straightest:
            caught = ray(collision, feet + up, anchor + unit(anchor - feet) * 2.0)
            if caught.hit and length(caught.point - anchor) < 5.0:
                best, straightest = anchor, dot(unit(level), onward)
    return best
