"""How near the crosshair is to a target that the player can see. A stick turns more slowly there."""

import math

import numpy as np

from game.client.frame import Scene
from game.core.arrays import lengths
from game.core.scalars import smoothstep
from game.core.vec import vec
from game.planet.traces import ray
from game.sim.birds.sample import BirdFlight
from game.sim.boss.sample import is_fighting
from game.sim.net_state import MoveMode
from game.tuning.skeleton import Part

_BODY = 0.6  # metres from a character's chest or head, or a bird's middle, within which the slow-down is full
_FRINGE = math.radians(3.0)  # beyond that, over which it fades
_REACH = 80.0
_MOST_RAYS = 4


def target_nearness(scene: Scene) -> float:
    """From 0, with no visible enemy near the crosshair, to 1 on one."""
    if scene.spectator or scene.hud.respawn_seconds is not None:
        return 0.0
    posed, states, eye = scene.characters, scene.characters["net_state"], scene.viewpoint.position
    is_enemy = (states["team"] != states["team"][0]) & (states["mode"] != MoveMode.DEAD.value) & (posed["culled"] == 0)
    bones, flight = posed["bones"]["position"][is_enemy], scene.birds["flight"]
    birds = scene.birds["position"][(flight != BirdFlight.ABSENT.value) & (flight != BirdFlight.FELLED.value)]
    weak_points = list(scene.boss.weak_points.values()) if scene.boss and is_fighting(scene.boss.stance) else []
    points = np.concatenate(
        [bones[:, Part.CHEST, :3], bones[:, Part.HEAD, :3], birds, np.reshape(weak_points, (-1, 3))]
    )
    offsets = points - np.array(eye)
    distances = np.maximum(lengths(offsets), _BODY)
    angles = np.arccos(np.clip(offsets @ np.array(scene.viewpoint.forward) / distances, -1.0, 1.0))
    gaps = np.where(distances < min(scene.sight, _REACH), angles - np.arctan(_BODY / distances), math.inf)
    for index in np.argsort(gaps)[:_MOST_RAYS].tolist():
        if gaps[index] < _FRINGE and not ray(scene.planet.collision, eye, vec(points[index].tolist())).hit:
            return 1.0 - smoothstep(float(gaps[index]), 0.0, _FRINGE)
    return 0.0
