"""Travelling by the cable, which also crosses chasms."""

from ai.blackboard import Blackboard, Locomotion, point_of
from ai.locomotion.falling import landing_of
from ai.locomotion.path_following import Stride, stride_along
from ai.locomotion.path_planning import noticed_by
from ai.nav.floor import holds
from ai.nav.known_ground import KnownGround
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, dot, length, store, tangent, unit, vec
from game.sim.character.cable import release_of
from game.sim.character.intent import gaze, heading_of
from game.sim.character.state import Character
from game.sim.command import Button
from game.sim.limits import TICK_RATE
from game.sim.net_state import MoveMode
from game.tuning.tuning import Tuning

_LONGEST_SWING = 3 * TICK_RATE
_LET_GO = 3.0  # metres short of the anchor, over the ground


@inline
def swing(blackboard: Blackboard, me: Character, chest: Vec3, ground: KnownGround, tick: int, tuning: Tuning) -> Stride:
    """Hook the anchor, reel in, and let go with a hop just short of it. Then steer for the goal until landing."""
    route, feet, anchor = blackboard.route, vec(me.position), point_of(blackboard.orders.anchor)
    up = unit(feet)
    onward = tangent(point_of(blackboard.orders.goal) - feet, up)
    if me.cable.attached:
        ahead = dot(vec(me.cable.anchor) - feet, onward)
        done = ahead < _LET_GO or tick - route.hooked > _LONGEST_SWING or blackboard.orders.move != Locomotion.SWING
        flying = me.mode == MoveMode.SWING and me.coyote_ticks == 0
        if done and flying and route.near_edge and tick - route.hooked < 2 * _LONGEST_SWING:  # not over a chasm
            hop = vec(me.velocity) + release_of(me, heading_of(me), tuning.movement)
            done = holds(
                ground, landing_of(ground, feet, hop, tuning.movement.air.gravity), noticed_by(blackboard, tick)
            )
        return Stride(onward, ZERO, Button.SPRINT.value, done and flying, done and not flying)
    if length(anchor - vec(route.anchor)) == 0.0:
        return stride_along(onward, 0)
    line = unit(anchor - chest)
    aimed = dot(gaze(me), line) > 0.9995
    if aimed:
        store(route.anchor, anchor)
        route.hooked = tick
    return Stride(onward, line, Button.SPRINT.value, aimed and me.mode == MoveMode.GROUND, aimed)
