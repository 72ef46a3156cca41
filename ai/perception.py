"""Perception: sight, hearing, damage and squad reports. No other AI code reads an enemy's true state."""

import math

from ai.blackboard import LONG_AGO, NO_CONTACT, NO_SQUAD, AttackPhase, Blackboard, BotTables, Contact, Memory
from ai.combat.aiming import RECKONING_SECONDS
from ai.combat.ballistics import Arc, open_arc
from ai.combat.boss_sight import mark_on_boss
from ai.think_scheduler import SENSE_TICKS, is_due
from game.core.geometry import nearest_fraction
from game.core.hashing import hash01
from game.core.kernels import Table, inline
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, lerp, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.planet import is_ground
from game.planet.traces import ray
from game.sim.ai_debug import MAX_REMEMBERED_CONTACTS
from game.sim.boss.sample import PosedBoss, Stance
from game.sim.character.intent import gaze
from game.sim.character.quantise import vitality_of
from game.sim.character.stance import chest_of
from game.sim.character.state import BoostPhase, Character, LeapPhase
from game.sim.combat.pinning import can_rescue
from game.sim.events import EventKind, EventLog, is_of, kinds_of, size_of
from game.sim.limits import BOSS, NOBODY, TICK, TICK_RATE
from game.sim.net_state import Archetype, MoveMode
from game.tuning.tuning import Tuning

_TOUCH = 1.5  # someone so near is felt
_STEPS = 0.3  # of the hearing range: how far a sprint carries. A walk or a crouch is silent
_SWISH = 0.25  # the same for a blade's swing
_VAGUENESS = 0.12  # of the distance: the error in placing a sound
_IN_LINE = 1.2  # metres to either side
_NEAR_MISS = 2.0
_CROUCHED = 0.7  # the height of a crouching chest
_BEHIND = 4.0  # an enemy so near to cover is hiding behind it
_GLIMPSE = TICK_RATE // 2  # out of sight for longer, an enemy must be reacted to again
_EVICTION_MARGIN = 0.1  # a new contact needs this much more confidence than the one that it evicts
_HEARD, _TOLD, _FELT, _BLAST = 0.7, 0.8, 0.9, 0.4  # confidences
_AUDIBLE = kinds_of(EventKind.SHOT, EventKind.SWING, EventKind.BLAST)


@inline
def perceive(tables: BotTables, log: EventLog, tick: int, tuning: Tuning, collision: CollisionWorld) -> None:
    """Every bot hears the last tick's events. Those whose turn it is also look, and write their reports."""
    blackboards, slots, characters = tables.blackboards, tables.slots, tables.characters
    for slot in slots:
        blackboard, me = blackboards[slot], characters[slot]
        if log.count:
            _listen(blackboard, slot, characters, log, tick)
        if not is_due(tick, slot, SENSE_TICKS):
            continue
        memory, skill = blackboard.memory, blackboard.skill
        for row in range(MAX_REMEMBERED_CONTACTS):
            contact = memory.contacts[row]
            contact.in_sight = False
            contact.confidence = max(contact.confidence - (tick - memory.faded) / skill.memory, 0.0)
        memory.faded = tick
        if me.mode != MoveMode.DEAD:
            _look(blackboard, me, tables, tick, tuning, collision)
            if tables.boss.stance != Stance.ABSENT and me.archetype == Archetype.PLAYER:
                _look_at_boss(blackboard, chest_of(me, tuning.movement), tables.boss, tick, collision)
        _heed_pinned_mates(blackboard, me, tables, tick, tuning)
        for mate in slots:
            if skill.squad != NO_SQUAD and blackboards[mate].skill.squad == skill.squad and mate != slot:
                theirs = blackboards[mate].memory
                told = theirs.contacts[theirs.focus]
                if theirs.focus != NO_CONTACT and told.confidence > 0.0 and characters[mate].mode != MoveMode.DEAD:
                    _learn(memory, told.slot, vec(told.position), told.confidence * _TOLD, told.updated, tick)
        _summarise(blackboard, me, tick, tuning, collision)


@inline
def _learn(memory: Memory, slot: int, position: Vec3, confidence: float, updated: int, tick: int) -> Contact:
    """Note where an enemy was at the tick `updated`, unless better is known. It may displace the faintest memory."""
    contact = memory.contacts[0]
    for row in range(MAX_REMEMBERED_CONTACTS):
        other = memory.contacts[row]
        if other.slot == slot and other.confidence > 0.0:
            contact = other
            break
        if other.confidence < contact.confidence:
            contact = other
    if contact.slot != slot and contact.confidence > max(confidence - _EVICTION_MARGIN, 0.0):
        # The overflow row, or a crowd would evict contacts before the bot reacts.
        contact = memory.contacts[MAX_REMEMBERED_CONTACTS]
    if contact.slot != slot or contact.confidence == 0.0:
        contact.slot, contact.learnt, contact.in_sight, contact.confidence = slot, tick, False, 0.0
        contact.updated = contact.seen = contact.attacked = LONG_AGO
        store(contact.mark, unit(position))
    if updated > contact.updated and not contact.in_sight:
        contact.updated = updated
        # A vague report does not move a position that it agrees with.
        if confidence >= 1.0 or contact.confidence == 0.0 or length(position - vec(contact.position)) > 2.5:
            store(contact.position, position)
        store(contact.velocity, ZERO)
        contact.confidence = max(contact.confidence, confidence)
    return contact


@inline
def _roughly(place: Vec3, listener: Vec3, tick: int) -> Vec3:
    error = Vec3(hash01(tick, 0) - 0.5, hash01(tick, 1) - 0.5, hash01(tick, 2) - 0.5)
    return place + flat(error, unit(place)) * (2.0 * _VAGUENESS * length(place - listener))


@inline
def _is_enemy(me: Character, other: Character) -> bool:
    harmless = other.archetype == Archetype.ABSENT or other.archetype == Archetype.DUMMY or other.mode == MoveMode.DEAD
    spared = other.downed and me.archetype != Archetype.PLAYER  # only rivals finish off the downed
    return other.team != me.team and not harmless and not spared


@inline
def _listen(blackboard: Blackboard, slot: int, characters: Table[Character], log: EventLog, tick: int) -> None:
    me, memory, hearing = characters[slot], blackboard.memory, blackboard.skill.hearing_range
    feet = vec(me.position)
    for index in range(log.count):
        event = log.rows[index]
        if event.kind == EventKind.KILL or event.kind == EventKind.DOWN:  # which are announced to all
            for row in range(MAX_REMEMBERED_CONTACTS):
                if memory.contacts[row].slot == event.target:
                    memory.contacts[row].confidence, memory.contacts[row].in_sight = 0.0, False
            continue
        hurt = event.kind == EventKind.HIT and event.target == slot
        if hurt:
            memory.hurt = memory.threatened = tick
        elif not is_of(event, _AUDIBLE):
            continue
        if not 0 <= event.actor < len(characters) or not _is_enemy(me, characters[event.actor]):
            continue
        place, line, confidence = vec(event.position), vec(event.direction), 0.0
        distance, near_miss = length(place - feet), False
        if hurt:
            place, confidence = place - unit(line) * event.distance, _FELT
        elif event.kind == EventKind.SHOT and distance < hearing:
            chest, far = feet + unit(feet), place + line * (distance + _NEAR_MISS)
            near_miss = length(lerp(place, far, nearest_fraction(place, far, chest)) - chest) < _NEAR_MISS
            confidence = _HEARD
        elif event.kind == EventKind.SWING and distance < hearing * _SWISH:
            confidence = _HEARD
        elif event.kind == EventKind.BLAST and distance < hearing * min(size_of(event), 1.0):
            confidence = _BLAST
        if confidence > 0.0:
            # A blast tells where it was, not where it came from: any other information is better.
            updated = tick - blackboard.skill.memory // 2 if event.kind == EventKind.BLAST else tick
            guess = _roughly(place - unit(place) * 1.3, feet, tick)
            contact = _learn(memory, event.actor, guess, confidence, updated, tick)
            if hurt or near_miss:
                contact.attacked = memory.threatened = tick


@inline
def _look(
    blackboard: Blackboard, me: Character, tables: BotTables, tick: int, tuning: Tuning, collision: CollisionWorld
) -> None:
    """Sight rays start at the chest, as shots do, so that a bot can hit whatever it sees."""
    skill, run = blackboard.skill, tuning.movement.run
    eye, ahead = chest_of(me, tuning.bodies[me.archetype].movement), gaze(me)
    for slot in tables.active_slots:
        other = tables.characters[slot]
        feet = vec(other.position)
        distance = length(feet - vec(me.position))
        if distance > skill.sight_range or not _is_enemy(me, other):
            continue
        up, seen, theirs = unit(feet), False, tuning.bodies[other.archetype].movement
        mark = chest_of(other, theirs) - up * 0.15
        if distance < _TOUCH or dot(unit(mark - eye), ahead) >= skill.sight_cosine:
            for _ in range(2):  # the chest, then the head
                seen = not ray(collision, eye, mark).hit
                if seen:
                    break
                mark += up * theirs.stance.muzzle_below_top
        speed = length(vec(other.velocity)) if other.mode != MoveMode.AIR else 0.0
        if seen:
            contact = _learn(blackboard.memory, slot, feet, 1.0, tick + 1, tick)
            if tick - contact.seen > _GLIMPSE:
                contact.sighted = tick
            contact.in_sight, contact.seen, contact.updated = True, tick, tick
            store(contact.velocity, vec(other.velocity))
            store(contact.mark, mark - feet)
        elif speed > run.aim_speed + 0.5 and distance < skill.hearing_range * _STEPS * speed / run.sprint_speed:
            _learn(blackboard.memory, slot, _roughly(feet, eye, tick), _HEARD, tick, tick)


@inline
def _heed_pinned_mates(blackboard: Blackboard, me: Character, tables: BotTables, tick: int, tuning: Tuning) -> None:
    """A player's HUD marks them, so a bot knows of the nearest too, and of the creature, once it has reacted."""
    memory, reach = blackboard.memory, tuning.match.pinned.mate_reach
    memory.captor = NOBODY
    store(blackboard.report.pinned_mate, ZERO)
    for slot in tables.active_slots:
        mate = tables.characters[slot]
        if mate.pinned and can_rescue(me, mate, reach):
            _learn(memory, mate.pin.by, vec(mate.position), _FELT, tick, tick)
            if mate.pin.ticks >= blackboard.skill.reaction:
                memory.captor, reach = mate.pin.by, length(vec(mate.position) - vec(me.position))
                store(blackboard.report.pinned_mate, vec(mate.position))


@inline
def _look_at_boss(blackboard: Blackboard, eye: Vec3, boss: PosedBoss, tick: int, collision: CollisionWorld) -> None:
    """It is too loud to creep up on anyone, so the cone of sight does not count."""
    is_target = Stance.STALKING <= boss.stance <= Stance.LOOSE
    if is_target and length(vec(boss.centre) - eye) <= blackboard.skill.sight_range + boss.radius:
        seen, mark, velocity = mark_on_boss(boss, eye, collision)
        contact = _learn(blackboard.memory, BOSS, mark - unit(mark), 1.0, tick + 1, tick)
        if seen:
            if tick - contact.seen > _GLIMPSE:
                contact.sighted = tick
            contact.in_sight, contact.seen, contact.updated = True, tick, tick
            store(contact.velocity, velocity)
            store(contact.mark, unit(mark))
        return
    for row in range(MAX_REMEMBERED_CONTACTS):
        if blackboard.memory.contacts[row].slot == BOSS:
            blackboard.memory.contacts[row].confidence = 0.0


@inline
def _aim_at_screen(contact: Contact, muzzle: Vec3, collision: CollisionWorld) -> bool:
    """Whether light cover, which has not yet cracked, hides the contact. If so the mark moves down behind it."""
    feet = vec(contact.position) + vec(contact.velocity) * RECKONING_SECONDS
    mark = unit(feet) * _CROUCHED
    screen = ray(collision, muzzle, feet + mark)
    gives = screen.hit and collision.states[screen.piece].health > 0.0 and not is_ground(screen.surface)
    if gives and length(screen.point - feet) < _BEHIND:
        store(contact.mark, mark)
        return True
    return False


@inline
def _summarise(blackboard: Blackboard, me: Character, tick: int, tuning: Tuning, collision: CollisionWorld) -> None:
    """Choose a target among the contacts that the bot has had time to react to, and write its percepts."""
    memory, report, feet = blackboard.memory, blackboard.report, vec(me.position)
    focus, best = NO_CONTACT, -math.inf
    for row in range(MAX_REMEMBERED_CONTACTS):
        contact = memory.contacts[row]
        if contact.confidence == 0.0 or tick - contact.learnt < blackboard.skill.reaction:
            continue
        urgency = contact.confidence - length(vec(contact.position) - feet) / blackboard.skill.sight_range
        urgency += (1.0 if contact.in_sight else 0.0) + (0.4 if row == memory.focus else 0.0)
        urgency += 0.6 if tick - contact.attacked < 2 * TICK_RATE else 0.0
        urgency += 3.0 if contact.slot == memory.captor else 0.0
        urgency += 2.0 if contact.in_sight and contact.slot == blackboard.orders.quarry else 0.0
        if urgency > best:
            focus, best = row, urgency
    memory.focus, contact = focus, memory.contacts[focus]

    store(report.position, feet)
    report.generation, report.alive = me.generation, me.mode != MoveMode.DEAD
    report.vitality = vitality_of(me, tuning.match.health)
    report.grounded = me.mode == MoveMode.GROUND and me.boost.phase == BoostPhase.RESTING
    report.grounded = report.grounded and me.leap.phase == LeapPhase.READY
    report.cabled = me.cable.attached
    report.fuel = tuning.species.rows[me.archetype].booster.fuel_seconds - me.boost.burnt
    report.arrived, report.exposed = blackboard.route.arrived, blackboard.attack.phase != AttackPhase.RESTING
    report.since_hurt, report.since_threatened = (tick - memory.hurt) * TICK, (tick - memory.threatened) * TICK
    report.target, report.in_sight, blackboard.attack.arc = NOBODY, False, Arc.LOW
    report.thwarted, report.screened, report.lined_up = blackboard.route.thwarted, False, 0
    if focus != NO_CONTACT:
        store(report.target_position, vec(contact.position))
        report.target, report.in_sight = contact.slot, contact.in_sight
        report.distance, report.since_update = length(vec(contact.position) - feet), (tick - contact.updated) * TICK
        way = tangent(vec(contact.position), unit(feet))
        for row in range(MAX_REMEMBERED_CONTACTS):
            other = memory.contacts[row]
            is_on_line = abs(dot(vec(other.position), cross(unit(feet), way))) < _IN_LINE
            report.lined_up += other.in_sight and is_on_line and dot(vec(other.position), way) > 0.0
        bullet = tuning.weapons.weapons[blackboard.weapon].bullet
        muzzle = feet + unit(feet) * tuning.bodies[me.archetype].chest_height
        if not contact.in_sight:
            report.screened = _aim_at_screen(contact, muzzle, collision)
        if bullet.gravity > 0.0:
            mark = vec(contact.position) + vec(contact.mark)
            blackboard.attack.arc = open_arc(muzzle, mark, bullet, tuning.movement.air.gravity, collision)
    report.blocked = blackboard.attack.arc == Arc.BLOCKED
