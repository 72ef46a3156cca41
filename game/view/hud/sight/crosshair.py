"""The crosshair and the hit markers."""

import math
from enum import IntEnum

from game.client.frame import Scene
from game.sim.combat.damage import did_damage
from game.sim.events import Event, EventFlag, EventKind
from game.view.characters.weapon_visuals import weapon_of
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import DANGER, GOLD, GOOD, SHIELD, TRACK, VEIL, WHITE, Colour, faded
from game.view.hud.drawing.widgets import SMALL

_Spokes = tuple[tuple[float, float], ...]
_AXES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONALS = tuple((x * math.sqrt(0.5), y * math.sqrt(0.5)) for x in (1, -1) for y in (1, -1))
_KICK_SECONDS = 0.12


class HitMarker(IntEnum):
    """In order of priority: a marker on screen is not at once replaced by a lower one."""

    BODY = 0
    HEAD = 1
    SHIELD_BREAK = 2
    KILL = 3


_STYLES = {  # colour, length of a stroke, seconds
    HitMarker.BODY: (WHITE, 7.0, 0.25),
    HitMarker.HEAD: (GOLD, 12.0, 0.35),
    HitMarker.SHIELD_BREAK: (SHIELD, 9.0, 0.4),
    HitMarker.KILL: (DANGER, 17.0, 0.6),
}


def marker_for(event: Event) -> HitMarker:
    if event.kind in (EventKind.KILL, EventKind.DOWN, EventKind.BIRD_KILL, EventKind.BOSS_KILL):
        return HitMarker.KILL
    if event.flags & EventFlag.SHIELD_BROKEN:
        return HitMarker.SHIELD_BREAK
    return HitMarker.HEAD if event.flags & EventFlag.HEADSHOT else HitMarker.BODY


class Crosshair:
    def __init__(self) -> None:
        self._marker = HitMarker.BODY
        self._marked_at = self._fired_at = -math.inf

    def note(self, scene: Scene, event: Event, now: float) -> None:
        """A marker means damage, so it waits for the server's word. Sparks and tracers are predicted."""
        if event.actor != scene.slot or event.target == scene.slot:
            return
        if event.kind == EventKind.SHOT:
            self._fired_at = now
        elif did_damage(event) or event.kind in (
            EventKind.KILL,
            EventKind.DOWN,
            EventKind.BIRD_KILL,
            EventKind.BOSS_KILL,
        ):
            marker = marker_for(event)
            if marker >= self._marker or self._marker_age(now) > 0.5:
                self._marker, self._marked_at = marker, now

    def draw(self, canvas: Canvas, scene: Scene, cable_key: str, now: float) -> None:
        hud, x, y = scene.hud, canvas.width / 2, canvas.height / 2
        if hud.respawn_seconds is None:
            kick = 5.0 * max(1.0 - (now - self._fired_at) / _KICK_SECONDS, 0.0)
            colour = faded(WHITE, 0.45 if hud.blocked_at else 1.0)
            bullet = weapon_of(scene.tuning, hud.weapon).bullet
            degrees = math.degrees(math.atan(bullet.cone.growth / bullet.speed)) or hud.spread_degrees
            sight = bool(bullet.cone.growth), round(canvas.span_of(degrees) + kick, 1), colour
            canvas.keep(sight, _draw_sight, *sight)
            if hud.reload_progress is not None:
                canvas.ring(x, y, 30, 3, TRACK)
                canvas.ring(x, y, 30, 3, GOLD, hud.reload_progress)
            if hud.anchor_in_reach:
                for side in (0.25, 0.75):
                    canvas.ring(x, y, 38, 2, faded(GOOD, 0.85), 0.08, math.tau * (side - 0.04))
                canvas.text(x + 44, y, cable_key, SMALL, faded(GOOD, 0.85))
            if hud.blocked_at and (place := canvas.project(hud.blocked_at)):
                canvas.stamp(_draw_blocked, *place)
        self._draw_marker(canvas, x, y, now)

    def _marker_age(self, now: float) -> float:
        _, _, seconds = _STYLES[self._marker]
        return (now - self._marked_at) / seconds

    def _draw_marker(self, canvas: Canvas, x: float, y: float, now: float) -> None:
        age = self._marker_age(now)
        if age >= 1.0:
            return
        colour, length, _ = _STYLES[self._marker]
        colour = faded(colour, 2.0 - 2.0 * age)
        _draw_spokes(canvas, x, y, _DIAGONALS, 11 + 5 * age, length, 2.5 if length < 12 else 3.5, colour)
        if self._marker == HitMarker.SHIELD_BREAK:
            for shard in range(6):
                canvas.ring(x, y, 26 + 22 * age, 3, colour, 0.1, math.tau * shard / 6)
        elif self._marker == HitMarker.KILL:
            canvas.ring(x, y, 16 + 34 * age, 2.5, colour)


def _draw_sight(canvas: Canvas, is_cone: bool, radius: float, colour: Colour) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.dot(x, y, 2.8, faded(VEIL, colour[3]))
    canvas.dot(x, y, 1.7, colour)
    if is_cone:
        for quarter in range(4):
            canvas.ring(x, y, radius, 2, colour, 0.15, math.tau * (quarter / 4 + 0.05))
    else:
        _draw_spokes(canvas, x, y, _AXES, 5 + radius, 6, 2, colour)


def _draw_blocked(canvas: Canvas, x: float, y: float) -> None:
    canvas.dot(x, y, 11, VEIL)
    canvas.ring(x, y, 10, 2.5, DANGER)
    canvas.line(x - 5.5, y - 5.5, x + 5.5, y + 5.5, 2.5, DANGER)
    canvas.text(x, y + 22, "blocked", SMALL, DANGER, CENTRE)


def _draw_spokes(
    canvas: Canvas, x: float, y: float, directions: _Spokes, gap: float, length: float, thickness: float, colour: Colour
) -> None:
    for right, down in directions:
        ends = x + right * gap, y + down * gap, x + right * (gap + length), y + down * (gap + length)
        canvas.line(*ends, thickness + 2, faded(VEIL, colour[3]))
        canvas.line(*ends, thickness, colour)
