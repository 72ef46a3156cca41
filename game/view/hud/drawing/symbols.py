"""The icons that markers, the map and the panels share. Each has its own shape as well as its own colour."""

import math

from game.client.expedition.objective import ZoneReport
from game.sim.rules.zone_state import NO_TEAM
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import ALARM, DANGER, MUTED, NIGHT, PANEL, TRACK, WHITE, Colour, faded, team_tint
from game.view.render.palette import SHIP, VAULT, emblem_of

_SUITS = "\u2660\u2665\u2666\u2663"  # by `emblem_of`


def zone_badge(canvas: Canvas, x: float, y: float, radius: float, zone: ZoneReport, opacity: float, now: float) -> None:
    canvas.stamp(_paint_badge, x, y, radius, zone.letter, zone.owner, opacity=opacity)
    x, y = canvas.snapped(x, y)
    if zone.progress:
        canvas.ring(x, y, radius - 1, radius / 5, faded(team_tint(zone.claimant), opacity), zone.progress)
    if zone.guards:
        canvas.stamp(_paint_guards, x - radius * 0.8, y + radius * 0.75, radius, zone.guards, opacity=opacity)
    if zone.contested:
        canvas.ring(x, y, radius + 3, 2.5, faded(DANGER, opacity * (0.65 + 0.35 * math.sin(now * 9.0))))


def _paint_guards(canvas: Canvas, x: float, y: float, radius: float, guards: int) -> None:
    """The map's badges are too small for a number."""
    canvas.dot(x, y, radius * 0.5 if radius > 12 else 3.0, ALARM)
    if radius > 12:
        canvas.text(x, y, str(guards), 12, WHITE, CENTRE)


def _paint_badge(canvas: Canvas, x: float, y: float, radius: float, letter: str, owner: int) -> None:
    canvas.dot(x, y, radius, PANEL)
    if owner != NO_TEAM:
        canvas.dot(x, y, radius * 0.7, team_tint(owner))
    canvas.ring(x, y, radius - 1, radius / 6, TRACK)
    canvas.text(x, y, letter, max(radius, 12), WHITE if owner == NO_TEAM else NIGHT, CENTRE)


def checkpoint_sign(canvas: Canvas, x: float, y: float, radius: float, is_open: bool) -> None:
    """A key on a square."""
    ground, ink = (VAULT, NIGHT) if is_open else (PANEL, MUTED)
    canvas.box(x - radius, y - radius, 2 * radius, 2 * radius, ground, corner=radius * 0.3)
    canvas.ring(x - radius * 0.4, y, radius * 0.42, radius * 0.2, ink)
    canvas.box(x - radius * 0.1, y - radius * 0.11, radius * 0.85, radius * 0.22, ink)
    canvas.box(x + radius * 0.42, y, radius * 0.24, radius * 0.45, ink)


def ship_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """A flying saucer."""
    for colour, rim in ((NIGHT, 1.6), (SHIP, 0.0)):
        canvas.dot(x, y - radius * 0.18, radius * 0.6 + rim, colour)
        hull_y = y + radius * 0.28
        canvas.line(x - radius * 0.9, hull_y, x + radius * 0.9, hull_y, radius * 0.6 + 2 * rim, colour)
    canvas.box(x - radius * 0.6, y - radius * 0.1, radius * 1.2, radius * 0.14, NIGHT)


def crystal_sign(canvas: Canvas, x: float, y: float, radius: float, colour: Colour) -> None:
    size = radius * 1.4
    canvas.arrow(x, y - size * 0.4 + 0.4, size, 0.0, colour)
    canvas.arrow(x, y + size * 0.4 - 0.4, size, math.pi, colour)


def downed_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """A cross."""
    canvas.dot(x, y, radius, NIGHT)
    canvas.box(x - radius * 0.6, y - radius * 0.2, radius * 1.2, radius * 0.4, WHITE, corner=1)
    canvas.box(x - radius * 0.2, y - radius * 0.6, radius * 0.4, radius * 1.2, WHITE, corner=1)


def team_sign(canvas: Canvas, x: float, y: float, radius: float, team: int, opacity: float = 1.0) -> None:
    """The suit that the team's players wear as a crest."""
    canvas.text(x, y, _SUITS[emblem_of(team)], radius * 3.2, faded(team_tint(team), opacity), CENTRE)
