"""Aiming, and the rhythm of an attack: rest, peek, warn, fire."""

import math

from ai.blackboard import NO_CONTACT, AttackPhase, Blackboard, BotTables, Contact, Locomotion, Trigger
from ai.combat.ballistics import Arc, firing_line
from ai.combat.weapon_profile import WeaponProfile
from game.core.hashing import hash01
from game.core.kernels import inline
from game.core.scalars import mix, ramp
from game.core.vec import ZERO, Vec3, cross, dot, length, store, tangent, unit, vec
from game.sim.character.intent import gaze
from game.sim.character.state import BoostPhase
from game.sim.limits import TICK, TICK_RATE, ticks
from game.sim.net_state import Action, Signal
from game.tuning.tuning import Tuning

MAX_ATTACKERS = 3
"""At most this many NPCs attack one target at a time."""

RECKONING_SECONDS = 0.25
"""An enemy that has gone from sight is taken to run on for so long."""

_PEEK = 45  # ticks for which a bot looks out of cover before it gives up
_ALIGNED = math.cos(math.radians(10.0))
_BLIND_PATIENCE = 5 * TICK_RATE  # an older contact is not worth a blind shot
_CHARGE_SPEED = 6.0  # at which a blade closes in during its warning


@inline
def take_aim(
    blackboard: Blackboard, slot: int, muzzle: Vec3, profile: WeaponProfile, tick: int, tuning: Tuning
) -> None:
    """Set `attack.line` from what is remembered of the enemy, with an error that wanders and settles."""
    skill, contact = blackboard.skill, blackboard.memory.contacts[blackboard.memory.focus]
    velocity, mark = vec(contact.velocity), vec(contact.position) + vec(contact.mark)
    mark += velocity * min((tick - contact.updated) * TICK, RECKONING_SECONDS)
    line = unit(mark - muzzle)
    if not profile.melee and (blackboard.attack.phase != AttackPhase.RESTING or not profile.lobs):
        lead = velocity if contact.in_sight else ZERO
        bullet, gravity = tuning.weapons.weapons[blackboard.weapon].bullet, tuning.movement.air.gravity
        line = firing_line(muzzle, mark, lead, bullet, gravity, blackboard.attack.arc == Arc.HIGH)
    settle_ticks = 1.0 * (skill.reaction + skill.settling)
    settled = ramp(1.0 * (tick - contact.sighted), 0.0, settle_ticks) if contact.in_sight else 0.0
    error = skill.aim_error * mix(1.0, skill.settled_share, settled) * (0.4 if profile.lobs else 1.0)
    store(blackboard.attack.line, wandering(line, muzzle, error, tick, slot))


@inline
def wandering(line: Vec3, muzzle: Vec3, error: float, tick: int, slot: int) -> Vec3:
    """`line`, off by up to `error` radians."""
    upwards, phase = tangent(muzzle, line), tick * TICK + slot
    wander = cross(line, upwards) * math.sin(5.3 * phase) + upwards * (0.6 * math.sin(3.7 * phase))
    return unit(line + wander * error)


@inline
def _may_attack(blackboard: Blackboard, contact: Contact, distance: float, profile: WeaponProfile, tick: int) -> bool:
    most = profile.most + (blackboard.skill.warning * TICK * _CHARGE_SPEED if profile.melee else 0.0)
    fresh = blackboard.orders.move == Locomotion.COVER or blackboard.orders.trigger == Trigger.BLIND
    known = contact.in_sight or (fresh and tick - contact.updated < _BLIND_PATIENCE)
    placed = blackboard.orders.move != Locomotion.COVER or blackboard.route.arrived
    return known and placed and blackboard.attack.arc != Arc.BLOCKED and profile.least <= distance <= most


@inline
def press_attack(tables: BotTables, slot: int, profile: WeaponProfile, tick: int) -> bool:
    """Advance the attack's state machine. Returns whether to pull the trigger."""
    blackboard, me = tables.blackboards[slot], tables.characters[slot]
    attack, skill, memory = blackboard.attack, blackboard.skill, blackboard.memory
    contact, trigger = memory.contacts[memory.focus], blackboard.orders.trigger
    willing = memory.focus != NO_CONTACT and contact.confidence > 0.0 and trigger >= Trigger.SIGHTED
    # A character shows one signal at a time, so neither a boost nor the "spotted" bark may hide the warning.
    can_warn = me.boost.phase == BoostPhase.RESTING and (blackboard.call != Signal.SPOTTED or skill.warning == 0)
    if not (willing and can_warn) or (attack.phase != AttackPhase.RESTING and contact.slot != attack.target):
        if me.arms.burst_left == 0:
            attack.phase = AttackPhase.RESTING
        return False
    distance = length(vec(contact.position) - vec(me.position))
    rest = round(skill.rest * (0.7 + 0.6 * hash01(tick, slot)))
    if blackboard.report.screened and trigger == Trigger.BLIND and skill.warning == 0:  # a wall takes no aiming
        rest = 0
    if attack.phase == AttackPhase.RESTING and tick >= attack.until and me.arms.action == Action.READY:
        attackers = 0
        for other in tables.slots:
            theirs, is_npc = tables.blackboards[other].attack, tables.blackboards[other].skill.warning > 0
            attackers += is_npc and theirs.phase != AttackPhase.RESTING and theirs.target == contact.slot
        has_turn = skill.warning == 0 or attackers < MAX_ATTACKERS
        if _may_attack(blackboard, contact, distance, profile, tick) and has_turn:
            attack.phase, attack.until, attack.target = AttackPhase.PEEKING, tick + _PEEK + skill.reaction, contact.slot
    if attack.phase == AttackPhase.PEEKING:
        # The warning is part of the time to react.
        reacted = contact.in_sight and tick - contact.sighted >= skill.reaction - skill.warning
        if reacted or (trigger == Trigger.BLIND and not contact.in_sight):
            attack.phase, attack.until = AttackPhase.WARNING, tick + skill.warning
        elif tick >= attack.until:
            attack.phase, attack.until = AttackPhase.RESTING, tick + rest
    if attack.phase == AttackPhase.WARNING and tick >= attack.until:
        attack.phase, attack.until = AttackPhase.FIRING, tick + max(ticks(profile.burst_seconds), 12)
    if attack.phase != AttackPhase.FIRING:
        return False
    if tick >= attack.until:
        if me.arms.burst_left == 0 and me.arms.action != Action.WIND_UP:
            attack.phase, attack.until = AttackPhase.RESTING, tick + rest
        return False
    sighted = tick - contact.seen < TICK_RATE // 2 or trigger == Trigger.BLIND
    return sighted and me.arms.cooldown <= 1 and dot(gaze(me), vec(attack.line)) > _ALIGNED
