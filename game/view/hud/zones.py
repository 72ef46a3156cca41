"""Zones on the HUD: a badge for each, a marker that leads to it, and the line that says what to do now."""

import math
from string import ascii_uppercase
from typing import NamedTuple

from game.client.frame import Scene
from game.core.vec import Vec3, unit, vec
from game.sim.zone import FULL_PROGRESS, NO_TEAM
from game.view.hud.bearings import bearing_of, on_horizon, surface_distance
from game.view.hud.canvas import CENTRE, Canvas
from game.view.hud.style import CREAM, DANGER, NIGHT, PANEL, TRACK, WHITE, faded, team_tint
from game.view.hud.widgets import NORMAL, SMALL, bar, team_of

_MARKER_HEIGHT = 6.0  # above a zone that is near
_NEAR, _FAR = 18.0, 34.0  # between these distances a marker moves from its zone to the horizon
_SIDE_INSET, _TOP_INSET, _BOTTOM_INSET = 52.0, 180.0, 250.0  # markers keep clear of the rest of the HUD
_EDGE_HEIGHT = 0.53  # of the window: below the net graph, above the weapons
_MARKER_SPACING = 54.0


class ZoneReport(NamedTuple):
    letter: str
    position: Vec3
    distance: float  # over the surface
    owner: int
    claimant: int
    progress: float  # a share
    contested: bool


def report_zones(scene: Scene) -> list[ZoneReport]:
    here = vec(scene.characters["root"][0]) if len(scene.characters) else scene.viewpoint.position
    positions = [Vec3(*position) for position in scene.planet.zones["position"].tolist()]
    states = (scene.zones[field].tolist() for field in ("owner", "claimant", "progress", "contested"))
    return [
        ZoneReport(
            letter,
            place,
            surface_distance(here, place, scene.planet.radius),
            owner,
            claimant,
            done / FULL_PROGRESS,
            bool(contested),
        )
        for letter, place, owner, claimant, done, contested in zip(ascii_uppercase, positions, *states, strict=False)
    ]


def advice(scene: Scene, zones: list[ZoneReport]) -> str:
    """What to do now."""
    if not zones:
        return "Shoot the dummies, or run the course"
    team = team_of(scene, scene.slot)
    if scene.hud.zone is not None:
        here = zones[scene.hud.zone]
        if here.contested:
            return f"Zone {here.letter} is contested: drive them out"
        if here.owner != team:
            return f"Stay in the ring to take zone {here.letter}"
    threatened = [zone for zone in zones if zone.owner == team and zone.progress and zone.claimant != team]
    wanted = threatened + [zone for zone in zones if zone.owner != team]
    if not wanted:
        return "Every zone is yours: stay near them to score"
    nearest = min(wanted, key=lambda zone: zone.distance)
    return f"{'Defend' if nearest.owner == team else 'Take'} zone {nearest.letter}, {nearest.distance:.0f} m away"


def draw_badges(canvas: Canvas, scene: Scene, zones: list[ZoneReport], y: float, now: float) -> None:
    team = team_of(scene, scene.slot)
    for index, zone in enumerate(zones):
        x = canvas.width / 2 + (index - (len(zones) - 1) / 2) * 44
        _draw_badge(canvas, x, y, zone, 1.0, now)
        if zone.owner == team != NO_TEAM:
            canvas.arrow(x, y + 24, 10, 0.0, CREAM)


def draw_capture(canvas: Canvas, zone: ZoneReport, y: float) -> None:
    """The progress of the zone that the player stands in."""
    if zone.progress:
        colour = DANGER if zone.contested else team_tint(zone.claimant)
        bar(canvas, canvas.width / 2 - 130, y, 260, 9, zone.progress, colour)


def draw_markers(canvas: Canvas, scene: Scene, zones: list[ZoneReport], now: float) -> None:
    taken: list[tuple[float, float]] = []
    for index, zone in enumerate(zones):
        if index == scene.hud.zone:
            continue
        x, y, side = marker_place(canvas, scene, zone)
        while any(abs(x - other_x) < 46 and abs(y - other_y) < _MARKER_SPACING - 1 for other_x, other_y in taken):
            y += _MARKER_SPACING if side else -_MARKER_SPACING
        taken.append((x, y))
        from_crosshair = math.hypot(x - canvas.width / 2, y - canvas.height / 2)
        opacity = min(0.3 + from_crosshair / 160, 1.0)  # never hide a target
        _draw_badge(canvas, x, y, zone, opacity, now)
        canvas.text(x, y + 27, f"{zone.distance:.0f} m", SMALL, faded(CREAM, opacity), CENTRE)
        if side:
            canvas.arrow(x + side * 27, y, 14, side * math.pi / 2, CREAM)


def marker_place(canvas: Canvas, scene: Scene, zone: ZoneReport) -> tuple[float, float, int]:
    """Where its marker goes, and the side to turn to (-1 or 1) if that is at the window's edge, or else 0."""
    view = scene.viewpoint
    far = min(max((zone.distance - _NEAR) / (_FAR - _NEAR), 0.0), 1.0)
    overhead = zone.position + unit(zone.position) * _MARKER_HEIGHT
    place = canvas.project(overhead * (1.0 - far) + (on_horizon(view, zone.position) + view.up * 3.0) * far)
    if place and _SIDE_INSET <= place[0] <= canvas.width - _SIDE_INSET:
        return place[0], min(max(place[1], _TOP_INSET), canvas.height - _BOTTOM_INSET), 0
    if bearing_of(view, zone.position - view.position) > 0.0:
        return canvas.width - _SIDE_INSET, canvas.height * _EDGE_HEIGHT, 1
    return _SIDE_INSET, canvas.height * _EDGE_HEIGHT, -1


def _draw_badge(canvas: Canvas, x: float, y: float, zone: ZoneReport, opacity: float, now: float) -> None:
    owned = zone.owner != NO_TEAM
    canvas.dot(x, y, 18, faded(PANEL, opacity))
    if owned:
        canvas.dot(x, y, 12.5, faded(team_tint(zone.owner), opacity))
    canvas.ring(x, y, 17, 3, faded(TRACK, opacity))
    canvas.ring(x, y, 17, 3.5, faded(team_tint(zone.claimant), opacity), zone.progress)
    if zone.contested:
        canvas.ring(x, y, 21, 2.5, faded(DANGER, opacity * (0.65 + 0.35 * math.sin(now * 9.0))))
    canvas.text(x, y, zone.letter, NORMAL, faded(NIGHT if owned else WHITE, opacity), CENTRE)
