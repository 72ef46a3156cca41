"""Characters push each other aside softly.

A human player is pushed by the others as their command's client view has them, just as their shots meet those. Client
and server then compute the same push, so it is predicted, and a blade that is swung in a scuffle cuts where it is
drawn. Everyone else is pushed by the present.
"""

from game.core.hashing import hash01
from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import Vec3, dot, flat, length, lerp, limited, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.sim.character.hull import travel, walking_reach
from game.sim.character.state import Character
from game.sim.combat.state import Combat
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, samples_of
from game.sim.lag_compensation.history import may_have_been_near
from game.sim.lag_compensation.interpolation import bracket, hull_height
from game.sim.limits import MAX_CHARACTERS, TICK
from game.sim.net_state import Archetype, MoveMode, root_of, velocity_of
from game.tuning.movement import Hull
from game.tuning.tuning import Tuning
from netcode.replication.entities import NEVER, RING


@kernel
def push_apart(
    characters: Table[Character], active_slots: Array, combat: Combat, tuning: Tuning, collision: CollisionWorld
) -> None:
    tallest = 0.0
    for slot in active_slots:
        tallest = max(tallest, tuning.bodies[characters[slot].archetype].movement.hull.stand_height)
    for slot in active_slots:
        me, view = characters[slot], combat.shooters[slot].this_view
        if view.samples and not view.complete:
            push_in_view(me, slot, view, combat, tuning, collision)
            continue
        feet, hull, push = vec(me.position), tuning.bodies[me.archetype].movement.hull, Vec3(0.0, 0.0, 0.0)
        for other_slot in active_slots:
            other = characters[other_slot]
            apart = feet - vec(other.position)
            if dot(apart, apart) <= tallest**2 and other_slot != slot and other.mode != MoveMode.DEAD:
                push += _push_from(me, slot, hull, apart, tuning.bodies[other.archetype].movement.hull, other.height)
        _give_way(me, hull, push, collision)


@inline
def push_in_view(
    me: Character, slot: int, view: ClientView, combat: Combat, tuning: Tuning, collision: CollisionWorld
) -> None:
    """Push one character away from the others in its client's `view`."""
    feet, hull, push = vec(me.position), tuning.bodies[me.archetype].movement.hull, Vec3(0.0, 0.0, 0.0)
    net_states, room = combat.history.net_states, Vec3(me.height, me.height, me.height)
    for other in range(MAX_CHARACTERS):
        if other == slot or not may_have_been_near(combat.history.tracks[other], feet - room, feet + room):
            continue
        samples = samples_of(view, combat.sent_masks[slot, other], combat.shooters[slot].newest_sent)
        span = bracket(net_states, other, samples, view, view.time, 0)
        early, late = net_states[span.early % RING, other], net_states[span.late % RING, other]
        if span.early != NEVER and early.archetype != Archetype.ABSENT and early.mode != MoveMode.DEAD:
            # It is near enough to the drawn root, which would cost a trace.
            root = lerp(root_of(early), root_of(late), span.fraction) + velocity_of(early) * (
                view.lead / SUBTICKS * TICK
            )
            theirs = tuning.bodies[early.archetype].movement.hull
            push += _push_from(me, slot, hull, feet - root, theirs, hull_height(early, theirs))
    _give_way(me, hull, push, collision)


@inline
def _push_from(me: Character, slot: int, hull: Hull, apart: Vec3, theirs: Hull, their_height: float) -> Vec3:
    if dot(apart, apart) > (hull.radius + theirs.radius + max(me.height, their_height)) ** 2:
        return Vec3(0.0, 0.0, 0.0)  # as it is for most of a crowd
    up = unit(vec(me.position))
    overlap = 1.0 - length(flat(apart, up)) / (hull.radius + theirs.radius)
    if overlap <= 0.0 or not -me.height < dot(apart, up) < their_height:
        return Vec3(0.0, 0.0, 0.0)
    # Two on the very same spot each need a way of their own.
    own_way = Vec3(hash01(slot, 0) - 0.5, hash01(slot, 1) - 0.5, hash01(slot, 2) - 0.5) * 1e-3
    return tangent(apart + own_way, up) * (hull.push_speed * min(overlap + 0.1, 1.0))


@inline
def _give_way(me: Character, hull: Hull, push: Vec3, collision: CollisionWorld) -> None:
    is_fixed = me.mode == MoveMode.DEAD or me.mode == MoveMode.TRAVERSE or me.aboard or me.pinned
    if dot(push, push) > 0.0 and not is_fixed:
        push = limited(push, hull.push_speed)  # a whole crowd is no stronger than one
        walking = me.mode == MoveMode.GROUND or me.mode == MoveMode.SLIDE
        reach = walking_reach(hull, push, TICK) if walking else 0.0
        store(me.position, travel(collision, hull, vec(me.position), me.height, push, TICK, walking, reach).position)
