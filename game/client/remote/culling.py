"""Frustum, horizon and occlusion culling. Every test is conservative, and counts a character's shadow as part of it."""

from typing import NamedTuple

import numpy as np

from game.core.geometry import nearest_fraction
from game.core.kernels import inline, kernel
from game.core.vec import ZERO, Vec3, cross, dot, length, lerp, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.horizon import Horizon, is_hidden, region_around
from game.planet.planet import is_ground
from game.planet.traces import first_face, ray
from game.sim.net_state import Action, MoveMode, NetState, Signal
from game.tuning.body import Body

SHADOW_DROP = 12.0
"""Without a shadow map, a blob lies on the ground no further below than this."""

_REACH = 3.5  # from the chest of one of a player's size: a parasol, the arc of a blade, a droid's flames
_SLACK = 1.08  # on the width of the view, for the camera's shake
_LONGEST_SHADOW = 60.0
_SHADOW_MAP_REACH = 100.0  # from the eye
_AIMED_AT, _AIM_REACH = 4.0, 160.0
_HALF_WIDTH, _TOP = 1.4, 2.8  # of a character that shows nothing special, with its weapon and crest, and some to spare
_SHORT_SHADOW = 8.0
_SHAKE = 0.3  # of the camera
_TURNS = 8


class Culling(NamedTuple):
    eye: Vec3
    forward: Vec3
    right: Vec3
    half_width: float  # of the view, a metre from the eye
    half_height: float
    sun: Vec3  # the direction towards it; ZERO without a shadow map
    horizon: Horizon  # its `core` is 0 if nobody is to be culled
    frame: int = -1  # its number, by which those in sight take turns at the test for occlusion; -1 tests them all


NO_CULLING = Culling(
    ZERO, ZERO, ZERO, 0.0, 0.0, ZERO, Horizon(0.0, 0.0, np.zeros((0, 0, 0, 0), np.uint8), np.zeros(1, np.bool_))
)


@kernel
def is_out_of_view(culling: Culling, net_state: NetState, body: Body, root: Vec3, margin: float) -> bool:
    """Whether a character within `margin` of `root` is surely off the screen or over the horizon."""
    chest, reach = root + unit(root) * body.chest_height, _REACH * body.bulk + margin
    if not culling.horizon.core or net_state.cabled or _is_aimed_at(culling, chest, body, margin):
        return False
    shadow = chest - unit(root) * (0.0 if net_state.mode == MoveMode.GROUND else SHADOW_DROP)
    if _casts_shadow(culling, root):
        shadow = chest - culling.sun * _LONGEST_SHADOW
    above = cross(culling.right, culling.forward)
    for side in range(4):
        outwards = (culling.right if side < 2 else above) * (1.0 if side % 2 else -1.0)
        normal = unit(outwards - culling.forward * (_SLACK * (culling.half_width if side < 2 else culling.half_height)))
        if min(dot(chest - culling.eye, normal), dot(shadow - culling.eye, normal)) > reach:
            return True
    return _is_behind_ground(culling, chest, shadow, reach, reach)


@kernel
def is_occluded(culling: Culling, net_state: NetState, body: Body, root: Vec3, collision: CollisionWorld) -> bool:
    """Whether the ground, or one face of a prop, hides a character. Two faces may have a hole between them."""
    up, top, width = unit(root), _TOP * body.bulk, _HALF_WIDTH * body.bulk
    is_plain = net_state.action < Action.WIND_UP and not Signal.WARNING <= net_state.signal <= Signal.EXPOSED
    is_plain = is_plain and net_state.signal < Signal.COILING
    if not culling.horizon.core or net_state.cabled or net_state.mode != MoveMode.GROUND or not is_plain:
        return False
    _, first = first_face(collision, culling.eye, root + up * top)
    if first < 0 or _is_aimed_at(culling, root + up * body.chest_height, body, 0.0):
        return False
    tip = root
    if _casts_shadow(culling, root):
        landing = ray(collision, root + up * top, root + up * top - culling.sun * _SHORT_SHADOW)
        if not landing.hit or not is_ground(landing.surface):
            return False
        tip = landing.point
    if is_ground(collision.triangles[first].surface):
        return _is_behind_ground(culling, root, tip, width, top)
    aside, second = unit(cross(root - culling.eye, up)) * width, first
    for foot in (root, tip):
        for corner in (aside, -aside, aside + up * top, -aside + up * top):
            _, face = first_face(collision, culling.eye, foot + corner)
            if face != first and face != second:
                if face < 0 or second != first or not _is_convex(collision, first, face, culling.eye):
                    return False
                second = face
    return True


@inline
def has_turn(culling: Culling, slot: int) -> bool:
    """Whether to test a character who was drawn in the last frame. Rays are costly, and late culling cannot be seen."""
    return culling.frame < 0 or (culling.frame + slot) % _TURNS == 0


@inline
def _casts_shadow(culling: Culling, root: Vec3) -> bool:
    return dot(culling.sun, culling.sun) > 0.0 and length(root - culling.eye) < _SHADOW_MAP_REACH


@inline
def _is_aimed_at(culling: Culling, chest: Vec3, body: Body, margin: float) -> bool:
    """Characters near the crosshair are never culled, because `aim_point` traces against their hitboxes."""
    end = culling.eye + culling.forward * _AIM_REACH
    nearest = lerp(culling.eye, end, nearest_fraction(culling.eye, end, chest))
    return length(nearest - chest) < _AIMED_AT * body.bulk + margin


@inline
def _is_behind_ground(culling: Culling, start: Vec3, end: Vec3, aside: float, above: float) -> bool:
    """Whether the ground hides all that is so near to the line from `start` to `end`."""
    middle = (start + end) * 0.5
    above += max(length(start), length(end)) - length(middle)
    target = region_around(middle, aside + length(end - start) / 2, above)
    return is_hidden(culling.horizon, region_around(culling.eye, _SHAKE, _SHAKE), target)


@inline
def _is_convex(collision: CollisionWorld, first: int, second: int, eye: Vec3) -> bool:
    """Whether two triangles share an edge, and `eye` sees them as one convex shape: their diagonals cross."""
    one, other = collision.triangles[first], collision.triangles[second]
    shared, start, end = 0, ZERO, ZERO
    for corner in (vec(one.a), vec(one.b), vec(one.c)):
        if corner == vec(other.a) or corner == vec(other.b) or corner == vec(other.c):
            shared, start, end = shared + 1, end, corner - eye
    left = vec(one.a) + vec(one.b) + vec(one.c) - eye * 3.0 - start - end
    right = vec(other.a) + vec(other.b) + vec(other.c) - eye * 3.0 - start - end
    along, across = cross(start, end), cross(left, right)
    return shared == 2 and dot(along, left) * dot(along, right) < 0.0 and dot(across, start) * dot(across, end) < 0.0
