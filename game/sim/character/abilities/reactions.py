"""The pairs that only the server resolves, because they answer to damage and cargo, or throw other characters."""

from game.core.kernels import Array, Table, inline
from game.core.vec import length, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.character.abilities.tricks import show_trick
from game.sim.character.conditions.shoved import shove
from game.sim.character.state import Character
from game.sim.limits import ticks
from game.sim.net_state import Archetype, MoveMode, Trick
from game.tuning.tuning import Tuning

_WAIST = 0.9  # the height at which cover stops a throw


@inline
def react(characters: Table[Character], slots: Array, tick: int, tuning: Tuning, collision: CollisionWorld) -> None:
    """Call it once everyone has moved."""
    for slot in slots:
        me = characters[slot]
        if me.archetype != Archetype.PLAYER:
            continue
        trick, perks, vitals, full_shield = me.trick, me.perks, me.vitals, tuning.match.health.shield
        gained, trick.cargo_seen = me.cargo - trick.cargo_seen, me.cargo
        if me.mode == MoveMode.DEAD or me.downed:
            continue
        if gained > 0 and perks.shield_per_cargo > 0.0 and vitals.shield < full_shield:
            vitals.shield = min(vitals.shield + gained * perks.shield_per_cargo, full_shield)
            show_trick(me, Trick.SUGAR.value)
        if trick.stomping:
            _throw_enemies(characters, slots, slot, perks.stomp_radius, perks.stomp_shove, collision)
        is_disturbed = me.extraction > 0.0 and vitals.hurt_tick == tick - 1
        if is_disturbed and perks.alarm_radius > 0.0 and tick >= trick.next_alarm_tick:
            trick.next_alarm_tick, vitals.shield = tick + ticks(perks.alarm_seconds), full_shield
            show_trick(me, Trick.ALARM.value)
            _throw_enemies(characters, slots, slot, perks.alarm_radius, perks.alarm_shove, collision)


@inline
def _throw_enemies(
    characters: Table[Character], slots: Array, thrower: int, radius: float, speed: float, collision: CollisionWorld
) -> None:
    centre = vec(characters[thrower].position)
    up = unit(centre)
    for slot in slots:
        other, feet = characters[slot], vec(characters[slot].position)
        is_spared = other.team == characters[thrower].team or other.archetype == Archetype.DUMMY
        if is_spared or other.vitals.protection or length(feet - centre) > radius:
            continue
        if not ray(collision, centre + up * _WAIST, feet + up * _WAIST).hit:
            shove(other, unit(tangent(feet - centre, up) + up * 0.6) * speed, thrower)
