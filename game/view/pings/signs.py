"""Pings on the HUD: a marker in the view, a sign on the map, and a line for the feed. Each kind has its own shape."""

import math

from game.client.expedition.objective import surface_distance, whereabouts
from game.client.frame import Scene
from game.client.pings.shown import PingNews, ShownPing
from game.core.scalars import clamp
from game.core.vec import Vec3, unit
from game.planet.traces import ray
from game.sim.pings.state import PingKind
from game.view.elites.wearers import card_top
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOOD, NIGHT, YELLOW, Colour, faded
from game.view.hud.drawing.symbols import crystal_sign
from game.view.hud.drawing.widgets import SMALL
from game.view.hud.sight.markers import marker_place
from game.view.render.palette import CARGO

COLOURS = {PingKind.PLACE: YELLOW, PingKind.ENEMY: DANGER, PingKind.LOOT: CARGO}

_RADIUS = 12.0
_ABOVE_HEAD, _ABOVE_NAME = 2.2, 30.0  # metres from the feet, and then pixels
_HIDDEN_NEAR = 25.0  # a ping so near is marked where it is, even behind a wall
_INSET = 40.0
_ROW = 54.0  # between the markers at the window's edge
_FLASH_SECONDS = 0.6
_CALLS = {PingKind.PLACE: "Go here", PingKind.ENEMY: "Enemy", PingKind.LOOT: "Loot here"}
_YES = {PingKind.PLACE: "On my way", PingKind.ENEMY: "I'm on it", PingKind.LOOT: "I'll fetch it"}


def words_of(news: PingNews) -> tuple[str, Colour]:
    ping = news.ping
    if news.coming is None:
        return f"{ping.name}!" if ping.scale else _CALLS[ping.kind], COLOURS[ping.kind]
    return (_YES[ping.kind], GOOD) if news.coming else ("I can't now", CREAM)


def opacity_of(ping: ShownPing) -> float:
    return min(ping.seconds_left, 1.0)


def ping_sign(canvas: Canvas, x: float, y: float, radius: float, kind: PingKind) -> None:
    """A pin whose point is at `x` and `y`: round for a place, a triangle for an enemy, and square for loot."""
    colour, middle = COLOURS[kind], y - 1.7 * radius
    for ink, rim in ((NIGHT, 1.6), (colour, 0.0)):
        if kind == PingKind.ENEMY:
            canvas.arrow(x, y - 1.25 * radius + rim / 2, 3.0 * radius + 3.4 * rim, math.pi, ink)
            continue
        canvas.arrow(x, y - 0.55 * radius + rim / 2, 1.4 * radius + 2 * rim, math.pi, ink)
        half = radius * (1.0 if kind == PingKind.PLACE else 0.92) + rim
        canvas.box(
            x - half, middle - half, 2 * half, 2 * half, ink, corner=half if kind == PingKind.PLACE else half / 4
        )
    if kind == PingKind.ENEMY:
        canvas.line(x, y - 2.1 * radius, x, y - 1.45 * radius, radius * 0.3, NIGHT)
        canvas.dot(x, y - 0.95 * radius, radius * 0.18, NIGHT)
    elif kind == PingKind.LOOT:
        crystal_sign(canvas, x, middle, radius * 0.68, NIGHT)
    else:
        canvas.dot(x, middle, radius * 0.4, NIGHT)


def draw_on_map(canvas: Canvas, x: float, y: float, size: float, ping: ShownPing, now: float) -> None:
    pulse = now * 1.2 % 1.0
    canvas.ring(x, y, size * (0.4 + pulse), 1.6, faded(COLOURS[ping.kind], (1.0 - pulse) * opacity_of(ping)))
    canvas.stamp(ping_sign, x, y + size * 0.85, size * 0.62, ping.kind, opacity=opacity_of(ping))


def draw_ping_markers(canvas: Canvas, scene: Scene) -> None:
    """One that is over the horizon stands on it, and one that is out of the window waits at its edge."""
    at_edge = {-1: 0, 1: 0}
    for ping in scene.pings.shown:
        distance = surface_distance(whereabouts(scene), ping.place, scene.planet.radius)
        x, y, side = _marker_of(canvas, scene, ping, distance)
        if side:
            at_edge[side] += 1
            y -= _ROW * at_edge[side] if side < 0 else -_ROW * (at_edge[side] + 0.5)
            canvas.arrow(x + side * 28, y - 20, 14, side * math.pi / 2, faded(COLOURS[ping.kind], opacity_of(ping)))
        from_crosshair = math.hypot(x - canvas.width / 2, y - 20 - canvas.height / 2)
        is_lost = bool(ping.scale) and not ping.in_sight
        opacity = min(max(0.45 + from_crosshair / 160, 2.0 - 2.0 * ping.age), 0.7 if is_lost else 1.0) * opacity_of(
            ping
        )
        if (flash := ping.age / _FLASH_SECONDS) < 1.0:
            canvas.ring(x, y - 20, 16 + 34 * flash, 3, faded(COLOURS[ping.kind], 1.0 - flash))
        canvas.stamp(ping_sign, x, y, _RADIUS, ping.kind, opacity=opacity)
        label = f"{distance:.0f} m{'?' if is_lost else ''}"
        canvas.text(x, y - 44, label, SMALL, faded(CREAM, opacity), CENTRE)
        for number in range(ping.coming):
            canvas.stamp(_paint_helper, x + 22, y - 28 + 8 * number, opacity=opacity)


def _paint_helper(canvas: Canvas, x: float, y: float) -> None:
    canvas.dot(x, y, 4, NIGHT)
    canvas.dot(x, y, 2.8, GOOD)


def _marker_of(canvas: Canvas, scene: Scene, ping: ShownPing, distance: float) -> tuple[float, float, int]:
    eye, point = scene.viewpoint.position, _point_of(ping, scene.viewpoint.position)
    is_plain = distance < _HIDDEN_NEAR or not ray(scene.planet.collision, eye, point + unit(point) * 2.0).hit
    if is_plain and (seen := canvas.project(point)) and _INSET < seen[0] < canvas.width - _INSET:
        y = seen[1] - (_ABOVE_NAME if ping.scale else 0.0)
        return seen[0], clamp(y, 4 * _INSET, canvas.height - 3 * _INSET), 0
    x, y, side = marker_place(canvas, scene, ping.place, distance)
    return x, y - (0.0 if side else 18.0), side  # above the marker of a zone that lies there


def _point_of(ping: ShownPing, eye: Vec3) -> Vec3:
    if ping.suit:
        return card_top(ping.place, ping.scale, eye)
    return ping.place + unit(ping.place) * (_ABOVE_HEAD * ping.scale or (1.4 if ping.kind == PingKind.LOOT else 0.1))
