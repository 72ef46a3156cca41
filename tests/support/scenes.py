"""Hand-built worlds of known measure, and a character to drive through them without a network."""

import numpy as np

from game.core.kernels import new_row, new_table
from game.core.vec import X_AXIS, Y_AXIS, Z_AXIS, Vec3, carried, cross, dot, tangent, turned, unit, vec
from game.planet.bvh import build_collision
from game.planet.planet import NO_MESH, Planet, PlanetSpec, Site, Surface
from game.sim.character.pockets import same_side
from game.sim.character.probe_result import ProbeResult
from game.sim.character.spawn import respawned
from game.sim.character.state import Character
from game.sim.character.step import step_character
from game.sim.command import STICK, Command, point, pressed_again
from game.sim.net_state import Archetype
from game.tuning.loading import load_tuning
from game.tuning.tuning import packed

RADIUS = 90.0
TUNING = load_tuning()
PACKED_TUNING = packed(TUNING)
ARCHETYPES, SPECIES = TUNING.species.archetypes, {row.name: row for row in TUNING.species.rows}
AXES = [axis * sign for axis in (X_AXIS, Y_AXIS, Z_AXIS) for sign in (1.0, -1.0)]

_BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


class Stage:
    """A patch of the sphere, with places given as (right, forward, height) in metres from its centre."""

    def __init__(self, up=Z_AXIS, forward=Y_AXIS, size=30.0, cells=20, surface=Surface.GROUND):
        self.up, self.forward = unit(up), tangent(forward, unit(up))
        self.right = cross(self.forward, self.up)
        steps = np.linspace(-size, size, cells + 1)
        grid = self._on_sphere(np.stack([*np.meshgrid(steps, steps, indexing="ij"), np.zeros((cells + 1,) * 2)], -1))
        a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
        self.parts = [np.stack(corners, axis=2).reshape(-1, 3, 3) for corners in ((a, b, c), (a, c, d))]
        self.surfaces = dict.fromkeys(range(len(self.parts)), surface)  # by part

    def _on_sphere(self, places):
        level = places[..., :2] @ np.array([self.right, self.forward]) + np.array(self.up) * RADIUS
        return level / np.linalg.norm(level, axis=-1, keepdims=True) * (RADIUS + places[..., 2:])

    def at(self, right, forward, height=0.0):
        return vec(self._on_sphere(np.array([right, forward, height], float)))

    def local(self, position):
        """The inverse of `at`."""
        position = Vec3(*position)
        level = position * (RADIUS / dot(position, self.up))
        return Vec3(dot(level, self.right), dot(level, self.forward), float(np.linalg.norm(position)) - RADIUS)

    def box(self, right, forward, height, surface=Surface.GROUND):
        """Add a block; each argument is a (from, to) pair."""
        corners = self._on_sphere(np.array([(x, y, z) for x in right for y in forward for z in height], float))
        self.surfaces[len(self.parts)] = surface
        self.parts.append(corners[[face for a, b, c, d in _BOX_FACES for face in ((a, b, c), (a, c, d))]])
        return self

    def corners(self):
        return np.concatenate(self.parts)

    def collision(self):
        surfaces = [np.full(len(part), self.surfaces.get(index, 0)) for index, part in enumerate(self.parts)]
        return build_collision(self.corners(), np.concatenate(surfaces))

    def puppet(self, right=0.0, forward=0.0, height=0.0, degrees=0.0):
        """A character that has come to rest there, facing `degrees` to the right of forward."""
        return Puppet(
            self.collision(), self.at(right, forward, height), turned(self.forward, self.up, -np.radians(degrees))
        )


class Puppet:
    """One character on the shared step."""

    def __init__(self, collision, ground, heading, packed_tuning=PACKED_TUNING, settle=20):
        self.collision, self.packed_tuning = collision, packed_tuning
        self.table = new_table(Character, 1)
        self.table[0] = respawned(
            new_row(Character, archetype=Archetype.PLAYER, team=1), ground, heading, packed_tuning
        )
        self.me = self.table[0]
        self.command, self.probe_result = new_row(Command, generation=self.me.generation), new_row(ProbeResult)
        self.heading, self._up, self.aim = tangent(heading, unit(ground)), unit(ground), None
        self.run(settle)

    @property
    def position(self):
        return vec(self.me.position)

    @property
    def speed(self):
        return float(np.linalg.norm(self.me.velocity))

    def press(self, key):
        self.command.presses[key] = pressed_again(self.command.presses[key])

    def step(self, forward=0.0, right=0.0, held=0):
        """Returns whether it attacked."""
        up = unit(self.position)
        heading = carried(self.heading, self._up, up) if same_side(self._up, up) else self.heading
        self.heading, self._up = tangent(heading, up), up
        point(self.command, self.heading, self.aim or self.position + up * 1.4 + self.heading * 50.0)
        self.command.forward, self.command.right, self.command.buttons = (
            round(forward * STICK),
            round(right * STICK),
            held,
        )
        return step_character(self.me, self.command, self.packed_tuning, self.collision, self.probe_result)

    def run(self, ticks, **inputs):
        """Returns a table of the state after each tick."""
        states = new_table(Character, ticks)
        for tick in range(ticks):
            self.step(**inputs)
            states[tick] = self.me
        return states


def planet_on(stage):
    """It has one spawn, in the middle, and no zones."""
    spawns = new_table(Site, 1)
    spawns[0] = (stage.at(0, 0), stage.forward)
    return Planet(PlanetSpec(0), RADIUS, NO_MESH, NO_MESH, stage.collision(), new_table(Site, 0), spawns, 0)
