"""The practice range's instruments: its switches, the tally of hits, and where the server has everyone."""

from game.client.frame import DebugState, NetStats, Scene
from game.client.prediction.controls import Control
from game.core.arrays import units
from game.sim.lag_compensation.options import RewindMode
from game.view.effects.immediate_draw import PEN, ImmediateDraw
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, GOOD, MUTED, NIGHT, ORANGE, YELLOW, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL, bar, keycap, panel
from game.view.input.bindings import Labels
from game.view.overlays.capsules import Capsules

WIDTH = 290.0
_ROW = 26.0
_PIN_HEIGHT = 0.4
_REWINDS = {RewindMode.POSE: "whole pose", RewindMode.ROOT: "root only", RewindMode.NONE: "off"}
_LEGEND = ((ORANGE, "The server's bodies, now"), (CYAN, "Smoothed, without the lead"), (YELLOW, "Packets just arrived"))
_MARKER, _MARKER_EDGE = PEN._replace(least_pixels=3.0), PEN._replace(least_pixels=4.2)


def draw_switches(canvas: Canvas, x: float, y: float, lab: DebugState, net: NetStats, labels: Labels) -> float:
    """Returns its height."""
    hitreg_options = (  # with whether it is as in normal play
        (Control.NEXT_LINK, "Link", f"{net.link}, {net.ping_ms:.0f} ms", True),
        (Control.TOGGLE_HITBOXES, "Hitboxes and audit", "on" if lab.hitboxes else "off", True),
        (Control.NEXT_REWIND, "Rewind", _REWINDS[lab.rewind], lab.rewind == RewindMode.POSE),
        (Control.TOGGLE_NEAR_MISS, "Near-miss sweep", "on" if lab.near_miss else "off", lab.near_miss),
        (Control.TOGGLE_LEAD, "Lead", f"{lab.lead_ms:.0f} ms" if lab.lead_ms else "off", bool(lab.lead_ms)),
    )
    legend = _LEGEND if lab.hitboxes else ()
    height = 100 + _ROW * len(hitreg_options) + 20 * len(legend)
    panel(canvas, x, y, WIDTH, height, "Hit laboratory")
    left, right = x + 16, x + WIDTH - 16
    y += 50
    for control, name, value, usual in hitreg_options:
        canvas.text(left + max(keycap(canvas, left, y, labels[control]), 30) + 8, y, name, SMALL)
        canvas.text(right, y, value, SMALL, GOLD if usual else DANGER, RIGHT)
        y += _ROW

    share = net.hits_confirmed / net.hits_seen if net.hits_seen else 0.0
    colour = GOOD if share >= 0.9 else GOLD if share >= 0.6 else DANGER
    canvas.text(left, y + 5, f"Hits: {net.hits_seen} seen, {net.hits_confirmed} confirmed", SMALL, CREAM)
    canvas.text(right, y + 5, f"{share:.0%}" if net.hits_seen else "", NORMAL, colour, RIGHT)
    bar(canvas, left, y + 22, right - left, 6, share, colour)
    for row, (tint, meaning) in enumerate(legend):
        canvas.dot(left + 6, y + 48 + 20 * row, 5, tint)
        canvas.text(left + 20, y + 48 + 20 * row, meaning, SMALL, MUTED)
    return height


def draw_hitboxes(sketch: ImmediateDraw, capsules: Capsules, scene: Scene, lab: DebugState, dimmed: bool) -> None:
    capsules.add(lab.present["bones"], scene.tuning.skeleton, faded(ORANGE, 0.4 if dimmed else 0.9))  # type: ignore[arg-type]
    arrivals, smoothed = (
        lab.arrivals.reshape(-1, 3),
        scene.characters["smoothed"][scene.characters["slot"] != scene.slot],
    )
    pinheads = smoothed + units(smoothed) * _PIN_HEIGHT  # the arrivals lie on the same path, and would hide it
    sketch.lines(smoothed, pinheads, 0.015, CYAN)
    for points, radius, colour in ((arrivals, 0.04, YELLOW), (pinheads, 0.07, CYAN)):
        sketch.lines(points, points, radius * 1.3, NIGHT, _MARKER_EDGE)
        sketch.lines(points, points, radius, colour, _MARKER)
