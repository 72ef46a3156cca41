"""Markers that lead to zones, checkpoints and the ship, over the horizon too.

Only the objective's marker follows the player round the window's edge, and distant zones get none: the map has those.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from game.client.expedition.objective import (
    Task,
    ZoneReport,
    open_checkpoints,
    ship_site,
    surface_distance,
    whereabouts,
)
from game.client.expedition.prizes import crown_place, wears_crown
from game.client.frame import Scene, Viewpoint
from game.core.scalars import clamp, ramp
from game.core.vec import Vec3, cross, dot, lerp, tangent, unit
from game.sim.expedition.timeline import RoundPhase
from game.sim.prizes.state import CrownPhase
from game.view.boss.bar import eight_sign
from game.view.hud.drawing import symbols
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOOD, faded
from game.view.hud.drawing.widgets import SMALL
from game.view.prizes.signs import crown_sign
from game.view.render.palette import CARGO

_MARKER_HEIGHT = 6.0  # above a place that is near
_NEAR, _FAR = 18.0, 34.0  # between these distances a marker moves from its place to the horizon
_SIDE_INSET, _TOP_INSET, _BOTTOM_INSET = 52.0, 60.0, 250.0  # markers keep clear of the rest of the HUD
_EDGE_HEIGHT = 0.5  # of the window: below the net graph and the feed, above the weapons
_CORNER_WIDTH, _CORNER_HEIGHT = 310.0, 320.0  # of what fills each top corner
_CROWDED = 48.0  # a marker so near to a more important one is left out
_MOST_ZONES = 3
_ARRIVED = 7.0
_SIDES = "ahead", "the right", "behind", "the left"

_Sign = ZoneReport | Literal["checkpoint", "ship", "boss", "crown", "crystal", "quarry", "refuge"]
_GOAL_SIGNS: dict[Task, _Sign] = {
    Task.BANK: "checkpoint",
    Task.BOARD: "ship",
    Task.BOSS: "boss",
    Task.CROWN: "crown",
    Task.ESCAPE: "refuge",
    Task.HUNT: "quarry",
}


class Marker(NamedTuple):
    place: Vec3
    sign: _Sign


def choose_markers(scene: Scene, zones: list[ZoneReport], goal: Vec3 | None, task: Task) -> list[Marker]:
    """The most important first. `task` is what the objective asks for at `goal`."""
    markers = sorted(_markers(scene, zones, whereabouts(scene), goal), key=lambda marker: marker.place != goal)
    is_in_its_zone = task in (Task.CAPTURE, Task.HOLD)  # any other zone that is the goal has a marker already
    if goal and (not markers or markers[0].place != goal) and not is_in_its_zone:
        markers.insert(0, Marker(goal, _GOAL_SIGNS.get(task, "crystal")))
    return markers


def draw_markers(canvas: Canvas, scene: Scene, markers: list[Marker], goal: Vec3 | None, now: float) -> None:
    """Only the objective's marker gives a distance."""
    here, taken = whereabouts(scene), list[tuple[float, float]]()
    for place, sign in markers:
        distance = surface_distance(here, place, scene.planet.radius)
        x, y, side = marker_place(canvas, scene, place, distance)
        if distance < _ARRIVED or (side and place != goal) or any(math.dist((x, y), at) < _CROWDED for at in taken):
            continue
        taken.append((x, y))
        from_crosshair = math.hypot(x - canvas.width / 2, y - canvas.height / 2)
        opacity = min(0.3 + from_crosshair / 160, 1.0 if place == goal else 0.8)  # never hide a target
        _draw_icon(canvas, x, y, 17 if place == goal else 13, sign, opacity, now)
        if place == goal:
            canvas.text(x, y + 28, f"{distance:.0f} m", SMALL, faded(CREAM, opacity), CENTRE)
        if side:
            canvas.arrow(x + side * 30, y, 14, side * math.pi / 2, CREAM)


def marker_place(canvas: Canvas, scene: Scene, place: Vec3, distance: float) -> tuple[float, float, int]:
    """Where its marker goes, and the side to turn to (-1 or 1) if that is at the window's edge, or else 0."""
    view = scene.viewpoint
    point = place + unit(place) * _MARKER_HEIGHT if distance < _FAR else place
    if distance > _NEAR:
        point = lerp(point, on_horizon(view, place) + view.up * 3.0, ramp(distance, _NEAR, _FAR))
    seen = canvas.project(point)
    if seen and _SIDE_INSET <= seen[0] <= canvas.width - _SIDE_INSET:
        top = _TOP_INSET if _CORNER_WIDTH < seen[0] < canvas.width - _CORNER_WIDTH else _CORNER_HEIGHT
        return seen[0], clamp(seen[1], top, max(canvas.height - _BOTTOM_INSET, top)), 0
    if bearing_of(view, place - view.position) > 0.0:
        return canvas.width - _SIDE_INSET, canvas.height * _EDGE_HEIGHT, 1
    return _SIDE_INSET, canvas.height * _EDGE_HEIGHT, -1


def _markers(scene: Scene, zones: list[ZoneReport], here: Vec3, goal: Vec3 | None) -> Iterator[Marker]:
    expedition = scene.expedition
    is_prize = expedition and expedition.crown.phase != CrownPhase.GUARDED and not wears_crown(scene)
    if is_prize and (crown := crown_place(scene)):
        yield Marker(crown, "crown")
    if expedition and expedition.phase >= RoundPhase.COLLAPSE:
        yield Marker(ship_site(expedition), "ship")
    if expedition and (checkpoints := open_checkpoints(expedition)):
        yield Marker(min(checkpoints, key=lambda place: math.dist(place, here)), "checkpoint")
    for rank, zone in enumerate(sorted(zones, key=lambda zone: zone.distance)):
        if zone.number != scene.hud.zone and (rank < _MOST_ZONES or zone.position == goal):
            yield Marker(zone.position, zone)


def _draw_icon(canvas: Canvas, x: float, y: float, radius: float, sign: _Sign, opacity: float, now: float) -> None:
    if isinstance(sign, ZoneReport):
        symbols.zone_badge(canvas, x, y, radius, sign, opacity, now)
    elif sign == "checkpoint":
        canvas.stamp(symbols.checkpoint_sign, x, y, radius * 0.85, True, opacity=opacity)
    elif sign == "boss":
        canvas.stamp(eight_sign, x, y, radius * 0.85, opacity=opacity)
    elif sign in ("quarry", "refuge"):
        colour = faded(DANGER if sign == "quarry" else GOOD, opacity)
        canvas.ring(x, y, radius * 0.8, 3, colour)
        canvas.dot(x, y, radius * 0.25, colour)
    elif sign == "crown":
        canvas.stamp(crown_sign, x, y, radius, opacity=opacity)
    elif sign == "ship":
        canvas.stamp(symbols.ship_sign, x, y, radius, opacity=opacity)
    else:
        symbols.crystal_sign(canvas, x, y, radius * 0.6, faded(CARGO, opacity))


def bearing_of(viewpoint: Viewpoint, direction: Vec3) -> float:
    """The angle to turn to the right, from -pi to pi, in order to face along `direction`."""
    ahead, right = _level_axes(viewpoint.forward, viewpoint.up)
    return math.atan2(dot(direction, right), dot(direction, ahead))


def side_of(viewpoint: Viewpoint, place: Vec3) -> str:
    """As in "from the left"."""
    return _SIDES[round(bearing_of(viewpoint, place - viewpoint.position) / (math.pi / 2)) % 4]


@lru_cache(maxsize=1)
def _level_axes(forward: Vec3, up: Vec3) -> tuple[Vec3, Vec3]:
    ahead = tangent(forward, up)
    return ahead, cross(ahead, up)


def on_horizon(viewpoint: Viewpoint, place: Vec3) -> Vec3:
    """The point level with the camera that one walks towards to reach `place`, however far round the planet it is."""
    return viewpoint.position + tangent(place - viewpoint.position, viewpoint.up) * 30.0
