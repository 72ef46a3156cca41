"""Rivals shoot at birds that dive at them, or that they hunt. This overrides their aim, but not where they go."""

import math

from ai.blackboard import Blackboard, BotTables
from ai.combat.aiming import wandering
from ai.locomotion.command_output import steer, turned_towards
from ai.locomotion.path_planning import next_link
from game.core.directions import decode_direction
from game.core.kernels import Table, inline, kernel
from game.core.vec import ZERO, Vec3, cross, dot, length, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.ai_debug import LinkKind
from game.sim.birds.sample import BirdFlight
from game.sim.birds.state import Flock, is_alive, is_attacking
from game.sim.character.intent import gaze
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.command import LOOK_BITS, STICK, Command, pressed_again
from game.sim.limits import MAX_SEATS, TICK, TICK_RATE
from game.sim.net_state import MoveMode
from game.tuning.birds import EIGHT_BALL
from game.tuning.tuning import Tuning

ALARM_TICKS = 2 * TICK_RATE
"""A bot goes on shooting at a flock for so long after its last warning, for the points."""

_MEANT = 5.0  # a bot so near to a flock's prey takes the warning to be for it
_ALIGNED = math.cos(math.radians(4.0))
_BURST_TICKS = 30


class BirdAlarm:
    flock: int
    since: int  # ticks
    until: int


@kernel
def fend_off_birds(
    alarms: Table[BirdAlarm],
    tables: BotTables,
    flocks: Table[Flock],
    tick: int,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Call it after `drive`. `alarms` has a row for each seat."""
    for slot in tables.slots:
        if slot >= MAX_SEATS:
            break
        alarm, blackboard, me = alarms[slot], tables.blackboards[slot], tables.characters[slot]
        _heed_warnings(alarm, flocks, vec(me.position), tick)
        if not alarm.since + blackboard.skill.reaction <= tick < alarm.until or not _is_free(blackboard, me):
            continue
        weapon, chest = _gun_of(blackboard, tables), chest_of(me, tuning.movement)
        mark = _choose_bird(flocks[alarm.flock], chest, tables.profiles[weapon].most, tuning, collision)
        if mark != ZERO and not (tables.profiles[weapon].melee or tables.profiles[weapon].lobs):
            command, error = tables.commands[slot], blackboard.skill.aim_error * blackboard.skill.settled_share
            line = wandering(unit(mark - chest), chest, error, tick, slot)
            command.weapon, command.presses.reload = weapon, me.presses.reload
            _look_along(command, me, chest, line, blackboard.skill.turn)
            in_burst = (tick - alarm.since - blackboard.skill.reaction) % (_BURST_TICKS + blackboard.skill.rest)
            if in_burst < _BURST_TICKS and me.arms.cooldown <= 1 and dot(gaze(me), line) > _ALIGNED:
                command.presses.fire = pressed_again(me.presses.fire)


@inline
def raise_alarm(alarm: BirdAlarm, flock: int, tick: int, until: int) -> None:
    """One that is already raised keeps its start, from which the bot's reaction counts."""
    alarm.since = alarm.since if tick < alarm.until else tick
    alarm.flock, alarm.until = flock, max(until, alarm.until)


@inline
def _heed_warnings(alarm: BirdAlarm, flocks: Table[Flock], feet: Vec3, tick: int) -> None:
    for index in range(len(flocks)):
        if length(vec(flocks[index].prey) - feet) > _MEANT:
            continue
        for number in range(flocks[index].members):
            if flocks[index].birds[number].flight == BirdFlight.WARNING:
                raise_alarm(alarm, index, tick, tick + ALARM_TICKS)


@inline
def _is_free(blackboard: Blackboard, me: Character) -> bool:
    """An enemy in sight comes first, and so does any move that needs the bot to look where it is going."""
    route = blackboard.route
    is_walking = me.mode == MoveMode.GROUND and not me.cable.attached and next_link(route) == LinkKind.WALK
    return is_walking and not (blackboard.report.in_sight or route.fleeing or route.falling or me.downed or me.pinned)


@inline
def _gun_of(blackboard: Blackboard, tables: BotTables) -> int:
    """The weapon in hand if it shoots straight, or else the first that does."""
    for step in range(len(tables.profiles)):
        weapon = (blackboard.weapon + step) % len(tables.profiles)
        if not (tables.profiles[weapon].melee or tables.profiles[weapon].lobs):
            return weapon
    return blackboard.weapon


@inline
def _choose_bird(flock: Flock, muzzle: Vec3, reach: float, tuning: Tuning, collision: CollisionWorld) -> Vec3:
    """Where the nearest attacker is, or else the eight ball or the nearest bird. ZERO if hidden or out of reach."""
    best, least = ZERO, math.inf
    for number in range(flock.members):
        bird = flock.birds[number]
        place = vec(bird.position) - vec(bird.velocity) * (tuning.birds.samples.foresight_ticks * TICK)
        cost = length(place - muzzle) + reach * (0.0 if is_attacking(bird) else 1.0 if number == EIGHT_BALL else 2.0)
        if is_alive(bird) and length(place - muzzle) <= reach and cost < least:
            best, least = place, cost
    return ZERO if best == ZERO or ray(collision, muzzle, best).hit else best


@inline
def _look_along(command: Command, me: Character, chest: Vec3, line: Vec3, turn: float) -> None:
    """Turn towards `line`, and push the stick so that the bot still walks the way that it meant to."""
    up = unit(chest)
    meant = tangent(decode_direction(command.look_u, command.look_v, LOOK_BITS), up)
    wish = (meant * (1.0 * command.forward) + cross(meant, up) * (1.0 * command.right)) * (1.0 / STICK)
    steer(command, turned_towards(gaze(me), line, up, turn), chest, wish)
