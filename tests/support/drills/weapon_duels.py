"""Times a shooter with a person's limits against targets who move but do not shoot, in the real step.

The shooter needs `REACTION` to begin, to turn to the next target and to notice a change of direction. Their aim wanders
by `AIM_ERROR`, and their near misses are forgiven as a human player's are. They play every weapon by one rule, which
reads its data as the bots do: fire when in range, and meanwhile get as near as is safe, unless a gap is in the way.
"""

import math
import random
from collections import deque
from typing import NamedTuple

from ai.combat.ballistics import Arc, firing_line, open_arc
from ai.combat.weapon_profile import weapon_profiles_of
from game.core.vec import cross, dot, length, tangent, unit, vec
from game.planet.traces import ray
from game.server.replication.input_queue import InputQueue
from game.sim.character.stance import chest_of
from game.sim.command import STICK, Button, point, pressed_again
from game.sim.limits import MAX_SEATS, TICK, ticks
from game.sim.net_state import Archetype, MoveMode
from game.sim.rules.spawning import add_character, add_npc, place_character, remove_character
from game.sim.step import step
from game.sim.world import World
from tests.support.scenes import ARCHETYPES, Stage, planet_on

REACTION = 0.3
AIM_ERROR = math.radians(2.0)  # the root of its mean square
GIVE_UP_SECONDS = 10.0

_SHOOTER = 0
_WANDER = 0.25  # seconds in which the error forgets what it was
_CHEST, _SHIN = 1.15, 0.2
_NEAR_ENOUGH = 3.0
_STALEMATE_SECONDS = 2.5  # with no shot, and no ground gained
_WIND_UP_SECONDS = 0.25  # a swing is begun so long before the target is in reach


class Situation(NamedTuple):
    species: str  # or "player"
    places: list  # of the targets, to the right of and ahead of the shooter
    motion: str  # a method of `_Target`
    speed: float
    across_a_gap: bool = False  # the shooter can get no nearer
    wall: tuple | None = None  # as `Stage.box` takes it
    running_start: float = 0.0  # the shooter's speed


def _walk(command, heading, up, velocity, run):
    """Fill in the stick for that velocity."""
    speed = length(velocity)
    sprints = speed > run.speed
    stick = velocity * (STICK / (speed if sprints else run.speed))
    command.forward, command.right = round(dot(stick, heading)), round(dot(stick, cross(heading, up)))
    command.buttons = Button.SPRINT.value if sprints else 0


class _Target:
    def __init__(self, world, slot, situation, dice):
        self.me, self._command, self._run = world.characters[slot], world.commands[slot], world.tuning.movement.run
        self._move, self._speed, self._dice = getattr(self, situation.motion), situation.speed, dice
        self._side, self._turns_in = dice.choice((-1.0, 1.0)), dice.uniform(0.0, 1.0)
        self.seen = deque(maxlen=ticks(REACTION) + 1)  # its place and its velocity, the oldest first
        self.is_alive = True

    def act(self, shooter):
        me, command = self.me, self._command
        self.is_alive = self.is_alive and me.mode != MoveMode.DEAD
        if self.is_alive:
            feet = vec(me.position)
            up = unit(feet)
            self.seen.append((feet, vec(me.velocity)))
            way = self._move(tangent(shooter - feet, up), up, length(shooter - feet))
            heading = unit(way) if self._speed > self._run.speed else tangent(shooter - feet, up)
            point(command, heading, shooter)
            command.generation = me.generation
            _walk(command, heading, up, way * self._speed, self._run)

    def strafes(self, towards, up, _distance):
        self._turns_in -= TICK
        if self._turns_in <= 0.0:
            self._side, self._turns_in = -self._side, self._dice.uniform(0.6, 1.4)
        return cross(towards, up) * self._side

    def circles(self, towards, up, _distance):
        return unit(cross(towards, up) * self._side + towards * 0.12)

    def flees(self, towards, _up, _distance):
        return -towards

    def comes(self, towards, _up, distance):
        return towards * float(distance > 1.6)


class Duel:
    """One world, in which any weapon can be timed in one situation."""

    def __init__(self, situation, tuning):
        self._situation, self._stage = situation, Stage(size=110.0, cells=48)
        if situation.wall:
            self._stage.box(*situation.wall)
        self._world = World(planet_on(self._stage), tuning, 0, None)
        self._inputs, self._profiles = InputQueue(self._world, 0), weapon_profiles_of(tuning)[0]

    def seconds_to_kill(self, weapon, seed):
        """Until the last target is dead, or `GIVE_UP_SECONDS`. A seed gives the same targets to every weapon."""
        world, dice = self._world, random.Random(seed)
        targets = self._set_up(weapon, dice)
        me, command = world.characters[_SHOOTER], world.commands[_SHOOTER]
        keep, spread = math.exp(-TICK / _WANDER), AIM_ERROR / math.sqrt(2.0)
        error, fresh = complex(dice.gauss(0.0, spread), dice.gauss(0.0, spread)), spread * math.sqrt(1.0 - keep**2)
        quarry, ready, nearest, hopeful = None, 0, math.inf, 0
        for tick in range(ticks(GIVE_UP_SECONDS)):
            feet = vec(me.position)
            for target in targets:
                target.act(feet)
            if quarry is None or not quarry.is_alive:
                living = [target for target in targets if target.is_alive]
                if not living:
                    return tick * TICK
                quarry, ready = min(living, key=lambda one: math.dist(one.seen[-1][0], feet)), tick + ticks(REACTION)
                nearest = math.inf
            error = error * keep + complex(dice.gauss(0.0, fresh), dice.gauss(0.0, fresh))
            if self._play(me, command, weapon, quarry, error) and tick >= ready:
                command.presses.fire = pressed_again(command.presses.fire)
                hopeful = tick
            if (distance := math.dist(quarry.seen[-1][0], feet)) < nearest - 0.5:
                nearest, hopeful = distance, tick
            if tick > hopeful + ticks(_STALEMATE_SECONDS):
                break
            if tick < ticks(REACTION) and not self._situation.running_start:
                command.forward = command.right = 0
            self._step()
        return GIVE_UP_SECONDS

    def _step(self):
        self._world.events.count = 0
        self._inputs.collect()
        self._world.combat.shooters[_SHOOTER].hitreg_options.strict = False
        step(self._world)

    def _set_up(self, weapon, dice):
        world, stage, situation = self._world, self._stage, self._situation
        for slot in world.active_slots.tolist():
            remove_character(world, slot)
        add_character(world, _SHOOTER, Archetype.PLAYER, 1)
        place_character(world, _SHOOTER, stage.at(0, 0), stage.forward)
        slots = []
        for number, (right, forward) in enumerate(situation.places, 1):
            ground = stage.at(right + dice.uniform(-0.3, 0.3), forward * dice.uniform(0.95, 1.05))
            heading = tangent(stage.at(0, 0) - ground, unit(ground))
            if situation.species == "player":
                slots.append(number)
                add_character(world, number, Archetype.PLAYER, 2)
                place_character(world, number, ground, heading)
            else:
                slots.append(MAX_SEATS + number)
                add_npc(world, slots[-1], ARCHETYPES[situation.species], ground, heading)
        for slot in (_SHOOTER, *slots):
            me, command = world.characters[slot], world.commands[slot]
            me.vitals.protection, command.generation = 0, me.generation
            command.look_u, command.look_v, command.presses = me.look_u, me.look_v, me.presses
        me = world.characters[_SHOOTER]
        me.arms.weapon = world.commands[_SHOOTER].weapon = weapon
        me.arms.shots = dice.randrange(4096)  # which seeds the spread
        for _ in range(12):  # everyone lands
            self._step()
        me.velocity[:] = stage.forward * situation.running_start
        return [_Target(world, slot, situation, random.Random(dice.random())) for slot in slots]

    def _play(self, me, command, number, quarry, error):
        """Aim and move. Returns whether to fire."""
        world, situation, profile = self._world, self._situation, self._profiles[number]
        tuning, collision = world.tuning, world.planet.collision
        weapon, bullet = tuning.weapons.weapons[number], world.packed_tuning.weapons.weapons[number].bullet
        feet, muzzle = vec(me.position), chest_of(me, world.packed_tuning.movement)
        then, velocity = quarry.seen[0]
        place, up = then + velocity * (TICK * (len(quarry.seen) - 1)), unit(feet)
        distance, gravity = length(place - feet), tuning.movement.air.gravity
        mark = unit(place) * (length(then) + (_SHIN if profile.lobs else _CHEST))
        is_hidden = situation.wall is not None and ray(collision, muzzle, mark).hit
        arc = open_arc(muzzle, mark, bullet, gravity, collision) if is_hidden and profile.lobs else Arc.LOW
        has_shot = arc != Arc.BLOCKED if profile.lobs else not is_hidden
        line = unit(mark - muzzle)
        if not profile.melee:
            line = firing_line(muzzle, mark, velocity, bullet, gravity, bool(arc == Arc.HIGH))
        above = tangent(muzzle, line)
        line = unit(line + above * error.real + cross(line, above) * error.imag)
        point(command, line, muzzle + line * max(distance, 2.0))

        run, towards = tuning.movement.run, tangent(place - feet, up)
        nearest = profile.ideal if profile.melee else max(profile.least + 1.0, _NEAR_ENOUGH)
        if distance < profile.least:
            way = -towards * run.speed
        elif situation.across_a_gap or (has_shot and (distance <= nearest or is_hidden)):
            way = towards * 0.0
        else:
            goal = place if has_shot else self._way_round(feet)
            way = tangent(goal - feet, up) * run.sprint_speed
        _walk(command, tangent(line, up), up, way, run)
        if not has_shot and not profile.lobs and any(way):  # it sprints, which it can do only the way that it looks
            point(command, unit(way), muzzle + way)
            _walk(command, unit(way), up, way, run)
        if weapon.spread_degrees > weapon.aimed_spread_degrees and not any(way):
            command.buttons = Button.AIM.value
        reach = profile.most
        if profile.melee:
            reach = weapon.blade.reach + max(dot(vec(me.velocity) - velocity, towards), 0.0) * _WIND_UP_SECONDS
        return has_shot and profile.least <= distance <= reach

    def _way_round(self, feet):
        (_, right), (_, far), _ = self._situation.wall
        is_past = self._stage.local(feet).x > right + 0.5
        return self._stage.at(right + 1.0, far + 3.0 if is_past else far)
