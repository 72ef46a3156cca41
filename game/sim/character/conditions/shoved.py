"""Knock-back: the one way to shove a character, and the memory of who did it, for the credit if it then falls."""

from game.core.kernels import inline, kernel
from game.core.vec import Vec3, dot, length, store, unit, vec
from game.sim.character.footing import effect_of
from game.sim.character.state import Character, LeapPhase
from game.sim.limits import NOBODY, ticks
from game.sim.net_state import MoveMode
from game.tuning.tuning import Tuning

_LIFT = 0.45  # of a push, upwards at least: feet on the ground would stop it within a step
_FELT = 1.0  # metres a second; anything less would only interrupt a slide
_STAGGERING = 3.0


@kernel
def shove(character: Character, push: Vec3, by: int) -> None:
    """A throw that the character's client cannot predict. `by` is the slot that earns a fall, or NOBODY."""
    if throw(character, push):
        shoved = character.shoved
        shoved.count += 1
        if by != NOBODY:
            shoved.credited, shoved.by, shoved.ticks, shoved.safe_ticks = True, by, 0, 0


@inline
def throw(character: Character, push: Vec3) -> bool:
    """Throw a character off its feet at the velocity `push`. Returns whether it moved.

    It first stops any motion against the push, so that a shove does not depend on a charge or a fall. A hull in a
    traversal move may be inside the obstacle, and so is left alone.
    """
    push *= 1.0 - character.modifiers.steadiness
    speed, up = length(push), unit(vec(character.position))
    held = character.pinned or character.mode == MoveMode.TRAVERSE
    if speed < _FELT or held or character.mode == MoveMode.DEAD or character.aboard:
        return False
    velocity = vec(character.velocity)
    velocity += push - unit(push) * min(dot(velocity, unit(push)), 0.0)
    if character.mode == MoveMode.GROUND or character.mode == MoveMode.SLIDE:
        velocity += up * max(_LIFT * speed - dot(velocity, up), 0.0)
    store(character.velocity, velocity)
    character.mode = MoveMode.SWING.value if character.cable.attached else MoveMode.AIR.value
    character.coyote_ticks = 0  # a jump would take the place of the lift
    character.leap.staggered |= speed >= _STAGGERING and character.leap.phase != LeapPhase.READY
    return True


@inline
def forget_shover(character: Character, tuning: Tuning) -> None:
    """The credit lapses once the character has found its feet on ground that does no harm. Call it once a tick."""
    shoved, credit = character.shoved, tuning.match.shove
    on_foot = character.mode == MoveMode.GROUND or character.mode == MoveMode.SLIDE
    is_safe = on_foot and effect_of(tuning.surfaces, character.footing).damage_per_second == 0.0
    shoved.ticks, shoved.safe_ticks = shoved.ticks + 1, shoved.safe_ticks + 1 if is_safe else 0
    shoved.credited = shoved.ticks < ticks(credit.credit_seconds) and shoved.safe_ticks <= ticks(credit.safe_seconds)
