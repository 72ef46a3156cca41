"""Weapon timing: switching, reloading, triggers, bursts and swings."""

from game.core.kernels import inline, kernel
from game.sim.character.intent import Intent
from game.sim.character.state import Character, WeaponState
from game.sim.command import Button
from game.sim.limits import TICK_RATE, ticks
from game.sim.net_state import Action, MoveMode
from game.tuning.traversal import MoveKind
from game.tuning.weapons import FireMode, Weapon, WeaponTable

_RECOIL_SECONDS = 0.15
_CARRY_STEPS = 256  # in a tick


@inline
def _begin(arms: WeaponState, action: int, seconds: float) -> None:
    arms.action, arms.action_tick, arms.action_ticks = action, 0, max(ticks(seconds), 1)


@inline
def _wait(seconds: float, carry: int) -> tuple[int, int]:
    """A wait in whole ticks, and the rounding error to carry into the next, which keeps any rate right on average."""
    exact = round(seconds * TICK_RATE * _CARRY_STEPS) + carry
    whole = (exact + _CARRY_STEPS // 2) // _CARRY_STEPS
    return whole, exact - whole * _CARRY_STEPS


@inline
def rounds_left(arms: WeaponState, weapon: Weapon) -> int:
    return weapon.magazine - int(arms.spent[arms.weapon])


@kernel
def handle_weapon(character: Character, intent: Intent, weapon_table: WeaponTable) -> bool:
    """Returns whether a shot is fired, or a cut begins, in this tick."""
    arms = character.arms
    arms.cooldown, arms.burst_wait = max(arms.cooldown - 1, 0), max(arms.burst_wait - 1, 0)
    if intent.weapon != arms.weapon and weapon_table.weapons[intent.weapon].interval > 0.0:
        # The cooldown runs on, so that switching to and fro gains no shots.
        arms.weapon, arms.burst_left = intent.weapon, 0
        _begin(arms, Action.DRAW.value, weapon_table.weapons[arms.weapon].draw_seconds)
    weapon = weapon_table.weapons[arms.weapon]
    if _continue_action(arms, weapon):
        return True
    if arms.action != Action.READY and arms.action != Action.RECOIL:
        return False

    empty = weapon.magazine > 0 and rounds_left(arms, weapon) <= 0
    if (empty and arms.action == Action.READY) or (intent.reload and arms.spent[arms.weapon] > 0):
        arms.burst_left = 0
        _begin(arms, Action.RELOAD.value, weapon.reload_seconds / (1.0 + character.perks.reload_haste))
        return False
    if empty:
        return False

    hands_free = character.mode != MoveMode.TRAVERSE or character.traversal.kind == MoveKind.STEP_UP
    pulled = arms.trigger_buffer > 0 or (intent.buttons & Button.FIRE != 0 and weapon.mode != FireMode.SINGLE)
    if pulled and hands_free and arms.cooldown == 0 and arms.burst_left == 0:
        shots = weapon.burst + character.perks.burst_shots if weapon.mode == FireMode.BURST else 1
        interval = weapon.interval * shots / weapon.burst if weapon.mode == FireMode.BURST else weapon.interval
        arms.trigger_buffer = 0
        arms.cooldown, arms.cooldown_carry = _wait(interval / (1.0 + character.perks.fire_haste), arms.cooldown_carry)
        if weapon.mode == FireMode.SWING:
            _begin(arms, Action.WIND_UP.value, weapon.blade.windup_seconds)
            return False
        arms.burst_left, arms.burst_wait = shots, 0
    if arms.burst_left == 0 or arms.burst_wait > 0:
        return False
    arms.burst_left -= 1
    if arms.burst_left:
        arms.burst_wait, arms.burst_carry = _wait(weapon.burst_gap, arms.burst_carry)
    arms.shots += 1
    if weapon.magazine > 0:
        arms.spent[arms.weapon] += 1
    _begin(arms, Action.RECOIL.value, _RECOIL_SECONDS)
    return True


@inline
def _continue_action(arms: WeaponState, weapon: Weapon) -> bool:
    """Advance what the hands are doing. Returns whether a cut begins."""
    if arms.action == Action.READY:
        return False
    arms.action_tick += 1
    if arms.action_tick < arms.action_ticks:
        return False
    blade = weapon.blade
    if arms.action == Action.WIND_UP:
        _begin(arms, Action.CUT.value, blade.cut_seconds)
        arms.shots += 1
        return True
    if arms.action == Action.CUT:
        _begin(arms, Action.RECOVER.value, arms.cooldown / TICK_RATE)
        return False
    if arms.action == Action.RELOAD:
        arms.spent[arms.weapon] = 0
    arms.action, arms.action_tick = Action.READY, 0
    return False
