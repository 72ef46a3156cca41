"""The memory that a pose lacks: where standing feet were planted, and how far an arm has reached for the cable."""

from game.core.kernels import inline
from game.core.scalars import approach, clamp
from game.core.vec import ZERO, Vec3, cross, dot, length, limited, store, unit, vec
from game.sim.character.state import Character
from game.sim.limits import TICK
from game.sim.net_state import MoveMode, pull_towards

MOST_TWIST = 1.3
"""The radians by which a planted foot can lag the gaze. A faster turn drags it round."""

_STANDING_SPEED = 1.0
_STEP_TICKS = 9
_STEP_AT = 0.35  # of the most twist
_FOLLOW_AT = 0.12  # a foot that lags the other by this much is brought alongside it
_UNWIND_SECONDS = 0.15
_REACH_SECONDS = 0.25
_PULL_SPEED = 5.0  # radians a second, roughly
_JOLT_FADE = 100.0  # m/s in a second. It outruns a swing's own acceleration, so a settled swing has no jolt


@inline
def step_round(character: Character, before: Vec3, heading: Vec3) -> None:
    """Keep standing feet in place as the heading turns from `before`, and step with the one that lags more."""
    posture = character.posture
    left, right = posture.left_twist, posture.right_twist
    is_upright = character.mode == MoveMode.GROUND and posture.prone == 0.0 and posture.supine == 0.0
    if is_upright and length(vec(character.velocity)) < _STANDING_SPEED:
        # The chord stands in for the angle, because `atan2` differs in its last bit between machines.
        turn = length(heading - before) / MOST_TWIST
        turn = turn if dot(cross(before, heading), unit(vec(character.position))) > 0.0 else -turn
        left, right = clamp(left - turn, -1.0, 1.0), clamp(right - turn, -1.0, 1.0)
        most = max(abs(left), abs(right))
        wants_step = most > _STEP_AT or min(most, abs(left - right)) > _FOLLOW_AT
    else:
        left, right = approach(left, 0.0, TICK / _UNWIND_SECONDS), approach(right, 0.0, TICK / _UNWIND_SECONDS)
        wants_step = False

    if posture.pivot != 0.0 or wants_step:
        leads_left = abs(left) > abs(right) or (left == right and left < 0.0)  # the foot on the inside goes first
        is_left = posture.pivot < 0.0 if posture.pivot != 0.0 else leads_left
        done = min(round(abs(posture.pivot) * _STEP_TICKS) + 1, _STEP_TICKS)
        kept = (_STEP_TICKS - done) / (_STEP_TICKS - done + 1)
        left, right = (left * kept, right) if is_left else (left, right * kept)
        posture.pivot = (-1.0 if is_left else 1.0) * (done % _STEP_TICKS) / _STEP_TICKS
    posture.left_twist, posture.right_twist = left, right


@inline
def reach_for_cable(character: Character, old_velocity: Vec3) -> None:
    """Raise or lower the left arm. If the cable is fired again before the arm is down, it swings across."""
    posture, cable = character.posture, character.cable
    jolt = vec(cable.jolt)
    if cable.attached or posture.reach > 0.0:
        jolt += old_velocity - vec(character.velocity)
    store(cable.jolt, jolt - limited(jolt, _JOLT_FADE * TICK))
    if cable.attached:
        wanted = pull_towards(vec(cable.anchor), vec(character.position))
        eased = vec(cable.pull) + limited(wanted - vec(cable.pull), _PULL_SPEED * TICK)
        store(cable.pull, eased if posture.reach > 0.0 else wanted)
    posture.reach = approach(posture.reach, 1.0 if cable.attached else 0.0, TICK / _REACH_SECONDS)
    if posture.reach == 0.0:
        store(cable.pull, ZERO)
