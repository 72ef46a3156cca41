"""Rival bots: run to a zone that is not theirs, and shoot whoever comes into sight."""

import numpy as np

from game.core.hashing import chance
from game.core.vec import Vec3, cross, length, tangent, unit, vec
from game.planet.traces import ray
from game.sim.command import STICK, Button, point, pressed_again
from game.sim.figure import Mode
from game.sim.world import World

THINK_TICKS = 6
_SIGHT = 35.0


def think_rival(world: World, slot: int) -> None:
    me, command = world.characters[slot], world.commands[slot]
    feet = vec(me.position)
    up = unit(feet)
    eye, command.life, command.held = feet + up * 1.4, me.life, 0
    others = world.characters[world.present]
    places = others["position"][(others["team"] != me.team) & (others["mode"] != Mode.DEAD)]
    for place in sorted(map(vec, places), key=lambda place: length(place - feet))[:3]:
        chest = place + unit(place)
        if length(chest - eye) < _SIGHT and not ray(world.planet.solid, eye, chest).hit:
            error = Vec3(*(chance(world.tick, slot * 3 + axis) - 0.5 for axis in range(3))) * 2.0
            point(command, unit(chest - eye), chest + error)
            command.held, command.forward = Button.FIRE, 0
            command.right = STICK if chance(world.tick // 50, slot) < 0.5 else -STICK
            return
    wanted = world.planet.zones["position"][world.zones["owner"] != me.team]
    if len(wanted):
        goal = vec(wanted[np.argmax(wanted @ me.position)])
        heading = tangent(goal - feet, up)
        stuck = command.forward and length(vec(me.velocity)) < 2.0
        if stuck:
            command.presses.jump, heading = (
                pressed_again(command.presses.jump),
                unit(heading + cross(heading, up) * 2.0),
            )
        point(command, heading, eye + heading)
        command.forward, command.right, command.held = STICK if length(goal - feet) > 3.0 else 0, 0, Button.SPRINT
