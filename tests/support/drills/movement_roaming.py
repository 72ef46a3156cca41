"""Random input that goes looking for trouble on generated planets, with a referee on every tick and frame."""

import math
import random
from collections import Counter

import numpy as np

from game.client.camera.shoulder import Camera, CameraTarget
from game.core.vec import Vec3, cross, flat, length, tangent, turned, unit, vec
from game.planet.biome import MAX_RELIEF
from game.planet.catalogue import catalogue_of
from game.planet.traces import overlap, ray
from game.sim.character.hull import hull_at
from game.sim.character.pockets import same_side
from game.sim.command import Button
from game.sim.net_state import MoveMode
from game.tuning.traversal import MoveKind
from tests.support.drills.movement_referee import Referee
from tests.support.planets import BIOMES, planet_of
from tests.support.scenes import Puppet

_VISIT_TICKS = 500
_PLANETS = [(seed, (8, 8, 8, 16, 8, 32)[(seed - 1) % 6], biome) for seed, biome in enumerate(BIOMES, 1)]
_POLE_RADIUS = 0.3
_HOLDS = {Button.SPRINT: 0.5, Button.CROUCH: 0.15, Button.AIM: 0.1, Button.LEAN_LEFT: 0.1, Button.LEAN_RIGHT: 0.1}


class Wanderer(Puppet):
    """Starts near a prop. In short bouts it runs at props or anywhere, with any keys, and fires the cable."""

    def __init__(self, planet, prop, luck):
        self._luck, self._bout = luck, 0
        places = planet.placements["position"]
        self._props = [_plain(place) for place in places[np.linalg.norm(places - prop, axis=1) < 22.0]]
        super().__init__(planet.collision, self._open_ground(planet, _plain(prop)), self._direction(), settle=0)

    @property
    def position(self):
        return _plain(self.me.position)

    def wander(self):
        luck, up = self._luck, unit(self.position)
        if self._bout == 0:
            self._begin_bout()
        self._bout -= 1
        if self._goal is not None:
            self.heading = tangent(self._goal - self.position, up)
        self.heading = turned(self.heading, up, self._spin)
        for key, chance in (("jump", 0.025), ("crouch", 0.015), ("cable", 0.015 if self.me.cable.attached else 0.004)):
            if luck.random() < chance:
                self.press(key)
        self.step(*self._stick, held=self._held)

    def _begin_bout(self):
        luck, up = self._luck, unit(self.position)
        self._bout, self._spin = luck.randint(10, 90), luck.choice((0.0, 0.0, luck.gauss(0.0, 0.08)))
        self._held = sum(button for button, chance in _HOLDS.items() if luck.random() < chance)
        nearby = sorted(self._props, key=lambda prop: length(flat(prop - self.position, up)))[:4]
        self._goal = luck.choice(nearby) + self._direction() * 0.8 if luck.random() < 0.75 else None
        self._stick = (1.0, 0.0) if luck.random() < 0.7 else (luck.uniform(-1.0, 1.0), luck.uniform(-1.0, 1.0))
        self.aim = luck.choice(self._props) + up * luck.uniform(0.0, 4.0) + self._direction() * 0.5

    def _direction(self):
        return Vec3(*(self._luck.gauss(0.0, 1.0) for _ in range(3)))

    def _open_ground(self, planet, prop):
        """The highest surface at some place near the prop. The referee judges the first tick like any other."""
        while True:
            up = unit(prop + self._direction() * 2.5)
            ground = ray(planet.collision, up * (planet.radius + 40.0), up * (planet.radius - 20.0)).point
            if overlap(planet.collision, hull_at(ground + up * 0.25, 1.8, 0.35))[0] == 0.0:
                return ground


def visits(count, seed, by_poles=False):
    """Wanderers, each with its planet and a referee. Half start in arenas, or else by the thinnest props."""
    luck = random.Random(seed)
    planets = _PLANETS[: 1 + count // 50]
    for spec in planets:
        planet = planet_of(*spec)
        referee, places = Referee.of(planet), planet.placements["position"]
        if by_poles:
            girths = catalogue_of(planet.spec.biome, True).builds[planet.placements["model"], 0]
            girths[np.linalg.norm(places, axis=1) > planet.radius + MAX_RELIEF] = math.inf
            favoured = places[girths <= max(girths.min(), _POLE_RADIUS)]
        else:
            favoured = places[_in_arena(planet, places, 16.0)]
        for visit in range(math.ceil(count / len(planets))):
            yield planet, referee, Wanderer(planet, luck.choice(places if visit % 2 else favoured), luck)


def roam(ticks, seed=1):
    """Counts of the ticks `inside` the world, and of what the input reached."""
    counts = Counter()
    for planet, referee, wanderer in visits(ticks // _VISIT_TICKS, seed):
        me, path = wanderer.me, []
        for _ in range(_VISIT_TICKS):
            before = wanderer.position
            wanderer.wander()
            feet = wanderer.position
            path.append(feet)
            before = before if same_side(before, feet) else feet  # a pocket is no path
            counts["inside"] += referee.hull_inside(feet, me.height) or referee.passed_through(before, feet)
            counts[MoveMode(me.mode)] += 1
            if me.mode == MoveMode.TRAVERSE and me.traversal.tick == 1:
                counts[MoveKind(me.traversal.kind).name] += 1
            waist = feet + unit(feet) * 0.7
            counts["at_prop"] += referee.ball_touches(waist, 0.45)
        counts["ticks"] += len(path)
        counts["in_arena"] += int(_in_arena(planet, np.array(path), 16.0).sum())
    return counts


def film(frames, seed=1):
    """Counts of the frames `clipped`, and of those in which the camera had to make way. Half start by a pole."""
    counts, luck = Counter(), random.Random(seed)
    for planet, referee, wanderer in visits(frames // _VISIT_TICKS, seed, by_poles=True):
        camera, me, error, pitch, yaw = Camera(planet.collision), wanderer.me, Vec3(0.0, 0.0, 0.0), 0.0, 0.0
        for frame in range(_VISIT_TICKS):
            wanderer.wander()
            if frame % 50 == 0:  # wander() faces props, and the trouble is behind the camera
                yaw, spin, tilt = luck.uniform(-math.pi, math.pi), luck.gauss(0.0, 0.06), luck.gauss(0.0, 0.6)
            yaw, pitch = yaw + spin, pitch + 0.1 * (max(min(tilt, 1.5), -1.5) - pitch)
            error = error * 0.9 if luck.random() > 0.01 else Vec3(*(luck.gauss(0.0, 0.6) for _ in range(3)))
            if luck.random() < 0.01:
                camera.swap_shoulder()
            feet, height = wanderer.position, float(me.height)
            up = unit(feet)
            level = turned(wanderer.heading, up, yaw)
            forward = turned(level, cross(level, up), pitch)
            safe, posture = feet + up * (height - 0.35), me.posture
            target = CameraTarget(safe, feet + error, forward, height, posture.lean * 0.42, posture.aiming)
            view = camera.follow(target, luck.uniform(1 / 144, 1 / 30))
            counts["clipped"] += referee.view_clipped(view)
            counts["near_world"] += referee.ball_touches(view.position, 0.35)
            counts["frames"] += 1
    return counts


def _in_arena(planet, places, reach):
    return (np.linalg.norm(places[:, np.newaxis] - planet.zones["position"], axis=2) < reach).any(axis=1)


def _plain(position):
    """Python's floats are several times quicker than numpy's."""
    return vec(position.tolist())
