"""A bot in the air that will not land on sound ground steers for some, and a rival hooks its edge with the cable."""

import math

from ai.blackboard import Blackboard, Route
from ai.locomotion.path_following import Stride, steer_onto
from ai.locomotion.path_planning import next_link, noticed_by
from ai.nav.floor import floor_under, holds
from ai.nav.graph import NO_NODE, Graph, gather
from ai.nav.known_ground import Access, KnownGround, access, is_sound
from ai.nav.search import Workspace
from game.core.hashing import hash01
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, dot, flat, length, lerp, store, tangent, unit, vec
from game.planet.traces import ray
from game.sim.ai_debug import LinkKind
from game.sim.character.intent import gaze
from game.sim.character.state import BoostPhase, Character
from game.sim.command import Button
from game.sim.limits import TICK_RATE
from game.sim.net_state import Archetype, MoveMode
from game.tuning.tuning import Tuning

_ARC_STEP, _ARC_STEPS = 0.2, 14  # seconds, and how many
_REFUGE_REACHES = (8.0, 16.0, 32.0)
_ATTEMPTS = 4  # to find a refuge whose lip no crag hides
_IN_THE_CHASM = 2.0  # metres below it
_BELOW_LIP = 0.3  # hanging from there, the hands reach the ledge
_AIMED = math.cos(math.radians(10.0))  # the rest is turned in this tick
_LONGEST_HANG = 4 * TICK_RATE
_SHORTEST_HANG = TICK_RATE  # before it gives up a hold that it has reeled in to
_REELED_IN = 1.8  # metres from the feet
_HOOK_AGAIN = TICK_RATE // 4


@inline
def landing_of(ground: KnownGround, feet: Vec3, velocity: Vec3, gravity: float) -> Vec3:
    """Where a flight without steering first meets something, or else passes below all ground."""
    place = feet + unit(feet) * 0.2
    for _ in range(_ARC_STEPS):
        change = unit(place) * (-gravity * _ARC_STEP)
        flown = ray(ground.collision, place, place + (velocity + change * 0.5) * _ARC_STEP)
        if flown.hit or length(flown.point) < ground.lowest:
            return flown.point + flown.normal * 0.3
        place, velocity = flown.point, velocity + change
    return place


@inline
def watch_landing(blackboard: Blackboard, me: Character, space: Workspace, tick: int, tuning: Tuning) -> None:
    """Note whether the bot is falling to its death, and if so where it could land instead."""
    route, feet, noticed = blackboard.route, vec(me.position), noticed_by(blackboard, tick)
    if me.cable.attached or me.mode == MoveMode.TRAVERSE:
        return
    flying = me.mode == MoveMode.AIR and me.boost.phase != BoostPhase.THRUSTING
    landing = feet
    if flying and not me.flight.dropping:
        landing = landing_of(space.ground, feet, vec(me.velocity), tuning.movement.air.gravity)
    if not flying or holds(space.ground, landing, noticed) or (route.unsound and _is_near_floor(space.ground, landing)):
        route.falling = False
        return
    if _is_on_course(route, space.ground, feet, noticed):
        return
    route.fell = route.fell if route.falling else tick
    retry = route.hooked if route.hooked > route.fell else 0
    for attempt in range(_ATTEMPTS):
        refuge = _refuge_near(space.graph, space.ground, unit(lerp(feet, landing, 0.6)), noticed, retry + attempt)
        if refuge == NO_NODE:
            return
        route.falling, route.stale = True, True
        store(route.refuge, vec(space.graph.nodes[refuge].position))
        if length(feet) > length(vec(route.refuge)) - _IN_THE_CHASM or _sees_hold(route, feet, space.ground, noticed):
            return


@inline
def _sees_hold(route: Route, feet: Vec3, ground: KnownGround, noticed: int) -> bool:
    chest = feet + unit(feet)
    hold = _hold_near(route, chest, ground, noticed)
    return hold != ZERO and length(ray(ground.collision, chest, hold).point - hold) < 1.0


@inline
def _is_on_course(route: Route, ground: KnownGround, feet: Vec3, noticed: int) -> bool:
    """Whether it is still above the sound end of a leap or a launch, to which it steers anyway."""
    if next_link(route) != LinkKind.LEAP and next_link(route) != LinkKind.LAUNCH:
        return False
    end = vec(route.path.steps[route.next].position)
    return length(feet) > length(end) - 0.5 and holds(ground, end, noticed)


@inline
def _is_near_floor(ground: KnownGround, place: Vec3) -> bool:
    """A hop on ground that shudders is no fall: the bot is on its way off."""
    floor = floor_under(ground, place)
    return floor.hit and length(floor.point - place) < 1.0


@inline
def _refuge_near(graph: Graph, ground: KnownGround, up: Vec3, noticed: int, retry: int) -> int:
    """After a failure, `retry` seeds another choice: not every lip can be climbed."""
    best, least, place = NO_NODE, math.inf, up * ground.radius
    for reach in _REFUGE_REACHES:
        for index in range(gather(graph.grid, place, reach)):
            node = graph.nodes[graph.grid.nearby[index]]
            distance = length(flat(vec(node.position), up)) + (reach * hash01(retry, index) if retry else 0.0)
            if (
                distance < least
                and not node.elevated
                and access(ground.warnings, node.conditions, noticed) == Access.OPEN
            ):
                best, least = graph.grid.nearby[index], distance
        if best != NO_NODE:
            break
    return best


@inline
def save_itself(
    blackboard: Blackboard, me: Character, chest: Vec3, ground: KnownGround, tick: int, tuning: Tuning
) -> Stride:
    """Steer, hook, reel in, and push against the cliff, so that the hands catch its lip."""
    route, feet = blackboard.route, vec(me.position)
    up, refuge = unit(feet), vec(route.refuge)
    if me.cable.attached:
        towards = tangent(vec(me.cable.anchor) - feet + tangent(refuge - feet, up) * 0.3, up)
        dangles = length(vec(me.cable.anchor) - feet) < _REELED_IN and length(vec(me.velocity)) < 3.0
        done = me.mode == MoveMode.GROUND or tick - route.hooked > (_SHORTEST_HANG if dangles else _LONGEST_HANG)
        return Stride(towards, towards, Button.SPRINT.value, False, done)
    towards, above = tangent(refuge - feet, up), length(feet) > length(refuge)
    wish = steer_onto(me, refuge, tuning.movement.air.gravity) if above else towards
    reacted = tick - route.fell >= blackboard.skill.reaction and tick - route.hooked > _HOOK_AGAIN
    if (
        me.archetype != Archetype.PLAYER
        or not reacted
        or length(feet) > length(refuge) + 4.0
        or dot(vec(me.velocity), up) > 0.0
    ):
        return Stride(wish, towards, 0, False, False)
    target = _hold_near(route, chest, ground, noticed_by(blackboard, tick))
    if target == ZERO or length(target - chest) > tuning.movement.cable.reach:
        return Stride(wish, towards, 0, False, False)
    line = unit(target - chest)
    aimed = dot(gaze(me), line) > _AIMED
    route.hooked = tick if aimed else route.hooked
    return Stride(wish, line, Button.SPRINT.value, False, aimed)


@inline
def _hold_near(route: Route, chest: Vec3, ground: KnownGround, noticed: int) -> Vec3:
    """A point just under the lip of the cliff before the refuge, or zero if none is in sight."""
    refuge = vec(route.refuge)
    for depth in (1.0, 3.0):
        level = length(refuge) - depth
        wall = ray(ground.collision, unit(chest) * level, unit(refuge) * level)
        if wall.hit and is_sound(ground.warnings, wall.piece, noticed):
            lip = floor_under(ground, unit(wall.point - wall.normal * 0.3) * (length(refuge) + 2.0))
            if lip.hit:
                return unit(wall.point - wall.normal * 0.02) * (length(lip.point) - _BELOW_LIP)
    return ZERO
