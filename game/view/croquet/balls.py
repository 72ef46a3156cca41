"""The balls in orbit, read from a scene's tracers for their effects, their sounds and the HUD."""

import math
from typing import NamedTuple

import numpy as np

from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.core.arrays import lengths
from game.core.kernels import Array
from game.core.scalars import clamp
from game.core.vec import Vec3, cross, dot, length, turned, unit
from game.sim.combat.orbit import landing_seconds
from game.tuning.weapons import Projectile
from game.view.characters.weapon_visuals import weapon_of

MOST_SHOWN = 12  # of others' balls. The rest are drawn without a trail, and their lanes are further off than these

_HALF_LANE = 1.4  # a player so near to its line is warned
_ABOVE_LANE = 14.0
_FIELDS = "owner", "shot", "team", "weapon", "age", "position", "muzzle", "axis"


class Ball(NamedTuple):
    key: tuple[int, int]  # its owner and its shot
    team: int
    position: Vec3
    muzzle: Vec3
    axis: Vec3
    spec: Projectile
    age: float
    lands_in: float  # seconds until it is at the start of its lane; negative once it has landed
    is_own: bool
    can_hurt: bool  # the player

    @property
    def is_warning(self) -> bool:
        return self.lands_in <= self.spec.orbit.warning_seconds

    def angle_of(self, place: Vec3) -> float:
        """Round the orbit from the muzzle, from -pi to pi."""
        up = unit(self.muzzle)
        return math.atan2(dot(place, cross(self.axis, up)), dot(place, up))

    def ahead_of_muzzle(self, place: Vec3) -> float:
        """In metres along the lane. Negative behind."""
        return self.angle_of(place) * length(self.muzzle)

    def upstream(self, place: Vec3) -> Vec3:
        """A point in the direction from which the ball comes to `place`."""
        return place - cross(self.axis, unit(place)) * self.spec.orbit.lane

    def nearest_of_lane(self, place: Vec3) -> Vec3:
        """At the height of `place`."""
        ahead = clamp(self.ahead_of_muzzle(place), -self.spec.orbit.lane, self.spec.orbit.lane)
        return turned(unit(self.muzzle), self.axis, ahead / max(length(self.muzzle), 1.0)) * length(place)

    def is_coming_at(self, place: Vec3) -> bool:
        is_in_lane = math.dist(self.nearest_of_lane(place), place) < _HALF_LANE
        has_passed = self.lands_in < 0.0 and self.ahead_of_muzzle(self.position) > self.ahead_of_muzzle(place)
        return self.is_warning and is_in_lane and not has_passed and length(place) < length(self.muzzle) + _ABOVE_LANE


def balls_in(scene: Scene) -> list[Ball]:
    """The player's own, and those of others whose lanes are nearest."""
    tracers = scene.tracers
    rows = np.flatnonzero(tracers["orbits"])
    if not len(rows):
        return []
    is_own = tracers["owner"][rows] == scene.slot
    if len(rows) > MOST_SHOWN:
        distances = lengths(tracers["muzzle"][rows] - whereabouts(scene))
        rows = rows[np.argsort(np.where(is_own, -1.0, distances))[: MOST_SHOWN + int(is_own.sum())]]
    return _balls_at(scene, rows)


def own_balls(scene: Scene) -> list[Ball]:
    tracers = scene.tracers
    return _balls_at(scene, np.flatnonzero(tracers["orbits"] & (tracers["owner"] == scene.slot)))


def threat_to_player(scene: Scene) -> Ball | None:
    """The next ball that will come down the lane in which the player stands."""
    tracers, here = scene.tracers, whereabouts(scene)
    rows = np.flatnonzero(tracers["orbits"] & (abs(tracers["axis"] @ here) < _HALF_LANE))  # in the orbit's plane
    coming = [ball for ball in _balls_at(scene, rows) if ball.can_hurt and ball.is_coming_at(here)]
    return min(coming, key=lambda ball: ball.lands_in, default=None)


def _balls_at(scene: Scene, rows: Array) -> list[Ball]:
    me, balls = scene.players.get(scene.slot), []
    columns = [scene.tracers[field][rows].tolist() for field in _FIELDS] if len(rows) else []
    for owner, shot, team, weapon, age, position, muzzle, axis in zip(*columns, strict=True):
        spec, is_own = weapon_of(scene.tuning, weapon).bullet, owner == scene.slot
        can_hurt = spec.orbit.own_share > 0.0 if is_own else me is None or team != me.team
        path = Vec3(*position), Vec3(*muzzle), Vec3(*axis)
        balls.append(Ball((owner, shot), team, *path, spec, age, landing_seconds(spec) - age, is_own, can_hurt))
    return balls
