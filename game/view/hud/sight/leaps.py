"""The HUD's part in creatures' leaps: a pointer to one that is about to, the player's own pin, and pinned mates."""

import math

import numpy as np

from game.client.expedition.objective import whereabouts
from game.client.expedition.pinning import own_pin, pinned_mates
from game.client.frame import Scene
from game.core.vec import length, unit, vec
from game.sim.net_state import PinPhase, Signal
from game.tuning.npcs.leaps import Leap
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, NIGHT, ORANGE, colour_of, faded
from game.view.hud.drawing.widgets import SMALL, bar, key_hints, panel
from game.view.hud.layout import (
    GAP,
)
from game.view.hud.sight.markers import bearing_of, marker_place

_CLAW = colour_of(0xFF58C0)
_HELD = (0.32, 0.0, 0.2, 0.9)
_POINTER_RADIUS = 108
_IN_VIEW = 0.6  # radians from straight ahead, within which the creature itself is the warning
_MOST_MARKERS = 3
_OVERHEAD_WITHIN, _OVERHEAD = 18.0, 2.4  # metres


def leapers_near(scene: Scene, reach: float) -> list[Leap]:
    """The leaps of the living creatures within `reach`."""
    here, species, states = whereabouts(scene), scene.tuning.species, scene.characters["net_state"]
    near = (np.linalg.norm(scene.characters["root"] - here, axis=1) < reach) & (states["vitality"] > 0)
    return [leap for archetype in states["archetype"][near].tolist() if (leap := species.of(archetype).leap).reach]


def draw_leap_warnings(canvas: Canvas, scene: Scene, now: float) -> None:
    """Point to each creature that is coiling out of view, and could reach the player."""
    signals = scene.characters["net_state"]["signal"].tolist()
    for row in [row for row, signal in enumerate(signals) if Signal.COILING <= signal <= Signal.LEAPING]:
        posed = scene.characters[row]
        leap, offset = scene.tuning.species.of(posed.net_state.archetype).leap, vec(posed.root) - whereabouts(scene)
        angle = bearing_of(scene.viewpoint, offset)
        if length(offset) <= leap.reach + leap.wave.reach and abs(angle) > _IN_VIEW:
            x, y = math.sin(angle) * _POINTER_RADIUS, math.cos(angle) * _POINTER_RADIUS
            colour = faded(ORANGE if leap.wave.reach else _CLAW, 0.75 + 0.25 * math.sin(now * 30.0))
            canvas.arrow(canvas.width / 2 + x, canvas.height / 2 - y, 22, angle, colour)


def draw_pinned_mates(canvas: Canvas, scene: Scene, now: float) -> None:
    """A paw for each, which follows the player round the window's edge."""
    for mate in pinned_mates(scene)[:_MOST_MARKERS]:
        distance = length(mate.place - whereabouts(scene))
        x, y, side = marker_place(canvas, scene, mate.place, distance)
        if distance < _OVERHEAD_WITHIN and not side:
            x, y = canvas.project(mate.place + unit(mate.place) * _OVERHEAD) or (x, y)
        canvas.stamp(_paint_paw, x, y, 17.0)
        canvas.ring(x, y, 21 + 2.0 * math.sin(now * 9.0), 3, _CLAW)
        if side:
            canvas.arrow(x + side * 34, y, 14, side * math.pi / 2, _CLAW)


def draw_own_pin(canvas: Canvas, scene: Scene, jump_key: str | None, bottom: float, now: float) -> float:
    """A card of the foot. A spectator who follows a pinned player has no key to struggle with."""
    phase, struggle = own_pin(scene)
    if phase == PinPhase.FREE:
        return bottom
    canvas.vignette(faded(_HELD, 0.7 + 0.1 * math.sin(now * 12.0)))
    x, y = canvas.width / 2, bottom - 72
    panel(canvas, x - 170, y, 340, 72)
    canvas.stamp(_paint_paw, x - 136, y + 36, 20.0)
    if phase == PinPhase.AWAITING_HELP:
        canvas.text(x + 26, y + 24, "PINNED", SMALL, _CLAW, CENTRE)
        canvas.text(x + 26, y + 48, "A team mate can free you", SMALL, CREAM, CENTRE)
        return y - GAP
    if jump_key:
        key_hints(canvas, x + 26, y + 24, [(jump_key, "Hold to throw it off")])
    bar(canvas, x - 100, y + 48, 252, 10, struggle, GOLD)
    return y - GAP


def _paint_paw(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.dot(x, y, radius, NIGHT)
    canvas.dot(x, y + 0.26 * radius, 0.38 * radius, _CLAW)
    for aside, above in ((-0.56, 0.1), (-0.22, 0.46), (0.22, 0.46), (0.56, 0.1)):
        canvas.dot(x + aside * radius, y - above * radius, 0.18 * radius, _CLAW)
