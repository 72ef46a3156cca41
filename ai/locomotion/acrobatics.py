"""A rival's use of its dash, second jump and parasol: to travel faster, to save itself from a fall, and in a duel.

It picks a place to land. In the air it then spends an ability whenever it would fall short of that place and the
ability would not carry it past.
"""

from ai.blackboard import NO_CONTACT, Blackboard, BotTables, Locomotion, point_of
from ai.locomotion.path_planning import begin_step, next_link, noticed_by
from ai.nav.clearance import is_clear
from ai.nav.floor import NEAR_EDGES, floor_under, is_good, is_good_along
from ai.nav.hazards import HazardTable, is_safe
from ai.nav.known_ground import KnownGround
from ai.nav.survey.launches import felt_gravity, seconds_aloft
from game.core.directions import decode_direction
from game.core.hashing import hash01
from game.core.kernels import Table, Vector, inline
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, lerp, store, tangent, unit, vec
from game.planet.breaking.pieces import BEDROCK
from game.sim.ai_debug import LinkKind
from game.sim.character.abilities.air import DASH_HOP
from game.sim.character.state import Character
from game.sim.command import LOOK_BITS, STICK, Button, Command, pressed_again
from game.sim.limits import MAX_SEATS, TICK_RATE
from game.sim.net_state import MoveMode
from game.tuning.tuning import Tuning

_LOOK_TICKS = 20  # between two looks for a place to leap to
_BOUNDS = (27.0, 17.0)  # the longest, in metres, in the order tried
_SHORTEST_BOUND = 11.0  # a plain jump from a sprint is 9 m
_AIRBORNE = 0.8  # the height at which the way must be clear
_STEEPEST = 0.2  # rise for each metre
_RUN_OUT = 4.0  # metres of good ground beyond the landing, in which to slow down
_AFTER_SWING = 22.0
_SHORT = 1.5  # metres, by which it must fall short to spend an ability
_SINKING = -4.0  # a second jump is kept until the fall is this fast
_THREAT_TICKS = TICK_RATE
_DODGE_REST_TICKS = 2 * TICK_RATE  # and up to as long again
_DODGE_SECONDS = 0.45  # of a dash


class Leap:
    landing: Vector  # zero if it has no place in mind
    generation: int
    began: int  # the tick
    hops: bool  # it means to jump again at the top, wherever that leads
    next_dodge_tick: int


@inline
def use_abilities(
    leaps: Table[Leap], tables: BotTables, hazards: HazardTable, ground: KnownGround, tick: int, tuning: Tuning
) -> None:
    """Add to the commands that `drive` has written. `leaps` has a row for each seat."""
    for slot in tables.slots:
        if slot >= MAX_SEATS:
            break
        me, leap = tables.characters[slot], leaps[slot]
        is_able = me.perks.dash_speed > 0.0 or me.perks.air_jumps > 0 or me.perks.glide_drag > 0.0
        if not is_able or me.downed or me.pinned or me.flight.dropping:
            continue
        blackboard, command = tables.blackboards[slot], tables.commands[slot]
        is_hooking = me.cable.attached or command.presses.cable != me.presses.cable
        if me.mode == MoveMode.AIR and not is_hooking and leap.generation == me.generation:
            _fly_on(leap, blackboard, me, command, ground, tick, tuning)
            continue
        store(leap.landing, ZERO)
        leap.hops, leap.generation = False, me.generation
        is_free = me.mode == MoveMode.GROUND and not is_hooking and not blackboard.route.fleeing
        if is_free and (tick + slot) % _LOOK_TICKS == 0 and command.presses.jump == me.presses.jump:
            if blackboard.orders.move == Locomotion.DUEL:
                _plan_dodge(leap, blackboard, slot, me, ground, tick, tuning)
            elif blackboard.orders.move == Locomotion.TRAVEL and command.buttons & Button.SPRINT:
                _plan_bound(leap, blackboard, me, hazards, ground, tick, tuning)
            if leap.hops or vec(leap.landing) != ZERO:
                command.presses.jump, leap.began = pressed_again(me.presses.jump), tick


@inline
def _plan_dodge(
    leap: Leap, blackboard: Blackboard, slot: int, me: Character, ground: KnownGround, tick: int, tuning: Tuning
) -> None:
    """Under fire it leaps the way that it strafes. So it does when one of its pairs would make a leap pay."""
    memory, route, perks, feet = blackboard.memory, blackboard.route, me.perks, vec(me.position)
    if memory.focus == NO_CONTACT or tick < leap.next_dodge_tick or vec(route.strafe) == ZERO:
        return
    enemy, magazine = memory.contacts[memory.focus], tuning.weapons.weapons[me.arms.weapon].magazine
    stomps = length(vec(enemy.position) - feet) < perks.stomp_radius and not route.near_edge
    reloads = perks.dash_reloads and 0 < 0.6 * magazine <= me.arms.spent[me.arms.weapon]
    is_under_fire = tick - memory.threatened < _THREAT_TICKS and enemy.sighted <= noticed_by(blackboard, tick)
    if not (stomps or reloads or is_under_fire):
        return
    if perks.dash_speed > 0.0 and not stomps:
        aside = feet + vec(route.strafe) * (_RUN_OUT + perks.dash_speed * _DODGE_SECONDS)
        landing = floor_under(ground, aside).point
        if _is_open(blackboard, feet, landing, ground, tick, tuning):
            store(leap.landing, landing)
    leap.hops = vec(leap.landing) == ZERO and perks.air_jumps > 0 and not route.near_edge
    if leap.hops or vec(leap.landing) != ZERO:
        leap.next_dodge_tick = tick + int(_DODGE_REST_TICKS * (1.0 + hash01(tick, slot)))


@inline
def _plan_bound(
    leap: Leap,
    blackboard: Blackboard,
    me: Character,
    hazards: HazardTable,
    ground: KnownGround,
    tick: int,
    tuning: Tuning,
) -> None:
    """With a dash, leap straight to a later step of a path that only walks. Without one, a sprint is as fast."""
    route, path, feet = blackboard.route, blackboard.route.path, vec(me.position)
    if me.perks.dash_speed == 0.0 or route.stale or blackboard.orders.avoid_radius > 0.0:
        return
    for longest in _BOUNDS:
        last = -1
        for number in range(route.next, path.count):
            step = path.steps[number]
            if step.link != LinkKind.WALK or step.elevated or length(vec(step.position) - feet) > longest:
                break
            last = number
        if last < 0:
            return
        landing = vec(path.steps[last].position)
        is_ahead = dot(unit(landing - feet), unit(vec(me.velocity))) > 0.8
        is_worthwhile = is_ahead and length(landing - feet) > _SHORTEST_BOUND
        is_calm = is_safe(hazards, landing, me.team) and is_safe(hazards, lerp(feet, landing, 0.5), me.team)
        if is_worthwhile and is_calm and _is_open(blackboard, feet, landing, ground, tick, tuning):
            store(leap.landing, landing)
            begin_step(route, last, tick)
            return


@inline
def _is_open(blackboard: Blackboard, feet: Vec3, landing: Vec3, ground: KnownGround, tick: int, tuning: Tuning) -> bool:
    """Whether the air is clear from here to there, and the ground good wherever the leap may end."""
    if abs(length(landing) - length(feet)) > _STEEPEST * length(landing - feet):
        return False
    start, end = feet + unit(feet) * _AIRBORNE, landing + unit(landing) * _AIRBORNE
    if not is_clear(ground.collision, tuning.movement.hull, start, end):
        return False
    beyond, noticed = landing + unit(landing - feet) * _RUN_OUT, noticed_by(blackboard, tick)
    return not ground.warnings[BEDROCK].risky or is_good_along(ground, feet, beyond, 2.0 * NEAR_EDGES, noticed, tuning)


@inline
def _fly_on(
    leap: Leap, blackboard: Blackboard, me: Character, command: Command, ground: KnownGround, tick: int, tuning: Tuning
) -> None:
    feet, velocity, perks, flight = vec(me.position), vec(me.velocity), me.perks, me.flight
    up = unit(feet)
    climb, may_jump = dot(velocity, up), flight.jumps < perks.air_jumps and me.coyote_ticks == 0
    landing = _landing(leap, blackboard, feet, ground, tick, tuning)
    if landing == ZERO:
        if leap.hops and climb < 0.0 and may_jump and flight.jumps == 0:
            command.presses.jump = pressed_again(me.presses.jump)
        return

    way, distance = tangent(landing - feet, up), length(flat(landing - feet, up))
    speed, rise = dot(velocity, way), length(landing) - length(feet)
    is_below = rise > 0.0 and climb < 0.0
    if distance - _reach(speed, climb, rise, length(feet), tuning) < _SHORT and not (is_below and distance > _SHORT):
        return
    if vec(leap.landing) != ZERO and not blackboard.route.falling:
        _push(command, up, way)
    dash_speed, jump_speed = max(perks.dash_speed, speed), tuning.movement.air.jump_speed
    may_dash = perks.dash_speed > speed + 1.0 and not flight.dashed and me.coyote_ticks == 0
    if may_dash and _reach(dash_speed, max(climb, DASH_HOP), rise, length(feet), tuning) <= distance:
        _push(command, up, way)
        command.presses.crouch = pressed_again(me.presses.crouch)
    elif may_jump and climb < _SINKING and _reach(speed, jump_speed, rise, length(feet), tuning) <= distance + _RUN_OUT:
        command.presses.jump = pressed_again(me.presses.jump)
    elif perks.glide_drag > 0.0 and climb < 0.0:
        command.buttons |= Button.JUMP


@inline
def _landing(leap: Leap, blackboard: Blackboard, feet: Vec3, ground: KnownGround, tick: int, tuning: Tuning) -> Vec3:
    """The refuge from a fall, the far side of a chasm, the place that it chose, or one further on after a swing."""
    route = blackboard.route
    if route.falling and (vec(leap.landing) != ZERO or route.fell <= noticed_by(blackboard, tick)):
        return vec(route.refuge)
    if next_link(route) == LinkKind.LEAP and route.leapt:
        return vec(route.path.steps[route.next].position)
    if route.stale and route.hooked > max(route.planned, leap.began) and not route.falling:
        onward = flat(point_of(blackboard.orders.goal) - feet, unit(feet))
        place = floor_under(ground, feet + unit(onward) * min(length(onward), _AFTER_SWING)).point
        is_usable = is_good(ground, place, noticed_by(blackboard, tick), tuning)
        store(leap.landing, place if is_usable else ZERO)
        leap.began = tick
    return vec(leap.landing)


@inline
def _reach(speed: float, climb: float, rise: float, radius: float, tuning: Tuning) -> float:
    """How far a flight goes over the ground before it has come down to `rise` above its start."""
    return speed * max(seconds_aloft(climb, rise, felt_gravity(tuning.movement.air.gravity, speed, radius)), 0.0)


@inline
def _push(command: Command, up: Vec3, way: Vec3) -> None:
    heading = tangent(decode_direction(command.look_u, command.look_v, LOOK_BITS), up)
    command.forward, command.right = round(dot(way, heading) * STICK), round(dot(way, cross(heading, up)) * STICK)
