"""Who can be seen. Every test errs on the side of showing someone, and counts a character's shadow as part of it."""

import math
from typing import NamedTuple

from game.core.arrays import dots
from game.core.geometry import nearest_share
from game.core.kernels import inline, kernel
from game.core.vec import ZERO, Vec3, cross, dot, length, lerp, unit
from game.planet.bvh import CollisionWorld
from game.planet.planet import Planet, Surface
from game.planet.traces import ray
from game.sim.net_state import Action, MoveMode, NetState, Signal

SHADOW_DROP = 12.0
"""Without a shadow map, a blob lies on the ground no further below than this."""

_REACH = 3.5  # from the chest: a parasol, the arc of a blade, a droid's flames
_CHEST = 1.2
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
    core: float  # the radius of a ball that lies wholly under the ground; 0 if nobody is to be culled


ALL_SEEING = Culling(ZERO, ZERO, ZERO, 0.0, 0.0, ZERO, 0.0)


def core_radius(planet: Planet) -> float:
    """Nothing can be seen through a ball of this radius."""
    corners = planet.terrain.corners
    return math.sqrt(dots(corners, corners).min()) - 0.1  # a triangle's middle lies below its corners


@kernel
def is_out_of_view(sight: Culling, net_state: NetState, root: Vec3, doubt: float) -> bool:
    """Off the screen or over the horizon, wherever within `doubt` of `root` it really is."""
    chest, reach = root + unit(root) * _CHEST, _REACH + doubt
    if not sight.core or net_state.cabled or _is_aimed_at(sight, chest, doubt):
        return False
    shadow = chest - unit(root) * (0.0 if net_state.mode == MoveMode.GROUND else SHADOW_DROP)
    if _casts_shadow(sight, root):
        shadow = chest - sight.sun * _LONGEST_SHADOW
    above = cross(sight.right, sight.forward)
    for side in range(4):
        outwards = (sight.right if side < 2 else above) * (1.0 if side % 2 else -1.0)
        normal = unit(outwards - sight.forward * (_SLACK * (sight.half_width if side < 2 else sight.half_height)))
        if min(dot(chest - sight.eye, normal), dot(shadow - sight.eye, normal)) > reach:
            return True
    return _is_over_horizon(sight, chest, reach) and _is_over_horizon(sight, shadow, reach)


@kernel
def is_screened(sight: Culling, net_state: NetState, root: Vec3, collision: CollisionWorld) -> bool:
    """Wholly behind a hill or one flat wall. Two things that hide it between them may have a gap, and do not count."""
    up = unit(root)
    is_plain = net_state.action < Action.WIND_UP and not Signal.WARNING <= net_state.signal <= Signal.EXPOSED
    if not sight.core or net_state.cabled or net_state.mode != MoveMode.GROUND or not is_plain:
        return False
    screen = ray(collision, sight.eye, root + up * _TOP)
    if not screen.hit or _is_aimed_at(sight, root + up * _CHEST, 0.0):
        return False
    tip, is_hill = root, screen.surface == Surface.GROUND.value
    if _casts_shadow(sight, root):
        landing = ray(collision, root + up * _TOP, root + up * _TOP - sight.sun * _SHORT_SHADOW)
        if not landing.hit or landing.surface != Surface.GROUND.value:
            return False
        tip = landing.point
    aside = unit(cross(root - sight.eye, up)) * _HALF_WIDTH
    for foot in range(1 if tip == root else 2):
        for row in range(1 if is_hill else 3):  # a hill has no holes
            for column in range(3):
                point = (tip if foot else root) + up * (_TOP * (1.0 - row / 2)) + aside * (column - 1.0)
                trace = ray(collision, sight.eye, point)
                on_ground = trace.surface == Surface.GROUND.value and (is_hill or row == 2)
                on_wall = not is_hill and abs(dot(trace.point - screen.point, screen.normal)) < _SAME_PLANE
                if not trace.hit or not (on_ground or on_wall):
                    return False
    return True


@inline
def _casts_shadow(sight: Culling, root: Vec3) -> bool:
    return dot(sight.sun, sight.sun) > 0.0 and length(root - sight.eye) < _SHADOW_MAP_REACH


@inline
def _is_aimed_at(sight: Culling, chest: Vec3, doubt: float) -> bool:
    """The aim looks at the bodies of these, seen or not."""
    end = sight.eye + sight.forward * _AIM_REACH
    return length(lerp(sight.eye, end, nearest_share(sight.eye, end, chest)) - chest) < _AIMED_AT + doubt


@inline
def _is_over_horizon(sight: Culling, centre: Vec3, radius: float) -> bool:
    """Whether a ball lies in the core or behind it. That space is convex, so two balls vouch for all between them."""
    core, height, offset = sight.core, length(sight.eye), centre - sight.eye
    if length(centre) + radius < core:
        return True
    if height <= core:
        return False
    down = -sight.eye / height
    depth, sine = dot(offset, down), core / height
    inside_cone = depth * sine - length(offset - down * depth) * math.sqrt(1.0 - sine * sine)
    return inside_cone > radius and depth - (height - core * sine) > radius
