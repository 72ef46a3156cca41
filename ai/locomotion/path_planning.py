"""Path planning at 10 Hz: replanning, path smoothing, local avoidance, and recovery when stuck."""

import math

from ai.blackboard import NO_CONTACT, Blackboard, BotTables, Locomotion, Route, point_of
from ai.combat.weapon_profile import WeaponProfile
from ai.locomotion.pockets import by_pocket
from ai.nav.clearance import as_far_as_clear, is_clear, is_walkable, level_distance
from ai.nav.floor import NEAR_EDGES, floor_under, has_floor_along, is_good, is_good_along
from ai.nav.graph import NO_NODE
from ai.nav.hazards import HazardTable, add_shell, is_safe, way_out
from ai.nav.known_ground import KnownGround, is_near_edge, is_risky, is_sound
from ai.nav.search import HEEDLESS, MAX_EXPANSIONS, NO_EDGE, MoveAbilities, Workspace, edge_access, find_path, locate
from ai.nav.surface_costs import AVOIDED, surface_cost
from ai.think_scheduler import SENSE_TICKS, is_due
from game.core.hashing import hash01
from game.core.kernels import Array, Table, inline
from game.core.scalars import clamp
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, lerp, store, tangent, turned, unit, vec
from game.planet.breaking.pieces import BEDROCK
from game.sim.ai_debug import LinkKind
from game.sim.character.state import BoostPhase, Character, LeapPhase
from game.sim.combat.orbit import landing_seconds
from game.sim.combat.state import Bullets
from game.sim.limits import TICK_RATE, ticks
from game.sim.net_state import NPC_TEAM, MoveMode
from game.tuning.tuning import Tuning

_STUCK_TICKS = 42  # ticks without getting nearer to the next step
_UNSTICK_TICKS = 18  # ticks
_LOOK_AHEAD = 9.0
_WATCHED_STEPS = 8  # so far ahead, a bot sees its path break
_RETRY_TICKS = 30  # between two searches for a goal that is cut off
_NEAR_SHORES = 2.0  # metres between two tests of the floor, where a wrong step only hurts
_STRAY = 1.8  # pushed so far from where it arrived, a bot goes back
_NEARLY = 0.7  # short of a goal that hugs a wall, which is still nearer than any node
_REVERSE_CHANCE = 0.08  # the chance, at each review, that a strafe turns round
_PERSONAL_SPACE = 1.1
_FORESIGHT = 0.3  # seconds
_SHELL_NOTICED = 0.3 * TICK_RATE  # its age in ticks


@inline
def review_routes(
    tables: BotTables, bullets: Bullets, hazards: HazardTable, space: Workspace, tick: int, tuning: Tuning
) -> None:
    hazards.count = hazards.declared
    for index in range(bullets.count):
        shell = bullets.rows[index]
        spec = tuning.weapons.weapons[shell.weapon].bullet
        if spec.orbit.lane > 0.0:  # rivals know what its hoops mean, and creatures do not
            if shell.age > ticks(landing_seconds(spec) - spec.orbit.warning_seconds) + _SHELL_NOTICED:
                add_shell(hazards, vec(shell.muzzle), spec.orbit.lane, NPC_TEAM, vec(shell.axis))
        elif spec.blast.radius > 0.0 and shell.age > _SHELL_NOTICED:
            add_shell(hazards, vec(shell.position) + vec(shell.velocity) * 0.2, spec.blast.radius, shell.team, ZERO)

    budget = MAX_EXPANSIONS
    for slot in tables.slots:
        blackboard, me = tables.blackboards[slot], tables.characters[slot]
        if not (blackboard.route.deferred or is_due(tick, slot, SENSE_TICKS)) or me.mode == MoveMode.DEAD:
            continue
        route, orders, feet = blackboard.route, blackboard.orders, vec(me.position)
        elapsed, route.reviewed, route.deferred = tick - route.reviewed, tick, False
        stands = orders.move == Locomotion.STAND or orders.move == Locomotion.DUEL
        endangered, harmed = not is_safe(hazards, feet, me.team), _look_down(blackboard, me, space.ground, tick, tuning)
        route.stale = route.stale or (harmed and route.next >= route.path.count)
        route.fleeing = endangered or harmed
        if tick >= route.wriggle_until:
            store(route.swerve, _around_others(slot, tables.characters, tables.active_slots))
        if me.pinned or me.leap.phase != LeapPhase.READY or (me.shoved.credited and me.mode == MoveMode.AIR):
            route.stale, route.arrived = True, False  # it is not stuck, and will go on from wherever this ends
        elif me.mode != MoveMode.GROUND or me.boost.phase != BoostPhase.RESTING:
            if me.mode != MoveMode.AIR or me.boost.phase != BoostPhase.RESTING:
                route.progressed += elapsed  # a move or a boost takes the time that it takes
            route.stale = route.stale or me.cable.attached
            _watch_progress(route, me, tick)
        elif stands and not route.fleeing:
            route.path.count, route.stale, route.arrived, route.thwarted = 0, True, False, False
            if orders.move == Locomotion.DUEL:
                route.side = -route.side if hash01(tick, slot) < _REVERSE_CHANCE else route.side
                _choose_strafe(blackboard, me, tables.profiles[blackboard.weapon], hazards, space.ground, tick, tuning)
        else:
            goal = way_out(hazards, feet if endangered or stands else point_of(orders.goal), me.team)
            _check_path(blackboard, me, goal, hazards, tick)
            route.stale = route.stale or _is_broken(blackboard, space, tick)
            if route.stale and tick >= route.wriggle_until:
                route.deferred = budget <= 0
                if not route.deferred:
                    budget -= _plan(blackboard, me, goal, hazards, space, tick, tuning)
            _cut_corners(blackboard, me, hazards, space.ground, tick, tuning)


@inline
def noticed_by(blackboard: Blackboard, tick: int) -> int:
    """The tick up to which the bot has had time to react to warnings."""
    return tick - blackboard.skill.reaction


@inline
def _look_down(blackboard: Blackboard, me: Character, ground: KnownGround, tick: int, tuning: Tuning) -> bool:
    """Note whether it must mind its step. Returns whether it should leave the floor that it is on."""
    route = blackboard.route
    if not ground.warnings[BEDROCK].risky:
        return False
    floor = floor_under(ground, vec(me.position))
    piece = floor.piece if me.mode == MoveMode.GROUND else BEDROCK  # a flight may end anywhere
    route.near_edge, route.wary = is_near_edge(ground.warnings, piece), is_risky(ground.warnings, piece)
    route.unsound = not is_sound(ground.warnings, floor.piece, noticed_by(blackboard, tick))
    return route.unsound or surface_cost(floor.surface, tick, tuning) >= AVOIDED


@inline
def _is_broken(blackboard: Blackboard, space: Workspace, tick: int) -> bool:
    """Whether the path ahead has begun to shudder, or has closed, since it was planned."""
    route, path = blackboard.route, blackboard.route.path
    for number in range(route.next, min(route.next + _WATCHED_STEPS, path.count)):
        step = path.steps[number]
        if (
            step.edge != NO_EDGE
            and edge_access(space.graph, space.ground, step.edge, noticed_by(blackboard, tick)) > step.access
        ):
            return True
    return False


@inline
def _threat(blackboard: Blackboard) -> Vec3:
    memory = blackboard.memory
    return ZERO if memory.focus == NO_CONTACT else vec(memory.contacts[memory.focus].position)


@inline
def _check_path(blackboard: Blackboard, me: Character, goal: Vec3, hazards: HazardTable, tick: int) -> None:
    """Mark the path stale if the goal has moved, it leads nowhere or into danger, or it has ended elsewhere."""
    route, path, feet = blackboard.route, blackboard.route.path, vec(me.position)
    if length(goal - vec(route.goal)) > 0.2 + 0.1 * min(length(goal - feet), 30.0):
        route.stale, route.arrived, route.thwarted = True, False, False
    elif route.next < path.count:
        _watch_progress(route, me, tick)
        endangered = not is_safe(hazards, vec(path.steps[route.next].position), me.team)
        route.stale = route.stale or (endangered and tick - route.planned > TICK_RATE // 2)
    elif route.thwarted:
        route.stale = route.stale or tick - route.planned > _RETRY_TICKS
    elif not path.whole or length(vec(path.steps[path.count - 1].position) - feet) > blackboard.orders.within + _STRAY:
        route.stale, route.arrived = True, False


@inline
def _plan(
    blackboard: Blackboard, me: Character, goal: Vec3, hazards: HazardTable, space: Workspace, tick: int, tuning: Tuning
) -> int:
    """Plan over the graph, and on to the goal itself if that is clear. Returns the nodes that A* expanded."""
    hull, graph, ground = tuning.bodies[me.archetype].movement.hull, space.graph, space.ground
    route, path, feet, expansions = blackboard.route, blackboard.route.path, vec(me.position), 0
    noticed = noticed_by(blackboard, tick)
    store(route.goal, goal)
    route.stale, route.planned, route.arrived, path.count, path.whole = False, tick, False, 0, True
    begin_step(route, 0, tick)
    flies = blackboard.orders.move == Locomotion.FLY and not route.fleeing and level_distance(feet, goal) > 1.0
    start = (
        NO_NODE
        if flies
        else locate(graph, ground, hull, feet, NO_NODE, False, HEEDLESS if route.unsound else noticed, tuning)
    )
    boosts = tuning.species.rows[me.archetype].booster.fuel_seconds > 0.0
    end = NO_NODE if start == NO_NODE else locate(graph, ground, hull, goal, start, boosts, noticed, tuning)
    if end != NO_NODE:
        threat, avoid_radius = _threat(blackboard), blackboard.orders.avoid_radius
        mover = MoveAbilities(me.archetype, me.team, route.shunned, threat, avoid_radius, noticed)
        first_leg = by_pocket(graph, ground, start, end, noticed)
        expansions = find_path(path, space, hazards, start, first_leg, mover, tuning)
        path.whole = path.whole and first_leg == end
    last = path.steps[max(path.count - 1, 0)]
    beside = path.whole and abs(length(goal) - length(vec(last.position))) < (0.2 if last.elevated else 1.0)
    # No link leads down from the middle of a wide top, where only the cable or the drop can have put it.
    route.thwarted = not path.whole and length(vec(last.position) - feet) < _STRAY
    direct = end == NO_NODE or (route.thwarted and last.elevated)
    nearest = goal if direct or not beside else as_far_as_clear(ground.collision, hull, vec(last.position), goal)
    if beside and not direct and ground.warnings[BEDROCK].risky:
        beside = is_good_along(ground, vec(last.position), nearest, NEAR_EDGES, noticed, tuning)
    if direct or (beside and length(goal - nearest) < _NEARLY):
        step = path.steps[path.count]
        store(step.position, nearest)
        step.node, step.edge, step.elevated = NO_NODE, NO_EDGE, end != NO_NODE and last.elevated
        step.link = LinkKind.BOOST.value if flies else LinkKind.WALK.value
        path.count += 1
    return expansions


@inline
def _cut_corners(
    blackboard: Blackboard, me: Character, hazards: HazardTable, ground: KnownGround, tick: int, tuning: Tuning
) -> None:
    """Skip up to two steps on the ground, where the one after can be run to in a straight line."""
    route, path, feet, threat = blackboard.route, blackboard.route.path, vec(me.position), _threat(blackboard)
    hull, noticed = tuning.bodies[me.archetype].movement.hull, noticed_by(blackboard, tick)
    for number in range(route.next + 1, min(route.next + 3, path.count)):
        near, far = path.steps[number - 1], path.steps[number]
        onward = vec(far.position)
        between = lerp(feet, onward, 0.5)
        if not (
            near.link == LinkKind.WALK
            and far.link == LinkKind.WALK
            and not near.elevated
            and length(onward - feet) < _LOOK_AHEAD
            and length(between - threat) >= min(blackboard.orders.avoid_radius, length(feet - threat))
            and (route.fleeing or is_safe(hazards, between, me.team))
            and is_walkable(ground.collision, hull, feet, onward)
            and _can_tread(route, onward, feet, ground, noticed, tuning)
        ):
            return
        begin_step(route, number, tick)


@inline
def _can_tread(route: Route, end: Vec3, feet: Vec3, ground: KnownGround, noticed: int, tuning: Tuning) -> bool:
    """Whether it may go straight to `end`. A bot that is on bad ground already asks only for a floor."""
    if route.fleeing and not is_good(ground, feet, noticed, tuning):
        return not route.near_edge or has_floor_along(ground, feet, end)
    spacing = NEAR_EDGES if route.near_edge else _NEAR_SHORES
    return not route.wary or is_good_along(ground, feet, end, spacing, noticed, tuning)


@inline
def _choose_strafe(
    blackboard: Blackboard,
    me: Character,
    profile: WeaponProfile,
    hazards: HazardTable,
    ground: KnownGround,
    tick: int,
    tuning: Tuning,
) -> None:
    """Try each way round the enemy. If both are blocked, circle without holding the weapon's range."""
    route, feet = blackboard.route, vec(me.position)
    hull, noticed = tuning.bodies[me.archetype].movement.hull, noticed_by(blackboard, tick)
    store(route.strafe, ZERO)
    for attempt in range(0 if blackboard.memory.focus == NO_CONTACT else 3):
        way = _strafe_direction(feet, _threat(blackboard), profile, route.side, attempt == 2)
        safe = is_safe(hazards, feet + way * 2.0, me.team)
        safe = safe and _can_tread(route, feet + way * 2.5, feet, ground, noticed, tuning)
        if safe and is_clear(ground.collision, hull, feet, feet + way * 1.5):
            store(route.strafe, way)
            return
        route.side = -route.side


@inline
def next_link(route: Route) -> int:
    return route.path.steps[route.next].link if route.next < route.path.count else LinkKind.WALK.value


@inline
def begin_step(route: Route, number: int, tick: int) -> None:
    route.next, route.leapt, route.nearest, route.progressed = number, False, math.inf, tick


@inline
def _watch_progress(route: Route, me: Character, tick: int) -> None:
    """A bot that gets no nearer steps aside, and then plans again without the node that it could not reach."""
    if route.next >= route.path.count or route.stale:
        return
    step, feet = route.path.steps[route.next], vec(me.position)
    distance = length(vec(step.position) - feet)
    awaits_fuel = step.link == LinkKind.BOOST and not route.leapt and me.boost.burnt > 0.0
    if distance < route.nearest - 0.25 or awaits_fuel:
        route.nearest, route.progressed = distance, tick
    elif tick - route.progressed > _STUCK_TICKS * (1 if step.link == LinkKind.WALK else 2):
        route.stale, route.shunned, route.wriggle_until = True, step.node, tick + _UNSTICK_TICKS
        angle = math.pi * (0.4 + 1.2 * hash01(tick, step.node))
        store(route.swerve, turned(tangent(vec(step.position) - feet, unit(feet)), unit(feet), angle))


@inline
def _around_others(slot: int, characters: Table[Character], active_slots: Array) -> Vec3:
    """Local avoidance: steer aside from anyone in the way, and to the right if they are dead ahead."""
    feet, velocity = vec(characters[slot].position), vec(characters[slot].velocity)
    up, ahead, swerve = unit(feet), unit(velocity), ZERO
    for other in active_slots:
        offset = vec(characters[other].position) - feet
        if dot(offset, offset) > _LOOK_AHEAD**2 or characters[other].mode == MoveMode.DEAD:
            continue
        # Sides are judged along the relative velocity, so two bots that meet agree on them.
        closing = velocity - vec(characters[other].velocity)
        line = unit(closing) if dot(closing, ahead) > 1.0 else ahead
        reach, aside = _PERSONAL_SPACE + _FORESIGHT * dot(closing, ahead), flat(offset, line)
        if 0.0 < dot(offset, ahead) < reach and length(aside) < _PERSONAL_SPACE:
            swerve += tangent(cross(line, up) * 0.1 - aside, up) * (0.8 - 0.5 * length(aside) / _PERSONAL_SPACE)
    return swerve


@inline
def _strafe_direction(feet: Vec3, enemy: Vec3, profile: WeaponProfile, side: int, cornered: bool) -> Vec3:
    """The strafing direction: towards the weapon's ideal range, and around the enemy."""
    towards = tangent(enemy - feet, unit(feet))
    closing = clamp(2.5 * (length(enemy - feet) / profile.ideal - 1.0), -1.0, 1.0)
    circling = 0.15 if profile.melee and closing > 0.5 else 0.8
    return unit(towards * (0.0 if cornered else closing) + cross(towards, unit(feet)) * (circling * side))
