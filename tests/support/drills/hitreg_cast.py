"""Matches on the practice range with chosen targets and tuning. Places are metres along x and y from the spawn."""

import itertools
import math
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace

from ai.population.dummies import DUMMY_TEAM, Dummy, Routine, load_routines
from game.client.prediction.controls import Control
from game.core.vec import Vec3, tangent, unit, vec
from game.planet.practice import Place, plan
from game.server.ai_interface import NullAi
from game.sim.command import STICK, Button, point, pressed_again
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, TICK
from game.sim.net_state import Archetype
from game.sim.rules.spawning import add_character, place_character
from game.tuning.weapons import WeaponTable
from tests.support.planets import shared_planet
from tests.support.scenes import TUNING
from tests.support.stepper import Match

FIRST = MAX_SEATS  # the slot of the first target
RIFLE, CONE, TEAPOT, BLADE, REPEATER, CROQUET = TUNING.weapons.weapons[:6]


def at(x, y, height=0.0):
    return vec(plan().points(np.array((x, y), float), height))


def armed(*weapons, **rewind):
    """The tuning with these weapons, if any, and these changes to the rewind."""
    weapon_table = WeaponTable(list(weapons)) if weapons else TUNING.weapons
    return replace(TUNING, weapons=weapon_table, rewind=replace(TUNING.rewind, **rewind))


def dummy(x, y, **routine):
    """A target that faces the spawn's side of the range."""
    home = Place(at(x, y), tangent(at(x, y - 1) - at(x, y), unit(at(x, y))))
    return lambda world, number: Dummy(world, number, Routine("", **routine), home)


def resident(place):
    """One of the range's own dummies."""
    (routine,) = (routine for routine in load_routines() if routine.place == place)
    return lambda world, number: Dummy(world, number, routine)


RESIDENTS = [resident(routine.place) for routine in load_routines()]


def multitude(count):
    """Strafing targets in a spiral around the spawn, from 7 m out to the horizon. They fill seats too, if need be."""

    def member(index):
        distance, angle = math.sqrt(49.0 + 4.0 * index), 2.4 * index
        routine = {"strafe": 1.0 + index % 3 * 0.5, ("crouch_seconds", "lean_seconds")[index % 2]: 0.9 + index % 7 / 10}
        target = dummy(distance * math.cos(angle), distance * math.sin(angle), **routine)
        return lambda world, number: target(world, MAX_CHARACTERS - MAX_SEATS - 1 - number)

    return [member(index) for index in range(count)]


def actor(x, y, act, archetype=Archetype.DUMMY):
    """A target whose command is filled in by `act(character, command, seconds)`. It starts facing the spawn's side."""
    return lambda world, number: _Actor(world, FIRST + number, at(x, y), at(x, y - 1), act, archetype)


def charger(home, goal, seconds):
    """Sprints at `goal` and back, `seconds` each way, and jumps on the way back."""
    ends = at(*goal), at(*home)

    def act(me, command, now):
        leg, into = divmod(now, seconds)
        feet, back = vec(me.position), int(leg) % 2
        point(command, tangent(ends[back] - feet, unit(feet)), ends[back])
        command.forward, command.buttons = STICK, Button.SPRINT
        if back and 0.2 <= into < 0.2 + TICK:
            command.presses.jump = pressed_again(command.presses.jump)

    return actor(*home, act)


class _Actor:
    def __init__(self, world, slot, ground, facing, act, archetype):
        heading = tangent(facing - ground, unit(ground))
        add_character(world, slot, archetype, DUMMY_TEAM)
        place_character(world, slot, ground, heading)
        self._me, self._command, self._act = world.characters[slot], world.commands[slot], act
        self._me.vitals.protection = 0
        point(self._command, heading, facing + unit(ground) * 1.4)

    def think(self, tick):
        self._command.generation = self._me.generation
        self._act(self._me, self._command, tick * TICK)


class Cast(NullAi):
    def __init__(self, targets):
        self._targets, self._actors = targets, []

    def begin(self, world):
        self._actors = [target(world, number) for number, target in enumerate(self._targets)]

    def think(self, world, bots):
        for target in self._actors:
            target.think(world.tick)


def on_range(targets, link="lan", tuning=TUNING, settle=1.0, strict=True, tick=0, **options):
    """A match and its one player, who has turned the near-miss sweep off if `strict`."""
    match = start(tuning, Cast(targets), tick, practice=True)
    player = join(match, link=link, settle=0.0, **options)
    if strict:
        player.controls.pressed.add(Control.TOGGLE_NEAR_MISS)
    match.run(settle)
    return match, player


def start(*arguments, **options):
    with patch("game.server.round.generate", shared_planet):
        return Match(*arguments, **options)


def join(match, *arguments, **options):
    with patch("game.client.travel.voyage.generate", shared_planet):
        return match.join(*arguments, **options)


class Wire:
    """Keeps a player's simulated link moving between their frames, as a real one does however long they take."""

    frame_seconds = itertools.repeat(TICK / 2)

    def __init__(self, player):
        self._receive, self._socket = player.link.receive, []
        player.link.receive = self._drain
        player.match.schedule(self)

    def advance(self, now):
        self._socket += self._receive(now)

    def _drain(self, now):
        self.advance(now)
        datagrams, self._socket = self._socket, []
        return datagrams


def centre_of(shown, part):
    return Vec3(*shown["bones"]["position"][part, :3].tolist())
