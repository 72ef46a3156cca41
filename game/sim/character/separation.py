"""Characters push each other aside softly. No client can predict this, so only the server does it."""

from game.core.hashing import hash01
from game.core.kernels import Array, Table, kernel
from game.core.vec import Vec3, dot, flat, length, limited, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.sim.character.hull import travel, walking_reach
from game.sim.character.state import Character
from game.sim.limits import TICK
from game.sim.net_state import MoveMode
from game.tuning.tuning import Tuning


@kernel
def push_apart(characters: Table[Character], active_slots: Array, tuning: Tuning, collision: CollisionWorld) -> None:
    tallest = 0.0
    for slot in active_slots:
        tallest = max(tallest, tuning.bodies[characters[slot].archetype].movement.hull.stand_height)
    for slot in active_slots:
        me = characters[slot]
        if me.mode == MoveMode.DEAD or me.mode == MoveMode.TRAVERSE:
            continue
        feet, push = vec(me.position), Vec3(0.0, 0.0, 0.0)
        up, hull = unit(feet), tuning.bodies[me.archetype].movement.hull
        for other_slot in active_slots:
            other = characters[other_slot]
            apart = feet - vec(other.position)
            if dot(apart, apart) > tallest**2 or other_slot == slot or other.mode == MoveMode.DEAD:
                continue
            theirs = tuning.bodies[other.archetype].movement.hull
            overlap = 1.0 - length(flat(apart, up)) / (hull.radius + theirs.radius)
            if overlap > 0.0 and -me.height < dot(apart, up) < other.height:
                # Two on the very same spot each need a way of their own.
                own_way = Vec3(hash01(slot, 0) - 0.5, hash01(slot, 1) - 0.5, hash01(slot, 2) - 0.5) * 1e-3
                push += tangent(apart + own_way, up) * (hull.push_speed * min(overlap + 0.1, 1.0))
        if dot(push, push) > 0.0:
            push = limited(push, hull.push_speed)  # a whole crowd is no stronger than one
            walking = me.mode == MoveMode.GROUND or me.mode == MoveMode.SLIDE
            reach = walking_reach(hull, push, TICK) if walking else 0.0
            store(me.position, travel(collision, hull, feet, me.height, push, TICK, walking, reach).position)
