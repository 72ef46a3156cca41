"""Shields, health and death. Only the server deals damage, and a hit that dealt none is left with a `damage` of 0."""

from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import store, unit, vec
from game.sim.character.conditions.downed import go_down
from game.sim.character.conditions.shoved import shove
from game.sim.character.state import BoostPhase, Character, LeapPhase
from game.sim.elites.suits import share_through_domes
from game.sim.events import Event, EventFlag, EventKind, EventLog, drop_expendable, emit
from game.sim.limits import MAX_SEATS, TICK, ticks
from game.sim.net_state import Action, Archetype, MoveMode
from game.tuning.tuning import Tuning

_KNOCK_BACK = 3.0


@inline
def did_damage(event: Event) -> bool:
    """Whether the server says that this is a hit which hurt. A client cannot predict that: by the time its shot is
    judged, the target may be dead or protected, or the shooter dead.
    """
    is_hit = event.kind == EventKind.HIT or event.kind == EventKind.BIRD_HIT or event.kind == EventKind.BOSS_HIT
    return is_hit and event.damage > 0.0 and not event.flags & EventFlag.PREDICTED


@inline
def recharge_shields(characters: Table[Character], active_slots: Array, tuning: Tuning) -> None:
    health = tuning.match.health
    for slot in active_slots:
        vitals = characters[slot].vitals
        if characters[slot].mode == MoveMode.DEAD or characters[slot].downed:
            continue
        if vitals.shield_wait > 0:
            vitals.shield_wait -= 1
        else:
            most = health.shield + characters[slot].modifiers.extra_shield
            vitals.shield = min(vitals.shield + health.shield_per_second * TICK, most)


@kernel
def apply_damage(characters: Table[Character], log: EventLog, tick: int, tuning: Tuning) -> None:
    """Every shot of the tick has flown by now, so two who shoot each other both die."""
    _apply_hits(characters, log, tick, tuning)
    for index in range(log.count):
        kill = log.rows[index]
        if kill.kind == EventKind.KILL or kill.kind == EventKind.DOWN:
            victim = characters[kill.target]
            if victim.vitals.health == 0.0 and victim.mode != MoveMode.DEAD:
                if kill.kind == EventKind.DOWN:
                    go_down(victim, tuning.match.downed)
                    bleeding = victim.bleeding
                    bleeding.attacker, bleeding.species, bleeding.weapon = kill.actor, kill.species, kill.weapon
                    bleeding.suit = kill.suit
                else:
                    victim.mode, victim.downed, victim.bleeding.revival = MoveMode.DEAD, False, 0.0
                victim.cable.attached = False
                victim.arms.action, victim.arms.action_tick, victim.arms.burst_left = Action.READY, 0, 0
                store(victim.velocity, vec(victim.velocity) + unit(vec(kill.direction)) * _KNOCK_BACK)


@kernel
def make_room(characters: Table[Character], log: EventLog, tick: int, tuning: Tuning) -> None:
    """Apply a crowded log's hits early, and drop them. Nobody falls until `apply_damage`, so the tick ends alike."""
    _apply_hits(characters, log, tick, tuning)
    drop_expendable(log)


@inline
def _apply_hits(characters: Table[Character], log: EventLog, tick: int, tuning: Tuning) -> None:
    """Take shields and health, and report each hit that takes the last as a kill, or as downing its victim."""
    shield_delay = ticks(tuning.match.health.shield_delay)
    for index in range(log.count):
        hit = log.rows[index]
        if hit.kind != EventKind.HIT:
            continue
        victim = characters[hit.target]
        vitals = victim.vitals
        if vitals.protection or vitals.health == 0.0 or victim.mode == MoveMode.DEAD:
            hit.damage = 0.0
            continue
        if 0 <= hit.actor < len(characters):
            hit.damage *= 1.0 + characters[hit.actor].modifiers.extra_damage
        hit.damage *= share_through_domes(characters, hit, tuning)
        if victim.boost.phase == BoostPhase.EXPOSED or victim.leap.phase == LeapPhase.RECOVERING:
            hit.damage *= 1.0 + victim.modifiers.exposed_damage
        victim.posture.flinch = 1.0
        if victim.archetype == Archetype.DUMMY:
            continue
        shove(victim, vec(hit.push), hit.actor)
        if 0.0 < vitals.shield <= hit.damage:
            hit.flags |= EventFlag.SHIELD_BROKEN
        vitals.health = max(vitals.health - max(hit.damage - vitals.shield, 0.0), 0.0)
        vitals.shield, vitals.shield_wait = max(vitals.shield - hit.damage, 0.0), shield_delay
        vitals.hurt_tick = tick
        if vitals.health == 0.0:
            spared = not hit.flags & EventFlag.COLLAPSE and _can_be_downed(characters, hit.target, tuning)
            kind = EventKind.DOWN.value if spared else EventKind.KILL.value
            kill = emit(log, kind, hit.actor, vec(hit.position), vec(hit.direction))
            kill.target, kill.weapon, kill.shot, kill.part = hit.target, hit.weapon, hit.shot, hit.part
            kill.flags, kill.damage, kill.distance = hit.flags, hit.damage, hit.distance
            if victim.shoved.credited and hit.flags & (EventFlag.COLLAPSE | EventFlag.BURN):
                kill.actor = victim.shoved.by
                kill.flags |= EventFlag.SHOVED
            kill.species = characters[kill.actor].archetype if kill.actor >= 0 else 0
            kill.suit = characters[kill.actor].elite.suit if kill.actor >= 0 else 0
            if victim.downed and kill.actor < 0:  # a hazard has only finished what someone began
                kill.actor, kill.species = victim.bleeding.attacker, victim.bleeding.species
                kill.suit = victim.bleeding.suit


@inline
def _can_be_downed(characters: Table[Character], slot: int, tuning: Tuning) -> bool:
    """It takes a team mate who could come. One who is dead will be back in time."""
    victim = characters[slot]
    if victim.archetype != Archetype.PLAYER or victim.downed or tuning.match.downed.seconds == 0.0:
        return False
    for other in range(MAX_SEATS):
        mate = characters[other]
        if other != slot and mate.archetype == Archetype.PLAYER and mate.team == victim.team and not mate.downed:
            return True
    return False
