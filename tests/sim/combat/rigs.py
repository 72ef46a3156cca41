"""The server's step on a hand-built stage, with no network."""

from dataclasses import replace as changed

import numpy as np
from msgspec.structs import replace

from game.core.vec import tangent, unit, vec
from game.server.replication.input_queue import InputQueue
from game.sim.character.stance import chest_of
from game.sim.command import point, pressed_again
from game.sim.events import EventKind, logged
from game.sim.lag_compensation.client_view import ALL_SAMPLES, SUBTICKS
from game.sim.limits import SNAPSHOT_TICKS, ticks
from game.sim.net_state import Archetype
from game.sim.rules.spawning import add_character, place_character
from game.sim.step import step
from game.sim.world import World
from game.tuning.skeleton import Part
from tests.support.drills.hitreg_cast import RIFLE, armed
from tests.support.planets import planet_of
from tests.support.poses import pose_now
from tests.support.scenes import Stage

SHOOTER = 0


def gun(**bullet):
    """A single-shot rifle without spread, with these changes to its bullet."""
    return replace(RIFLE, burst=1, spread_degrees=0.0, bullet=replace(RIFLE.bullet, **bullet))


class Duel:
    """The shooter stands at the centre of the stage, facing forward."""

    def __init__(self, weapon, stage=None, **rewind):
        """`weapon` may be a list of several."""
        self.stage, weapons = stage or Stage(), weapon if isinstance(weapon, list) else [weapon]
        self.world = World(
            changed(planet_of(practice=True), collision=self.stage.collision()), armed(*weapons, **rewind), 0, None
        )
        self.missed_ticks = None  # set, the shooter has had no snapshot for so long
        self.is_human = True  # the shooter, whose near misses are then forgiven
        self._inbox = InputQueue(self.world, 0)
        self.add(0.0, 0.0, facing=(0.0, 9.0))

    def add(self, right, forward, held=0, facing=(0.0, 0.0), archetype=Archetype.DUMMY, team=None):
        """Returns the slot of a new character, which has come to rest there."""
        slot, ground = len(self.world.active_slots), self.stage.at(right, forward)
        add_character(self.world, slot, archetype, team or slot + 1)
        place_character(self.world, slot, ground, tangent(self.stage.at(*facing) - ground, unit(ground)))
        me, command = self.world.characters[slot], self.world.commands[slot]
        me.vitals.protection, command.generation, command.buttons = 0, me.generation, held
        command.look_u, command.look_v = me.look_u, me.look_v
        self.run(0.6)
        return slot

    def body(self, slot, part=Part.CHEST):
        offset = pose_now(self.world, slot)[part].position
        return vec(self.world.characters[slot].position) + vec(offset)

    def muzzle(self, slot=SHOOTER):
        return chest_of(self.world.characters[slot], self.world.packed_tuning.movement)

    def pull(self, aim, slot=SHOOTER):
        command = self.world.commands[slot]
        point(command, unit(aim - self.muzzle(slot)), aim)
        command.presses.fire = pressed_again(command.presses.fire)

    def fire(self, aim, seconds=0.5):
        self.pull(aim)
        return self.run(seconds)

    def run(self, seconds):
        """Returns the events."""
        return np.concatenate([self.step() for _ in range(ticks(seconds))])

    def step(self):
        world = self.world
        world.events.count = 0
        self._inbox.collect()
        if self.is_human:
            world.combat.shooters[SHOOTER].hitreg_options.strict = False
        if self.missed_ticks is not None:
            shooter, tick = world.combat.shooters[SHOOTER], world.tick + 1
            view, world.combat.sent_masks[SHOOTER], shooter.newest_sent = (
                shooter.this_view,
                ALL_SAMPLES,
                tick - self.missed_ticks,
            )
            view.time, view.newest, view.spacing = tick * SUBTICKS, shooter.newest_sent, SNAPSHOT_TICKS
            view.complete = False
        step(world)
        return np.array(logged(world.events))

    def flight(self, aim, seconds):
        """The bullet after each tick."""
        self.pull(aim)
        rows = []
        for _ in range(ticks(seconds)):
            self.step()
            rows.append(np.array(self.world.bullets.rows[: self.world.bullets.count]))
        return np.concatenate(rows)


def of_kind(events, kind=EventKind.HIT):
    return events[events["kind"] == kind]


def victims(events):
    return of_kind(events)["target"].tolist()
