"""The keys that bots press because of leaps: a creature's to aim one, and a rival's to jump a wave or to struggle."""

from ai.blackboard import NO_CONTACT, Blackboard, BotTables, Trigger
from ai.nav.floor import is_good
from ai.nav.known_ground import KnownGround
from game.core.hashing import combine, hash01
from game.core.kernels import inline
from game.core.vec import dot, flat, limited, tangent, unit, vec
from game.sim.character.intent import gaze
from game.sim.character.state import Character, LeapPhase
from game.sim.combat.shock_waves import distance_from, wave_radius
from game.sim.command import AIM_STEPS, Button, Command, pressed_again
from game.sim.limits import TICK
from game.sim.net_state import Archetype, MoveMode
from game.tuning.npcs.leaps import ShockWave
from game.tuning.tuning import Tuning

_JUMP_LEAD = 0.35  # seconds before the crest: about half of a jump
_MISTIMING = 1.3  # times its reaction: the most by which a bot is early or late
_LAPSES = 0.25  # times its reaction in seconds: the fraction of waves that it overlooks
_FACING = 0.5  # a cosine


@inline
def answer_leaps(tables: BotTables, ground: KnownGround, tick: int, tuning: Tuning) -> None:
    """Add to the commands that `drive` has written."""
    for slot in tables.slots:
        blackboard, me, command = tables.blackboards[slot], tables.characters[slot], tables.commands[slot]
        if me.pinned and me.pin.ticks >= blackboard.skill.reaction:
            command.buttons |= Button.JUMP
        if blackboard.orders.trigger == Trigger.LEAP:
            command.buttons |= Button.BOOST
        if me.leap.phase == LeapPhase.COILING:
            _aim_leap(blackboard, me, command, ground, tick, tuning)
    for other in tables.active_slots:
        creature = tables.characters[other]
        if not creature.wave.running:
            continue
        wave = tuning.species.rows[creature.archetype].leap.wave
        for slot in tables.slots:
            blackboard, me, presses = tables.blackboards[slot], tables.characters[slot], tables.commands[slot].presses
            on_foot = me.mode == MoveMode.GROUND or me.mode == MoveMode.SLIDE
            if me.archetype == Archetype.PLAYER and on_foot and _jumps_now(blackboard, slot, me, creature, wave, tick):
                presses.jump = pressed_again(presses.jump)


@inline
def _aim_leap(
    blackboard: Blackboard, me: Character, command: Command, ground: KnownGround, tick: int, tuning: Tuning
) -> None:
    """At where its prey will be, or else is. It leaps on the spot rather than onto ground that will not do."""
    leap, feet, memory = tuning.species.rows[me.archetype].leap, vec(me.position), blackboard.memory
    mark = feet
    if memory.focus != NO_CONTACT and me.leap.tick >= me.leap.ticks - 2:
        contact = memory.contacts[memory.focus]
        prey, seconds = vec(contact.position), leap.flight_seconds + min((tick - contact.updated) * TICK, 0.2)
        for lead in (0.0, leap.lead):
            place = feet + limited(prey + flat(vec(contact.velocity), unit(prey)) * (seconds * lead) - feet, leap.reach)
            mark = place if is_good(ground, place, tick, tuning) else mark
    command.aim_x, command.aim_y = round(mark.x * AIM_STEPS), round(mark.y * AIM_STEPS)
    command.aim_z = round(mark.z * AIM_STEPS)


@inline
def _jumps_now(
    blackboard: Blackboard, slot: int, me: Character, creature: Character, wave: ShockWave, tick: int
) -> bool:
    """A bot that faced the leap expects the wave, and any other must first react to it. Its timing is a person's."""
    origin, feet, reaction = vec(creature.wave.origin), vec(me.position), blackboard.skill.reaction
    distance, age = distance_from(origin, feet), tick - creature.wave.began
    inwards, luck = tangent(origin - feet, unit(feet)), combine(creature.wave.began, slot)
    has_noticed = (age >= reaction or dot(gaze(me), inwards) > _FACING) and hash01(luck, 0) >= _LAPSES * reaction * TICK
    gap, closing = distance - wave_radius(wave, 1.0 * age), wave.speed + dot(vec(me.velocity), inwards)
    lead = _JUMP_LEAD + _MISTIMING * reaction * TICK * (2.0 * hash01(luck, 1) - 1.0)
    return has_noticed and distance < wave.reach + 2.0 and 0.0 < gap <= max(closing, 0.0) * lead
