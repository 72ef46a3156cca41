"""Works out what a player means by a ping: an enemy or loot near the crosshair, or else the place under it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.client.expedition.objective import open_checkpoints, report_zones, ship_site, surface_distance, whereabouts
from game.client.frame import Scene
from game.core.arrays import units
from game.core.kernels import Array
from game.core.vec import ZERO, Vec3, cross, dot, length, tangent, turned, unit, vec
from game.planet.traces import ray
from game.sim.birds.sample import BirdFlight
from game.sim.boss.sample import is_fighting
from game.sim.net_state import MoveMode
from game.sim.pings.rules import PING_REACH
from game.sim.pings.state import PingKind

_SLACK = math.radians(3.0)  # beyond a thing's own width: a stick cannot aim as finely as a mouse
_LOOT_RADIUS, _BIRD_RADIUS = 0.7, 0.5
_LANDMARK_COSINE = math.cos(math.radians(7.0))
_NEAREST_LANDMARK = 20.0
_BEYOND = 45.0  # metres over the ground, for a ping at the sky with no landmark under it
_ABOVE_GROUND = 14.0  # above the hills, and below most of what floats


class Pick(NamedTuple):
    kind: PingKind
    place: Vec3
    target: int | None = None


class _Candidate(NamedTuple):
    miss: float  # the angle between the crosshair and its edge
    middle: Vec3
    pick: Pick


def pick(scene: Scene) -> Pick:
    """Enemies come before loot. Neither is picked through a wall, or from the darkness."""
    view, collision = scene.viewpoint, scene.planet.collision
    start = view.position + view.forward * max(dot(whereabouts(scene) - view.position, view.forward), 0.0)
    for candidates in (_enemies(scene), _loot(scene)):
        for candidate in sorted(candidates, key=lambda candidate: candidate.miss):
            if not ray(collision, view.position, candidate.middle).hit:
                return candidate.pick
    under = ray(collision, start, start + view.forward * PING_REACH)
    return Pick(PingKind.PLACE, under.point if under.hit else _over_the_horizon(scene))


def _near_crosshair(scene: Scene, middles: Array, radii: Array | float) -> list[tuple[int, float]]:
    """The rows that are, each with the angle by which it is missed."""
    offsets = middles - np.array(scene.viewpoint.position)
    distances = np.maximum(np.linalg.norm(offsets, axis=1), 1e-6)
    angles = np.arccos(np.clip(offsets @ np.array(scene.viewpoint.forward) / distances, -1.0, 1.0))
    misses = angles - np.arctan2(radii, distances)
    rows = np.flatnonzero((misses < _SLACK) & (distances < min(scene.sight, PING_REACH)))
    return list(zip(rows.tolist(), misses[rows].tolist(), strict=True))


def _enemies(scene: Scene) -> Iterator[_Candidate]:
    net_states = scene.characters["net_state"]
    enemies = scene.characters[(net_states["team"] != net_states["team"][0]) & (net_states["mode"] != MoveMode.DEAD)]
    bodies = [scene.tuning.bodies[archetype] for archetype in enemies["net_state"]["archetype"].tolist()]
    heights, roots = np.array([body.eye_height for body in bodies]), enemies["root"]
    ups = roots / np.linalg.norm(roots, axis=1, keepdims=True)
    for row, miss in _near_crosshair(scene, roots + ups * heights[:, np.newaxis] * 0.6, heights * 0.5):
        feet = vec(roots[row])
        for share in (0.6, 1.0):  # only its head may show
            middle = feet + unit(feet) * (bodies[row].eye_height * share)
            yield _Candidate(miss, middle, Pick(PingKind.ENEMY, feet, enemies[row].slot))
    if (boss := scene.boss) and is_fighting(boss.stance):
        for _, miss in _near_crosshair(scene, np.array([boss.centre]), boss.radius):
            yield _Candidate(max(miss, 0.0), boss.centre, Pick(PingKind.ENEMY, boss.foot))
    birds = scene.birds["position"][~np.isin(scene.birds["flight"], (BirdFlight.ABSENT, BirdFlight.FELLED))]
    for row, miss in _near_crosshair(scene, birds, _BIRD_RADIUS):
        yield _Candidate(miss + _SLACK, vec(birds[row]), Pick(PingKind.ENEMY, vec(birds[row])))


def _loot(scene: Scene) -> Iterator[_Candidate]:
    if scene.expedition:
        places = scene.expedition.pickups["position"][scene.expedition.pickups["value"] > 0]
        middles = places + units(places) * _LOOT_RADIUS
        for row, miss in _near_crosshair(scene, middles, _LOOT_RADIUS):
            yield _Candidate(miss, vec(middles[row]), Pick(PingKind.LOOT, vec(places[row])))


def _over_the_horizon(scene: Scene) -> Vec3:
    """The nearest zone, checkpoint or ship's site that lies that way, or else the ground some way on."""
    here, radius, expedition = whereabouts(scene), scene.planet.radius, scene.expedition
    up = unit(here)
    heading = tangent(scene.viewpoint.heading, up)
    landmarks = [zone.position for zone in report_zones(scene)]
    landmarks += [*open_checkpoints(expedition), ship_site(expedition)] if expedition else []
    ahead = [place for place in landmarks if dot(tangent(place, up), heading) > _LANDMARK_COSINE]
    if far := [place for place in ahead if surface_distance(here, place, radius) > _NEAREST_LANDMARK]:
        return min(far, key=lambda place: length(place - here))
    beyond = turned(up, cross(up, heading), _BEYOND / radius)
    ground = ray(scene.planet.collision, beyond * (radius + _ABOVE_GROUND), ZERO).point
    return ground if length(ground) > radius - _ABOVE_GROUND else beyond * radius
