"""A creature's leap: it coils on the spot as a warning, flies at a mark, and is helpless for a moment afterwards.

A landing may start a shock wave (`game/sim/combat/shock_waves.py`), and a touch in flight may pin a player
(`game/sim/combat/pinning.py`).
"""

from game.core.directions import encode_direction
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, limited, store, tangent, unit, vec
from game.sim.character.intent import Intent, heading_of
from game.sim.character.state import Character, LeapPhase, LeapState
from game.sim.command import LOOK_BITS, Button
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.tuning.npcs.leaps import Leap


@inline
def enter(state: LeapState, phase: int, seconds: float) -> None:
    state.phase, state.tick, state.ticks, state.staggered = phase, 0, max(ticks(seconds), 1), False


@inline
def face(character: Character, way: Vec3) -> None:
    character.look_u, character.look_v = encode_direction(tangent(way, unit(vec(character.position))), LOOK_BITS)


@inline
def operate_leap(character: Character, intent: Intent, leap: Leap, gravity: float, tick: int) -> Intent:
    """Advance the leap, which the boost button begins. Returns what is left of `intent`."""
    state, wave = character.leap, character.wave
    on_foot = character.mode == MoveMode.GROUND or character.mode == MoveMode.SLIDE
    wave.running = wave.running and tick - wave.began <= ticks(leap.wave.reach / leap.wave.speed)
    state.tick += 1
    if character.mode == MoveMode.DEAD:
        state.phase = LeapPhase.READY
    elif state.phase == LeapPhase.READY:
        if intent.buttons & Button.BOOST and on_foot:
            enter(state, LeapPhase.COILING.value, leap.warning_seconds)
    elif state.phase == LeapPhase.RECOVERING:
        if state.tick >= state.ticks and not wave.running:
            state.phase = LeapPhase.READY
    elif state.staggered:
        enter(state, LeapPhase.RECOVERING.value, leap.recovery_seconds)
    elif state.phase == LeapPhase.COILING and state.tick >= state.ticks and on_foot:
        _take_off(character, intent.aim, leap, gravity)
    elif state.phase == LeapPhase.FLYING and on_foot:
        enter(state, LeapPhase.RECOVERING.value, leap.recovery_seconds)
        store(character.velocity, ZERO)
        store(wave.origin, vec(character.position))
        wave.running, wave.began = leap.wave.reach > 0.0, tick
    if state.phase == LeapPhase.READY:
        return intent
    character.jump_buffer = character.arms.trigger_buffer = character.arms.burst_left = 0
    return Intent(heading_of(character), ZERO, intent.aim, 0, character.arms.weapon, False, False)


@inline
def _take_off(character: Character, mark: Vec3, leap: Leap, gravity: float) -> None:
    """Every flight takes the same time, whatever the distance and the gravity, so a player can learn its rhythm."""
    feet, seconds = vec(character.position), leap.flight_seconds
    way = limited(mark - feet, leap.reach)
    store(character.velocity, way / seconds + unit(feet + way * 0.5) * (0.5 * gravity * seconds))
    character.mode, character.coyote_ticks = MoveMode.AIR, 0
    face(character, way + heading_of(character) * 0.01)
    enter(character.leap, LeapPhase.FLYING.value, seconds)
