"""Frustum, horizon and occlusion culling. Every test is conservative, and counts a character's shadow as part of it."""

import math
from typing import NamedTuple

from game.core.arrays import dots
from game.core.geometry import nearest_fraction
from game.core.kernels import inline, kernel
from game.core.vec import ZERO, Vec3, cross, dot, length, lerp, unit
from game.planet.bvh import CollisionWorld
from game.planet.planet import Planet, Surface
from game.planet.traces import ray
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
_SAME_PLANE = 0.03


class Culling(NamedTuple):
    eye: Vec3
    forward: Vec3
    right: Vec3
    half_width: float  # of the view, a metre from the eye
    half_height: float
    sun: Vec3  # the direction towards it; ZERO without a shadow map
    core: float  # the radius of a sphere that lies wholly under the ground; 0 if nobody is to be culled


NO_CULLING = Culling(ZERO, ZERO, ZERO, 0.0, 0.0, ZERO, 0.0)


def core_radius(planet: Planet) -> float:
    """The radius of a sphere that lies wholly under the ground, and so hides whatever is behind it."""
    corners = planet.terrain.corners
    return math.sqrt(dots(corners, corners).min()) - 0.1  # a triangle's middle lies below its corners


@kernel
def is_out_of_view(culling: Culling, net_state: NetState, body: Body, root: Vec3, margin: float) -> bool:
    """Whether a character within `margin` of `root` is surely off the screen or over the horizon."""
    chest, reach = root + unit(root) * body.chest_height, _REACH * body.bulk + margin
    if not culling.core or net_state.cabled or _is_aimed_at(culling, chest, body, margin):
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
    return _is_over_horizon(culling, chest, reach) and _is_over_horizon(culling, shadow, reach)


@kernel
def is_occluded(culling: Culling, net_state: NetState, body: Body, root: Vec3, collision: CollisionWorld) -> bool:
    """Whether one hill or one flat wall hides a character. Two occluders may have a gap, so they do not count."""
    up, top = unit(root), _TOP * body.bulk
    is_plain = net_state.action < Action.WIND_UP and not Signal.WARNING <= net_state.signal <= Signal.EXPOSED
    if not culling.core or net_state.cabled or net_state.mode != MoveMode.GROUND or not is_plain:
        return False
    occluder = ray(collision, culling.eye, root + up * top)
    if not occluder.hit or _is_aimed_at(culling, root + up * body.chest_height, body, 0.0):
        return False
    tip, is_hill = root, occluder.surface == Surface.GROUND.value
    if _casts_shadow(culling, root):
        landing = ray(collision, root + up * top, root + up * top - culling.sun * _SHORT_SHADOW)
        if not landing.hit or landing.surface != Surface.GROUND.value:
            return False
        tip = landing.point
    aside = unit(cross(root - culling.eye, up)) * (_HALF_WIDTH * body.bulk)
    for foot in range(1 if tip == root else 2):
        for row in range(1 if is_hill else 3):  # a hill has no holes
            for column in range(3):
                point = (tip if foot else root) + up * (top * (1.0 - row / 2)) + aside * (column - 1.0)
                trace = ray(collision, culling.eye, point)
                on_ground = trace.surface == Surface.GROUND.value and (is_hill or row == 2)
                on_wall = not is_hill and abs(dot(trace.point - occluder.point, occluder.normal)) < _SAME_PLANE
                if not trace.hit or not (on_ground or on_wall):
                    return False
    return True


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
def _is_over_horizon(culling: Culling, centre: Vec3, radius: float) -> bool:
    """Whether a sphere lies in or behind the core. That space is convex, so two spheres cover all between them."""
    core, height, offset = culling.core, length(culling.eye), centre - culling.eye
    if length(centre) + radius < core:
        return True
    if height <= core:
        return False
    down = -culling.eye / height
    depth, sine = dot(offset, down), core / height
    inside_cone = depth * sine - length(offset - down * depth) * math.sqrt(1.0 - sine * sine)
    return inside_cone > radius and depth - (height - core * sine) > radius
