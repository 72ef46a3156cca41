"""Pinning: a creature that touches a player in mid-leap holds them down, and mauls them, until it is made to let go."""

from game.core.kernels import Array, Table, inline
from game.core.vec import ZERO, Vec3, length, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.character.conditions.leaping import enter, face
from game.sim.character.intent import heading_of
from game.sim.character.state import Character, LeapPhase
from game.sim.events import EventKind, EventLog, emit
from game.sim.limits import MAX_SEATS, TICK, TICK_RATE, ticks
from game.sim.net_state import Action, MoveMode
from game.sim.world import is_standing_player
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning

MAUL_TICKS = TICK_RATE // 2  # between two blows

_MIDDLE = 0.6  # the height at which the two bodies meet
_TORN_APART = 2.0  # metres in one tick: a pocket has taken the prey
_LONGEST_FALL = TICK_RATE * 2 // 3  # then the prey is let go, and has time for the cable
_SHORTEST_HOLD = TICK_RATE // 2  # before a team mate can kick the creature off
_THROWN_BACK, _THROWN_UP = 6.0, 5.5


@inline
def can_rescue(mate: Character, prey: Character, reach: float) -> bool:
    is_able = is_standing_player(mate) and not mate.pinned
    return is_able and mate.team == prey.team and length(vec(mate.position) - vec(prey.position)) <= reach


@inline
def is_held(characters: Table[Character], slot: int) -> bool:
    """Whether the creature that pinned this player is still on them."""
    holder = characters[characters[slot].pin.by]
    return holder.leap.phase == LeapPhase.PINNING and holder.leap.prey == slot


@inline
def _middle(character: Character) -> Vec3:
    return vec(character.position) + unit(vec(character.position)) * _MIDDLE


@inline
def _vitality(character: Character) -> float:
    return character.vitals.health + character.vitals.shield


@inline
def seize(
    characters: Table[Character],
    active_slots: Array,
    own_slot: int,
    log: EventLog,
    tick: int,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Pin the first player whom the flying creature touches."""
    creature = characters[own_slot]
    rules = tuning.species.rows[creature.archetype].leap.pin
    for slot in active_slots:
        prey, pin = characters[slot], characters[slot].pin
        if not is_standing_player(prey) or length(_middle(prey) - _middle(creature)) > rules.reach:
            continue
        is_spared = prey.pinned or prey.vitals.protection > 0 or tick < pin.spared_until
        if is_spared or prey.mode == MoveMode.TRAVERSE or ray(collision, _middle(creature), _middle(prey)).hit:
            continue
        prey.pinned, prey.cable.attached = True, False
        pin.by, pin.ticks, pin.falling, pin.straining, pin.struggle, pin.unaided = own_slot, 0, 0, 0, 0.0, False
        prey.arms.action, prey.arms.action_tick, prey.arms.burst_left = Action.READY, 0, 0
        store(prey.velocity, ZERO)
        face(prey, -heading_of(creature))
        enter(creature.leap, LeapPhase.PINNING.value, MAUL_TICKS * TICK)
        creature.leap.prey, creature.leap.lets_go_at = slot, _vitality(creature) - rules.grip
        _maul(creature, own_slot, rules.damage, log)
        return


@inline
def hold(characters: Table[Character], own_slot: int, log: EventLog, tick: int, tuning: Tuning) -> None:
    """Keep the creature on its prey for one more tick, or throw it off."""
    creature, terms = characters[own_slot], tuning.match.pinned
    state, leap = creature.leap, tuning.species.rows[creature.archetype].leap
    prey = characters[state.prey]
    pin, is_kicked, has_help = prey.pin, False, False
    for slot in range(MAX_SEATS):
        has_help |= can_rescue(characters[slot], prey, terms.mate_reach)
        is_kicked |= can_rescue(characters[slot], prey, terms.rescue_reach) and pin.ticks >= _SHORTEST_HOLD
    pin.falling = pin.falling + 1 if prey.mode == MoveMode.AIR else 0
    has_prey = prey.pinned and pin.by == own_slot and is_standing_player(prey) and pin.falling < _LONGEST_FALL
    is_near = length(vec(prey.position) - vec(creature.position)) <= _TORN_APART + leap.pin.reach
    if is_kicked or not has_prey or not is_near or _vitality(creature) <= state.lets_go_at:
        enter(state, LeapPhase.RECOVERING.value, leap.recovery_seconds)
        store(creature.velocity, unit(vec(creature.position)) * _THROWN_UP - heading_of(creature) * _THROWN_BACK)
        creature.mode = MoveMode.AIR
        return
    pin.unaided |= not has_help or pin.ticks >= ticks(terms.patience_seconds)
    pin.spared_until = tick + ticks(terms.grace_seconds)
    state.lets_go_at = max(state.lets_go_at, _vitality(creature) - leap.pin.grip)  # healing gives no firmer grip
    store(creature.position, vec(prey.position))
    store(creature.velocity, vec(prey.velocity))
    if state.tick >= MAUL_TICKS:
        state.tick = 0
        _maul(creature, own_slot, leap.pin.damage_per_second * MAUL_TICKS * TICK, log)


@inline
def _maul(creature: Character, own_slot: int, damage: float, log: EventLog) -> None:
    hit = emit(log, EventKind.HIT, own_slot, _middle(creature), heading_of(creature))
    hit.target, hit.part, hit.damage = creature.leap.prey, Part.CHEST, damage
