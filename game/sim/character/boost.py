"""The booster: a wind-up on the spot, thrust while the button and the fuel last, and a helpless moment on landing."""

from game.core.kernels import inline
from game.core.vec import ZERO, limited, store, unit, vec
from game.sim.character.intent import Intent
from game.sim.character.state import BoostPhase, Character
from game.sim.command import Button
from game.sim.limits import TICK, ticks
from game.sim.net_state import MoveMode
from game.tuning.species import Booster

_LIFT_OFF_SPEED = 5.0


@inline
def operate_booster(character: Character, intent: Intent, booster: Booster, gravity: float) -> Intent:
    """Advance the boost. Returns what is left of `intent`: a winding or exposed character can do nothing."""
    boost, up = character.boost, unit(vec(character.position))
    pressed, standing = intent.buttons & Button.BOOST != 0, character.mode == MoveMode.GROUND
    fuel = booster.fuel_seconds - boost.burnt
    boost.wait = max(boost.wait - 1, 0)
    if character.mode == MoveMode.DEAD:
        boost.phase = BoostPhase.RESTING
    elif boost.phase == BoostPhase.RESTING:
        boost.burnt = max(boost.burnt - booster.refuel_rate * TICK, 0.0)
        if pressed and standing and fuel > 0.0 and fuel >= booster.least_fuel_seconds:
            boost.phase, boost.wait = BoostPhase.WINDING, ticks(booster.windup_seconds)
    elif boost.phase == BoostPhase.WINDING and boost.wait == 0:
        boost.phase = BoostPhase.THRUSTING
        store(character.velocity, vec(character.velocity) + up * _LIFT_OFF_SPEED)
    elif boost.phase == BoostPhase.THRUSTING and (not pressed or fuel <= 0.0):
        boost.phase = BoostPhase.FALLING
    elif boost.phase == BoostPhase.FALLING and (standing or character.mode == MoveMode.SLIDE):
        boost.phase, boost.wait = BoostPhase.EXPOSED, ticks(booster.exposed_seconds)
    elif boost.phase == BoostPhase.EXPOSED and boost.wait == 0:
        boost.phase = BoostPhase.RESTING

    if boost.phase == BoostPhase.THRUSTING:
        velocity = vec(character.velocity)
        wanted = intent.wish * booster.speed + up * (booster.climb_speed if intent.buttons & Button.JUMP else 0.0)
        thrust = limited(wanted - velocity, booster.acceleration * TICK)
        store(character.velocity, velocity + thrust + up * (gravity * TICK))
        character.mode, character.coyote_ticks, boost.burnt = MoveMode.AIR, 0, boost.burnt + TICK
    elif boost.phase == BoostPhase.WINDING or boost.phase == BoostPhase.EXPOSED:
        character.jump_buffer = character.arms.trigger_buffer = character.arms.burst_left = 0
        return Intent(intent.heading, ZERO, intent.aim, 0, intent.weapon, False, False)
    return intent
