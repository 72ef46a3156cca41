"""Places the camera for a kill's shot audit."""

import math

import numpy as np

from game.client.frame import Viewpoint
from game.core.kernels import dtype_of
from game.core.vec import Vec3, cross, length, tangent, turned, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.protocol.messages import Audit
from game.sim.net_state import Bone
from game.tuning.skeleton import Part

_DISTANCE, _RISE = 4.0, 0.35  # metres, and a fraction of them
_FOV = 70.0
_TURNS = (35, -35, 70, -70, 0, 120, -120, 180)  # degrees from the line of fire, the best first
_PANEL_OFFSET = 0.16  # of the distance: the victim stands to the left of the middle, clear of the panel


def kill_viewpoint(collision: CollisionWorld, place: Vec3, shot: Audit | None) -> Viewpoint:
    """A view from the shooter's side, a little askew so that the bullet's path shows. `place` is the victim's."""
    up, distance = unit(place), _DISTANCE
    middle, back = place + up, Vec3(0.0, 0.0, 1.0)
    if shot:
        rewound, current = (
            vec(np.frombuffer(bones, dtype_of(Bone))["position"][Part.BELLY]) for bones in (shot.rewound, shot.present)
        )
        middle, back = (rewound + current) * 0.5, Vec3(*shot.start) - Vec3(*shot.end)
        distance += length(rewound - current) * 0.8
    directions = [turned(tangent(back, up), up, math.radians(degrees)) + up * _RISE for degrees in _TURNS]
    room = [ray(collision, middle, middle + direction * distance).fraction for direction in directions]
    best = room.index(max(room))
    distance *= min(room[best], 1.0) * 0.85
    eye = middle + directions[best] * distance
    aside = unit(cross(-directions[best], up)) * (distance * _PANEL_OFFSET)
    return Viewpoint(eye, unit(middle + aside - eye), unit(eye), _FOV, 1.0)
