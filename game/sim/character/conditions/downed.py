"""The predicted side of being downed: the player crawls, and bleeds. `game/sim/rules/reviving.py` has the rules."""

from game.core.kernels import inline
from game.core.vec import store, unit, vec
from game.sim.character.intent import Intent
from game.sim.character.state import Character
from game.sim.command import Button
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.tuning.match import Downed
from game.tuning.movement import Movement

_TOPPLE_SPEED = 2.0
_LETTING_GO_SECONDS = 2.0  # jump may still be held from before, as to throw off a grinner


@inline
def crawl(character: Character, intent: Intent, movement: Movement, tuning: Downed) -> Intent:
    """What is left of a downed player's intent. They stop bleeding while a team mate is reviving them."""
    bleeding = character.bleeding
    if bleeding.revival == 0.0:
        has_had_time = bleeding.ticks_left <= ticks(tuning.seconds - _LETTING_GO_SECONDS)
        giving_up = has_had_time and intent.buttons & Button.JUMP != 0
        bleeding.ticks_left = max(bleeding.ticks_left - (tuning.giving_up if giving_up else 1), 0)
    character.jump_buffer = character.crouch_buffer = character.arms.trigger_buffer = 0
    wish = intent.wish * (tuning.crawl_speed / movement.run.crouch_speed)  # a low hull moves at a crouch's speed
    return Intent(intent.heading, wish, intent.aim, 0, character.arms.weapon, False, False)


@inline
def go_down(character: Character, tuning: Downed) -> None:
    character.downed, character.mode, character.extraction = True, MoveMode.AIR, 0.0
    character.bleeding.ticks_left, character.bleeding.revival = ticks(tuning.seconds), 0.0
    character.vitals.health, character.vitals.protection = tuning.health, ticks(tuning.protection_seconds)
    store(character.velocity, vec(character.velocity) + unit(vec(character.position)) * _TOPPLE_SPEED)


@inline
def get_up(character: Character, full_health: float, tuning: Downed) -> None:
    character.downed, character.bleeding.revival = False, 0.0
    character.vitals.health = (full_health + character.modifiers.extra_health) * tuning.revived_share
    character.vitals.protection = ticks(tuning.protection_seconds)
