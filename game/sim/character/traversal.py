"""Planning a traversal move to fit the measured obstacle, and carrying it out."""

from game.core.kernels import inline, kernel
from game.core.scalars import clamp, ramp
from game.core.vec import Vec3, carried, dot, flat, length, lerp, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, Trace, sweep
from game.sim.character.hull import fits, hull_at, travel
from game.sim.character.intent import Intent
from game.sim.character.ledge_probe import probe_obstacle
from game.sim.character.probe_result import ProbeResult, ProbeVerdict
from game.sim.character.state import Character, TraversalState
from game.sim.limits import TICK, ticks
from game.sim.net_state import MoveMode
from game.tuning.movement import Hull, Movement
from game.tuning.traversal import Move, MoveKind, Traversal

_CLEARANCE = 0.04
_BUMPS = 0.15  # unevenness that a plan ignores; the hull slides over it
_ONTO = 0.3  # how far past the ledge a climber comes up
_SHORTEST_LEG = 0.3
_RUN_OUT_SECONDS = 0.1
_MAX_HASTE = 1.4
_MAX_ASTRAY = 0.7
_NEAR_ANCHOR = 3.0  # in height


@kernel
def probe_ahead(
    survey: ProbeResult,
    character: Character,
    approach: Vec3,
    asked: bool,
    movement: Movement,
    tuning: Traversal,
    solid: CollisionWorld,
) -> None:
    """Probe along `approach`: far if the player `asked` for a move, else only for those that start by themselves."""
    survey.airborne = character.mode == MoveMode.AIR or character.mode == MoveMode.SWING
    survey.speed = max(dot(vec(character.velocity), approach), 0.0)
    reach = (
        tuning.reach + survey.speed * tuning.reach_seconds if asked else tuning.automatic_reach + survey.speed * TICK
    )
    # In the air, measure from the height of the next tick, or a fall could meet a ledge that was too low just before.
    feet, step = vec(character.position), movement.hull.step_height
    climb = clamp(dot(vec(character.velocity), unit(feet)) * TICK, -step, step) if survey.airborne else 0.0
    probe_obstacle(survey, solid, movement.hull, tuning, feet + unit(feet) * climb, approach, reach)


@kernel
def begin_traversal(
    character: Character,
    intent: Intent,
    movement: Movement,
    tuning: Traversal,
    solid: CollisionWorld,
    survey: ProbeResult,
) -> None:
    """Start the move that the surroundings call for, if there is one."""
    on_foot = character.mode == MoveMode.GROUND or character.mode == MoveMode.SLIDE
    asked = on_foot and (character.jump_buffer > 0 or character.crouch_buffer > 0)
    approach = unit(intent.wish)
    if length(intent.wish) < 0.1:
        if not asked and character.mode != MoveMode.SWING:
            return
        approach = intent.heading
    probe_ahead(survey, character, approach, asked, movement, tuning, solid)
    if survey.verdict != ProbeVerdict.CHOSEN:
        return

    move = tuning.moves[survey.row]
    ducking = move.kind == MoveKind.SLIDE_UNDER and character.mode == MoveMode.GROUND
    # A key never starts an automatic move: a jump at a low step is a jump.
    wanted = not asked if move.automatic else asked and (character.jump_buffer > 0 or ducking)
    if character.cable.attached and not asked:  # a ledge on the way to a high anchor must not end the swing
        wanted = wanted and length(vec(character.cable.anchor)) < length(vec(survey.front_ledge)) + _NEAR_ANCHOR
    facing = dot(approach, intent.heading) > 0.3 or move.kind == MoveKind.STEP_UP  # nobody vaults backwards
    if (
        wanted
        and facing
        and plan(character.passage, survey, move, vec(character.position), approach, movement.hull, solid)
    ):
        character.mode, character.height, character.cable.attached = (
            MoveMode.TRAVERSE,
            movement.hull.slide_height,
            False,
        )
        character.jump_buffer = character.crouch_buffer = character.grace = 0


@kernel
def _sweep_tucked(solid: CollisionWorld, hull: Hull, start: Vec3, end: Vec3) -> Trace:
    tucked = hull_at(start, hull.slide_height, hull.radius - _CLEARANCE)
    return sweep(solid, Capsule(tucked.bottom + unit(start) * _BUMPS, tucked.top, tucked.radius), end - start)


@kernel
def plan(
    passage: TraversalState,
    survey: ProbeResult,
    move: Move,
    feet: Vec3,
    approach: Vec3,
    hull: Hull,
    solid: CollisionWorld,
) -> bool:
    """Lay out the three legs of `move`. If there is no room, say so in the survey and leave `passage` alone."""
    inward, ledge = vec(survey.inward), vec(survey.front_ledge)
    up = unit(ledge)
    under = move.kind == MoveKind.SLIDE_UNDER
    crossing = under or move.kind == MoveKind.HURDLE or move.kind == MoveKind.VAULT
    # Crossing keeps the line of the run. A climb squares up, or it could miss a narrow top.
    along = approach if crossing or move.kind == MoveKind.STEP_UP else inward
    deeper = along / dot(along, inward)  # one metre further into the obstacle
    margin = hull.radius + _CLEARANCE
    if under:
        level = length(ledge) - survey.gap
        far_level = level - clamp(survey.drop, -hull.step_height, hull.step_height)
    else:
        level = far_level = max(length(ledge), length(vec(survey.back_ledge)) if crossing else 0.0) + _CLEARANCE

    rise = unit(ledge - deeper * margin) * level
    nearest = feet + along * (_SHORTEST_LEG if under else 0.0)  # a slide does not wait at the edge to get down
    if dot(rise - nearest, inward) < 0.0:
        rise = unit(nearest) * level
    crest = unit(ledge + deeper * (survey.depth + margin if crossing else min(_ONTO, survey.depth / 2))) * far_level
    run_out = survey.speed * _RUN_OUT_SECONDS + 0.2
    if not crossing:
        run_out = clamp(survey.depth / 2 - _ONTO, 0.0, run_out / 2)
    beyond = lerp(
        crest, crest + along * run_out, _sweep_tucked(solid, hull, crest, crest + along * run_out).share * 0.9
    )
    fall = hull.step_height + (survey.height + max(survey.drop, 0.0) if crossing and not under else 0.0)
    landing = sweep(solid, hull_at(beyond + up * _BUMPS, hull.radius * 2, hull.radius), up * -(fall + _BUMPS))
    end = beyond + up * (_BUMPS - (fall + _BUMPS) * landing.share)

    blocked = _sweep_tucked(solid, hull, feet, rise).hit or _sweep_tucked(solid, hull, rise, crest).hit
    if blocked or not fits(solid, hull, end + up * _CLEARANCE, hull.crouch_height):
        survey.verdict = ProbeVerdict.NO_ROOM
        return False

    # Each leg gets time by its length, and enough of it to be seen.
    first, second, third = max(length(rise - feet), _SHORTEST_LEG), length(crest - rise), max(length(end - crest), 0.5)
    total = first + second + third
    seconds = clamp(total / max(survey.speed, 0.1), move.seconds / _MAX_HASTE, move.seconds)
    passage.tick, passage.ticks, passage.kind, passage.running = 0, max(ticks(seconds), 3), move.kind, move.running
    passage.rise_share, passage.crest_share = first / total, (first + second) / total
    store(passage.start, feet)
    store(passage.rise, rise)
    store(passage.crest, crest)
    store(passage.end, end)
    store(passage.ledge, ledge)
    store(passage.inward, inward)
    store(passage.exit_velocity, approach * survey.speed)
    return True


@inline
def legs_done(passage: TraversalState) -> float:
    """From 0 at the start to 3 at the end."""
    share = passage.tick / passage.ticks
    return (
        ramp(share, 0.0, passage.rise_share)
        + ramp(share, passage.rise_share, passage.crest_share)
        + ramp(share, passage.crest_share, 1.0)
    )


@inline
def _between(start: Vec3, end: Vec3, level_share: float, height_share: float) -> Vec3:
    return unit(lerp(start, end, level_share)) * (length(start) + (length(end) - length(start)) * height_share)


@kernel
def traverse(character: Character, hull: Hull, solid: CollisionWorld) -> None:
    """Follow the plan for a tick. The hull still collides, so no plan can put it inside anything."""
    passage, feet = character.passage, vec(character.position)
    passage.tick += 1
    legs = legs_done(passage)
    if legs <= 1.0:
        goal = _between(vec(passage.start), vec(passage.rise), legs, legs * (2.0 - legs))
    elif legs <= 2.0:
        goal = _between(vec(passage.rise), vec(passage.crest), legs - 1.0, legs - 1.0)
    else:
        goal = _between(vec(passage.crest), vec(passage.end), legs - 2.0, (legs - 2.0) * (legs - 2.0))

    finished = passage.tick >= passage.ticks
    moved = travel(
        solid, hull, feet, character.height, (goal - feet) / TICK, TICK, False, hull.step_height if finished else 0.0
    )
    store(character.position, moved.position)
    store(character.velocity, (moved.position - feet) / TICK)
    if finished or length(goal - moved.position) > _MAX_ASTRAY:
        up = unit(moved.position)
        character.mode = MoveMode.GROUND if moved.grounded else MoveMode.AIR
        store(character.velocity, flat(carried(vec(passage.exit_velocity), unit(vec(passage.start)), up), up))
