"""Aiming, and the rhythm of an attack: rest, peek, warn, fire."""

import math

from ai.agent import NO_CONTACT, Agent, Contact, Footwork, Phase, Trigger
from ai.handling import Handling
from game.core.hashing import chance
from game.core.kernels import Array, Table, inline, kernel
from game.core.scalars import mix, ramp
from game.core.vec import Vec3, cross, dot, length, put, tangent, unit, vec
from game.sim.character.intent import gaze
from game.sim.character.state import Character
from game.sim.figure import Action
from game.sim.limits import TICK, TICK_RATE, ticks
from game.tuning.weapons import Projectile

MAX_ATTACKERS = 3
"""So many NPCs attack one person at a time."""

_PEEK = 45  # ticks for which a bot looks out of cover before it gives up
_ALIGNED = math.cos(math.radians(10.0))
_LONGEST_LEAD = 0.8  # seconds
_BLIND_PATIENCE = 5 * TICK_RATE  # older news is not worth a shot
_CHARGE_SPEED = 6.0  # at which a blade closes in during its warning


@inline
def _launch_velocity(offset: Vec3, drift: Vec3, fall: Vec3, drag: float, seconds: float) -> Vec3:
    """That covers `offset` in `seconds`, to a mark that moves by `drift`."""
    coast = (1.0 - math.exp(-drag * seconds)) / drag
    return (offset + drift * min(seconds, _LONGEST_LEAD) - fall * ((seconds - coast) / drag)) / coast


@kernel
def firing_line(muzzle: Vec3, mark: Vec3, drift: Vec3, bullet: Projectile, gravity: float, high: bool) -> Vec3:
    """The direction that meets a moving mark. A bullet that falls has a low arc and a `high` one."""
    offset = mark - muzzle
    if bullet.gravity == 0.0:
        return unit(offset + drift * min(length(offset) / bullet.speed, _LONGEST_LEAD))
    fall, drag = unit(muzzle * 2.0 + mark) * (-bullet.gravity * gravity), max(bullet.drag, 1e-3)
    # The speed needed is least for one time of flight, and each arc is on one side of that.
    easiest = math.sqrt(2.0 * length(offset) / length(fall))
    extreme = max(bullet.seconds, easiest) if high else 0.0
    for _ in range(12):
        middle = (easiest + extreme) / 2.0
        if length(_launch_velocity(offset, drift, fall, drag, middle)) < bullet.speed:
            easiest = middle
        else:
            extreme = middle
    return unit(_launch_velocity(offset, drift, fall, drag, max(easiest, TICK)))


@kernel
def take_aim(
    agent: Agent, slot: int, muzzle: Vec3, handling: Handling, bullet: Projectile, gravity: float, tick: int
) -> None:
    """Set `attack.line` from what is remembered of the enemy, with an error that wanders and settles."""
    wits, contact = agent.wits, agent.memory.contacts[agent.memory.focus]
    drift, mark = vec(contact.velocity), vec(contact.position) + vec(contact.mark)
    mark += drift * (min(tick - contact.news, TICK_RATE // 4) * TICK)
    line = unit(mark - muzzle)
    if handling.melee:
        put(agent.attack.line, line)
        return
    if agent.attack.phase != Phase.RESTING or not handling.lobs:
        mark = vec(contact.position) if bullet.blast.radius > 0.0 else mark
        line = firing_line(
            muzzle, mark, drift * (1.0 if contact.in_sight else 0.0), bullet, gravity, not contact.in_sight
        )
    settled = (
        ramp(1.0 * (tick - contact.sighted), 0.0, 1.0 * (wits.reaction + wits.settling)) if contact.in_sight else 0.0
    )
    error = wits.aim_error * mix(1.0, wits.settled_share, settled) * (0.4 if handling.lobs else 1.0)
    upwards, beat = tangent(muzzle, line), tick * TICK + slot
    wander = cross(line, upwards) * math.sin(5.3 * beat) + upwards * (0.6 * math.sin(3.7 * beat))
    put(agent.attack.line, unit(line + wander * error))


@inline
def _may_attack(agent: Agent, contact: Contact, distance: float, handling: Handling, tick: int) -> bool:
    most = handling.most + (agent.wits.warning * TICK * _CHARGE_SPEED if handling.melee else 0.0)
    fresh = agent.orders.footwork == Footwork.COVER or agent.orders.trigger == Trigger.BLIND
    known = contact.in_sight or (fresh and tick - contact.news < _BLIND_PATIENCE)
    placed = agent.orders.footwork != Footwork.COVER or agent.route.arrived
    return known and placed and handling.least <= distance <= most


@kernel
def press_attack(agents: Table[Agent], slots: Array, slot: int, me: Character, handling: Handling, tick: int) -> bool:
    """Move the attack on. Returns whether to pull the trigger."""
    agent = agents[slot]
    attack, wits, contact = agent.attack, agent.wits, agent.memory.contacts[agent.memory.focus]
    willing = agent.memory.focus != NO_CONTACT and contact.confidence > 0.0 and agent.orders.trigger >= Trigger.SIGHTED
    if not willing or (attack.phase != Phase.RESTING and contact.slot != attack.quarry):
        if me.arms.burst_left == 0:
            attack.phase = Phase.RESTING
        return False
    distance = length(vec(contact.position) - vec(me.position))
    rest = round(wits.rest * (0.7 + 0.6 * chance(tick, slot)))
    if attack.phase == Phase.RESTING and tick >= attack.until and me.arms.action == Action.READY:
        attackers = 0
        for other in slots:
            theirs = agents[other].attack
            attackers += (
                agents[other].wits.warning > 0 and theirs.phase != Phase.RESTING and theirs.quarry == contact.slot
            )
        if _may_attack(agent, contact, distance, handling, tick) and (wits.warning == 0 or attackers < MAX_ATTACKERS):
            attack.phase, attack.until, attack.quarry = Phase.PEEKING, tick + _PEEK + wits.reaction, contact.slot
    if attack.phase == Phase.PEEKING:
        # The warning is part of the time to react.
        reacted = contact.in_sight and tick - contact.sighted >= wits.reaction - wits.warning
        if reacted or (agent.orders.trigger == Trigger.BLIND and not contact.in_sight):
            attack.phase, attack.until = Phase.WARNING, tick + wits.warning
        elif tick >= attack.until:
            attack.phase, attack.until = Phase.RESTING, tick + rest
    if attack.phase == Phase.WARNING and tick >= attack.until:
        attack.phase, attack.until = Phase.FIRING, tick + max(ticks(handling.burst_seconds), 12)
    if attack.phase != Phase.FIRING:
        return False
    if tick >= attack.until:
        if me.arms.burst_left == 0 and me.arms.action != Action.WIND_UP:
            attack.phase, attack.until = Phase.RESTING, tick + rest
        return False
    sighted = tick - contact.seen < TICK_RATE // 2 or agent.orders.trigger == Trigger.BLIND
    return sighted and me.arms.cooldown <= 1 and dot(gaze(me), vec(attack.line)) > _ALIGNED
