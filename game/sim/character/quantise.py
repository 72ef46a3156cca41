"""Quantises a character's exact state into the net state that is sent, posed and rewound."""

import math

from game.core.directions import encode_direction
from game.core.kernels import inline, kernel
from game.core.scalars import clamp
from game.core.vec import ZERO, Vec3, vec
from game.sim.character.intent import gaze
from game.sim.character.state import BoostPhase, Character, LeapPhase
from game.sim.character.traversal import legs_done
from game.sim.limits import MAX_AMOUNT, TICK, TICK_RATE
from game.sim.net_state import (
    BLEND_STEPS,
    DIRECTION_BITS,
    PHASE_STEPS,
    POSITION_STEPS,
    SWING_STEPS,
    VELOCITY_STEPS,
    VITALITY_STEPS,
    WAVE_CYCLE,
    Action,
    MoveMode,
    NetState,
    PinPhase,
    PowerPhase,
    Signal,
    is_npc,
    pull_towards,
)
from game.tuning.match import Health
from game.tuning.movement import MAX_SPEED
from game.tuning.npcs.elites import Suit

_FALL_SECONDS = 0.9
_WRITHING_TICKS = 36  # one round of a pinned player's kicks
_COORDINATE_LIMIT = 4e6


@inline
def _steps(v: Vec3, limit: float, steps: int) -> tuple[int, int, int]:
    """Clamped to the field's width on the wire, so that the server rewinds exactly what clients decode."""
    x, y, z = clamp(v.x, -limit, limit), clamp(v.y, -limit, limit), clamp(v.z, -limit, limit)
    return round(x * steps), round(y * steps), round(z * steps)


@inline
def vitality_of(character: Character, full: Health) -> float:
    """Health and shield together, as a fraction of this character's maximum."""
    most = full.health + full.shield + character.modifiers.extra_health + character.modifiers.extra_shield
    return clamp((character.vitals.health + character.vitals.shield) / most, 0.0, 1.0)


@inline
def _signal(character: Character) -> int:
    if character.leap.phase != LeapPhase.READY:
        return Signal.COILING.value + character.leap.phase - LeapPhase.COILING.value
    phase = character.boost.phase
    if phase == BoostPhase.WINDING:
        return Signal.WIND_UP.value
    if phase == BoostPhase.THRUSTING:
        return Signal.BOOSTING.value
    return Signal.EXPOSED.value if phase == BoostPhase.EXPOSED else character.call


@inline
def seconds_to_live(character: Character) -> int:
    """As in `NetState.downed`."""
    return max(math.ceil(character.bleeding.ticks_left / TICK_RATE), 1) if character.downed else 0


@kernel
def quantise(character: Character, full: Health, net_state: NetState) -> None:
    posture, arms, traversal, vitals = character.posture, character.arms, character.traversal, character.vitals
    net_state.x, net_state.y, net_state.z = _steps(vec(character.position), _COORDINATE_LIMIT, POSITION_STEPS)
    velocity = _steps(vec(character.velocity), MAX_SPEED, VELOCITY_STEPS)
    net_state.velocity_x, net_state.velocity_y, net_state.velocity_z = velocity
    net_state.look_u, net_state.look_v = encode_direction(gaze(character), DIRECTION_BITS)
    net_state.gait = round(posture.gait * PHASE_STEPS)
    net_state.airborne, net_state.landing = round(posture.airborne * BLEND_STEPS), round(posture.landing * BLEND_STEPS)
    net_state.crouch, net_state.aiming = round(posture.crouch * BLEND_STEPS), round(posture.aiming * BLEND_STEPS)
    net_state.lean, net_state.flinch = round(posture.lean * BLEND_STEPS), round(posture.flinch * BLEND_STEPS)
    feet = Vec3(posture.left_twist, posture.right_twist, posture.pivot)
    net_state.left_twist, net_state.right_twist, net_state.pivot = _steps(feet, 1.0, SWING_STEPS)

    net_state.weapon, net_state.action = arms.weapon, arms.action
    # The hit test has already swept this tick's stretch of a cut.
    done = arms.action_tick + (1 if arms.action == Action.CUT else 0)
    net_state.action_progress = round(done / max(arms.action_ticks, 1) * PHASE_STEPS)
    leap, pin, is_pinned = character.leap, character.pin, character.pinned and not character.aboard
    if leap.phase != LeapPhase.READY:
        net_state.action_progress = round(clamp(leap.tick / max(leap.ticks, 1), 0.0, 1.0) * PHASE_STEPS)
    elif is_pinned:
        net_state.action_progress = pin.ticks % _WRITHING_TICKS * PHASE_STEPS // _WRITHING_TICKS
    net_state.pinned = (PinPhase.UNAIDED.value if pin.unaided else PinPhase.AWAITING_HELP.value) if is_pinned else 0
    net_state.supine = round(posture.supine * BLEND_STEPS)
    net_state.struggle = round(pin.struggle * BLEND_STEPS) if is_pinned else 0

    progress, grip = posture.low, vec(character.cable.anchor) if character.cable.attached else ZERO
    grip = vec(character.wave.origin) if character.wave.running else grip
    net_state.wave = 1 + character.wave.began % WAVE_CYCLE if character.wave.running else 0
    net_state.move = net_state.running = net_state.inward_u = net_state.inward_v = 0
    if character.mode == MoveMode.DEAD:
        progress = min(vitals.dead_ticks * TICK / _FALL_SECONDS, 1.0)
    elif character.mode == MoveMode.TRAVERSE:
        progress, grip = legs_done(traversal) / 3.0, vec(traversal.ledge)
        net_state.move, net_state.running = traversal.kind, 1 if traversal.running else 0
        net_state.inward_u, net_state.inward_v = encode_direction(vec(traversal.inward), DIRECTION_BITS)
    net_state.mode, net_state.progress = character.mode, round(progress * PHASE_STEPS)
    net_state.cabled = 1 if character.cable.attached else 0
    net_state.reach_lag = round((posture.reach - net_state.cabled) * SWING_STEPS)
    pull = pull_towards(grip, vec(character.position)) if character.cable.attached else ZERO
    lag = _steps(vec(character.cable.pull) - pull, 2.0, SWING_STEPS)
    net_state.pull_lag_x, net_state.pull_lag_y, net_state.pull_lag_z = lag
    net_state.jolt_x, net_state.jolt_y, net_state.jolt_z = _steps(vec(character.cable.jolt), MAX_SPEED, VELOCITY_STEPS)
    net_state.grip_x, net_state.grip_y, net_state.grip_z = _steps(grip, _COORDINATE_LIMIT, POSITION_STEPS)

    # A player's is coarse, or every recharging shield would be in every snapshot.
    steps = VITALITY_STEPS if is_npc(character.archetype) else BLEND_STEPS
    net_state.vitality = math.ceil(vitality_of(character, full) * steps) * (VITALITY_STEPS // steps)
    net_state.signal = _signal(character)
    net_state.cargo = min(character.cargo, MAX_AMOUNT)
    net_state.dropping, net_state.gliding = 1 if character.flight.dropping else 0, 1 if character.flight.gliding else 0
    net_state.trick, net_state.tricks = character.trick.kind, character.trick.count
    net_state.protected = 1 if vitals.protection else 0
    net_state.prone, net_state.downed = round(posture.prone * BLEND_STEPS), seconds_to_live(character)
    net_state.revival = math.ceil(min(character.bleeding.revival, 1.0) * BLEND_STEPS)
    net_state.generation = character.generation
    net_state.team, net_state.archetype = character.team, character.archetype

    elite = character.elite
    net_state.suit, net_state.healed, net_state.warded = elite.suit, 1 if elite.healed else 0, 1 if elite.warded else 0
    net_state.power, net_state.power_progress = elite.phase, round(elite.progress * PHASE_STEPS)
    net_state.lane_u = net_state.lane_v = 0
    if elite.suit == Suit.CLUBS and elite.phase != PowerPhase.RESTING:
        lane = vec(elite.aim) - vec(character.position)
        net_state.lane_u, net_state.lane_v = encode_direction(lane, DIRECTION_BITS)
