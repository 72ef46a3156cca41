"""The predicted side of being pinned: the player can only struggle. `game/sim/combat/pinning.py` has the rules."""

from game.core.kernels import inline
from game.core.vec import ZERO
from game.sim.character.intent import Intent
from game.sim.character.state import Character
from game.sim.command import Button
from game.sim.limits import TICK, ticks
from game.tuning.match import Pinned

_STRAIN_SECONDS = 0.25  # after each press, so that tapping the key serves as well as holding it


@inline
def struggle(character: Character, intent: Intent, tuning: Pinned) -> Intent:
    """What is left of a pinned player's intent. The jump key frees one whom no team mate is about to."""
    pin = character.pin
    strains = character.jump_buffer > 0 or intent.buttons & Button.JUMP != 0
    pin.ticks, pin.straining = pin.ticks + 1, ticks(_STRAIN_SECONDS) if strains else max(pin.straining - 1, 0)
    if pin.unaided and pin.straining:
        pin.struggle = min(pin.struggle + TICK / tuning.struggle_seconds, 1.0)
        character.pinned = pin.struggle < 1.0
    character.jump_buffer = character.crouch_buffer = character.arms.trigger_buffer = 0
    return Intent(intent.heading, ZERO, intent.aim, 0, character.arms.weapon, False, False)
