"""Plans a traversal move (hurdle, vault, mantle or climb) to fit the probed obstacle, and carries it out."""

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
    probe: ProbeResult,
    character: Character,
    approach: Vec3,
    asked: bool,
    movement: Movement,
    tuning: Traversal,
    collision: CollisionWorld,
) -> None:
    """Probe along `approach`: far if the player `asked` for a move, else only for those that start by themselves."""
    probe.airborne = character.mode == MoveMode.AIR or character.mode == MoveMode.SWING
    probe.speed = max(dot(vec(character.velocity), approach), 0.0)
    reach = tuning.reach + probe.speed * tuning.reach_seconds if asked else tuning.automatic_reach + probe.speed * TICK
    # In the air, measure from the height of the next tick, or a fall could meet a ledge that was too low just before.
    feet, step = vec(character.position), movement.hull.step_height
    climb = clamp(dot(vec(character.velocity), unit(feet)) * TICK, -step, step) if probe.airborne else 0.0
    probe_obstacle(probe, collision, movement.hull, tuning, feet + unit(feet) * climb, approach, reach)


@inline
def begin_traversal(
    character: Character,
    intent: Intent,
    movement: Movement,
    tuning: Traversal,
    collision: CollisionWorld,
    probe: ProbeResult,
) -> None:
    """Start the move that the surroundings call for, if there is one."""
    on_foot = character.mode == MoveMode.GROUND or character.mode == MoveMode.SLIDE
    asked = on_foot and (character.jump_buffer > 0 or character.crouch_buffer > 0)
    approach = unit(intent.wish)
    if length(intent.wish) < 0.1:
        if not asked and character.mode != MoveMode.SWING:
            return
        approach = intent.heading
    probe_ahead(probe, character, approach, asked, movement, tuning, collision)
    if probe.verdict != ProbeVerdict.CHOSEN:
        return

    move = tuning.moves[probe.row]
    ducking = move.kind == MoveKind.SLIDE_UNDER and character.mode == MoveMode.GROUND
    # A key never starts an automatic move: a jump at a low step is a jump.
    wanted = not asked if move.automatic else asked and (character.jump_buffer > 0 or ducking)
    if character.cable.attached and not asked:  # a ledge on the way to a high anchor must not end the swing
        wanted = wanted and length(vec(character.cable.anchor)) < length(vec(probe.front_ledge)) + _NEAR_ANCHOR
    facing = dot(approach, intent.heading) > 0.3 or move.kind == MoveKind.STEP_UP  # nobody vaults backwards
    if not (wanted and facing):
        return
    if plan(character.traversal, probe, move, vec(character.position), approach, movement.hull, collision):
        character.mode, character.height = MoveMode.TRAVERSE, movement.hull.slide_height
        character.cable.attached = False
        character.jump_buffer = character.crouch_buffer = character.coyote_ticks = 0


@inline
def _sweep_tucked(collision: CollisionWorld, hull: Hull, start: Vec3, end: Vec3) -> Trace:
    tucked = hull_at(start, hull.slide_height, hull.radius - _CLEARANCE)
    return sweep(collision, Capsule(tucked.bottom + unit(start) * _BUMPS, tucked.top, tucked.radius), end - start)


@kernel
def plan(
    traversal: TraversalState,
    probe: ProbeResult,
    move: Move,
    feet: Vec3,
    approach: Vec3,
    hull: Hull,
    collision: CollisionWorld,
) -> bool:
    """Lay out the three legs of `move`. If there is no room, say so in `probe` and leave `traversal` alone."""
    inward, ledge = vec(probe.inward), vec(probe.front_ledge)
    up = unit(ledge)
    under = move.kind == MoveKind.SLIDE_UNDER
    crossing = under or move.kind == MoveKind.HURDLE or move.kind == MoveKind.VAULT
    # Crossing keeps the line of the run. A climb squares up, or it could miss a narrow top.
    along = approach if crossing or move.kind == MoveKind.STEP_UP else inward
    deeper = along / dot(along, inward)  # one metre further into the obstacle
    margin = hull.radius + _CLEARANCE
    if under:
        level = length(ledge) - probe.gap
        far_level = level - clamp(probe.drop, -hull.step_height, hull.step_height)
    else:
        level = far_level = max(length(ledge), length(vec(probe.back_ledge)) if crossing else 0.0) + _CLEARANCE

    rise = unit(ledge - deeper * margin) * level
    nearest = feet + along * (_SHORTEST_LEG if under else 0.0)  # a slide does not wait at the edge to get down
    if dot(rise - nearest, inward) < 0.0:
        rise = unit(nearest) * level
    crest = unit(ledge + deeper * (probe.depth + margin if crossing else min(_ONTO, probe.depth / 2))) * far_level
    run_out = probe.speed * _RUN_OUT_SECONDS + 0.2
    if not crossing:
        run_out = clamp(probe.depth / 2 - _ONTO, 0.0, run_out / 2)
    furthest = crest + along * run_out
    beyond = lerp(crest, furthest, _sweep_tucked(collision, hull, crest, furthest).fraction * 0.9)
    fall = hull.step_height + (probe.height + max(probe.drop, 0.0) if crossing and not under else 0.0)
    landing = sweep(collision, hull_at(beyond + up * _BUMPS, hull.radius * 2, hull.radius), up * -(fall + _BUMPS))
    end = beyond + up * (_BUMPS - (fall + _BUMPS) * landing.fraction)

    blocked = _sweep_tucked(collision, hull, feet, rise).hit or _sweep_tucked(collision, hull, rise, crest).hit
    if blocked or not fits(collision, hull, end + up * _CLEARANCE, hull.crouch_height):
        probe.verdict = ProbeVerdict.NO_ROOM
        return False

    # Each leg gets time by its length, and enough of it to be seen.
    first, second, third = max(length(rise - feet), _SHORTEST_LEG), length(crest - rise), max(length(end - crest), 0.5)
    total = first + second + third
    seconds = clamp(total / max(probe.speed, 0.1), move.seconds / _MAX_HASTE, move.seconds)
    traversal.tick, traversal.ticks = 0, max(ticks(seconds), 3)
    traversal.kind, traversal.running = move.kind, move.running
    traversal.rise_share, traversal.crest_share = first / total, (first + second) / total
    store(traversal.start, feet)
    store(traversal.rise, rise)
    store(traversal.crest, crest)
    store(traversal.end, end)
    store(traversal.ledge, ledge)
    store(traversal.inward, inward)
    store(traversal.exit_velocity, approach * probe.speed)
    return True


@inline
def legs_done(traversal: TraversalState) -> float:
    """From 0 at the start to 3 at the end."""
    t, rise, crest = traversal.tick / traversal.ticks, traversal.rise_share, traversal.crest_share
    return ramp(t, 0.0, rise) + ramp(t, rise, crest) + ramp(t, crest, 1.0)


@inline
def _between(start: Vec3, end: Vec3, level_t: float, height_t: float) -> Vec3:
    return unit(lerp(start, end, level_t)) * (length(start) + (length(end) - length(start)) * height_t)


@inline
def traverse(character: Character, hull: Hull, collision: CollisionWorld) -> None:
    """Follow the plan for a tick. The hull still collides, so no plan can put it inside anything."""
    traversal, feet = character.traversal, vec(character.position)
    traversal.tick += 1
    legs = legs_done(traversal)
    if legs <= 1.0:
        goal = _between(vec(traversal.start), vec(traversal.rise), legs, legs * (2.0 - legs))
    elif legs <= 2.0:
        goal = _between(vec(traversal.rise), vec(traversal.crest), legs - 1.0, legs - 1.0)
    else:
        goal = _between(vec(traversal.crest), vec(traversal.end), legs - 2.0, (legs - 2.0) * (legs - 2.0))

    finished = traversal.tick >= traversal.ticks
    ground_reach = hull.step_height if finished else 0.0
    moved = travel(collision, hull, feet, character.height, (goal - feet) / TICK, TICK, False, ground_reach)
    store(character.position, moved.position)
    store(character.velocity, (moved.position - feet) / TICK)
    if finished or length(goal - moved.position) > _MAX_ASTRAY:
        up = unit(moved.position)
        character.mode = MoveMode.GROUND if moved.grounded else MoveMode.AIR
        store(character.velocity, flat(carried(vec(traversal.exit_velocity), unit(vec(traversal.start)), up), up))
