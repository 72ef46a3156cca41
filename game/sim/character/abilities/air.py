"""What a character can do in mid-air: the drop from orbit, and the upgrades that jump, dash and glide."""

from game.core.kernels import inline
from game.core.vec import dot, flat, length, limited, store, unit, vec
from game.sim.character.abilities.tricks import show_trick
from game.sim.character.intent import Intent
from game.sim.character.state import Character
from game.sim.command import Button
from game.sim.limits import TICK
from game.sim.net_state import Action, MoveMode, Trick
from game.tuning.match import Drop

DASH_HOP = 2.0

_GLIDE_ACCELERATION = 30.0


@inline
def fly(character: Character, intent: Intent, drop: Drop) -> None:
    flight, perks = character.flight, character.perks
    on_foot = character.mode == MoveMode.GROUND or character.mode == MoveMode.SLIDE
    character.trick.stomping = on_foot and flight.jumps > 0 and perks.stomp_radius > 0.0
    if character.trick.stomping:
        show_trick(character, Trick.STOMP.value)
    if character.mode != MoveMode.AIR:
        flight.dropping = flight.gliding = flight.dashed = False
        flight.jumps = 0
        return

    up = unit(vec(character.position))
    level, climb = flat(vec(character.velocity), up), dot(vec(character.velocity), up)
    if character.jump_buffer and character.coyote_ticks <= 1 and flight.jumps < perks.air_jumps:
        flight.jumps, character.coyote_ticks = flight.jumps + 1, 2  # as if there were ground, for this tick
        show_trick(character, Trick.AIR_JUMP.value)
    if character.crouch_buffer and perks.dash_speed > 0.0 and not flight.dashed:
        flight.dashed, character.crouch_buffer = True, 0
        way = unit(intent.wish) if length(intent.wish) > 0.1 else intent.heading
        level, climb = way * max(perks.dash_speed, dot(level, way)), max(climb, DASH_HOP)
        show_trick(character, Trick.QUICK_CHANGE.value if _reload_at_once(character) else Trick.DASH.value)
    was_gliding = flight.gliding
    flight.gliding = perks.glide_drag > 0.0 and climb < 0.0 and intent.buttons & Button.JUMP != 0
    if flight.dropping:
        level += limited(intent.wish * drop.speed - level, drop.steering * TICK)
    elif flight.gliding and perks.glide_speed > 0.0 and length(intent.wish) > 0.5:
        level += limited(unit(intent.wish) * max(perks.glide_speed, length(level)) - level, _GLIDE_ACCELERATION * TICK)
        if not was_gliding:
            show_trick(character, Trick.KITE.value)
    drag = max(perks.glide_drag if flight.gliding else 0.0, drop.drag if flight.dropping else 0.0)
    if drag > 0.0 or flight.dashed:
        store(character.velocity, level + up * (climb * max(1.0 - drag * TICK, 0.0)))


@inline
def _reload_at_once(character: Character) -> bool:
    """Returns whether a dash has reloaded the weapon in hand."""
    arms = character.arms
    if not character.perks.dash_reloads or arms.spent[arms.weapon] == 0:
        return False
    arms.spent[arms.weapon] = 0
    if arms.action == Action.RELOAD:
        arms.action, arms.action_tick = Action.READY, 0
    return True
