"""The traversal probe: the rays that it cast, what it measured, and why a move was or was not chosen."""

from game.core.vec import cross, unit, vec
from game.sim.character.probe_result import ProbeResult, ProbeVerdict
from game.tuning.traversal import Traversal
from game.view.effects.immediate_draw import PEN, ImmediateDraw
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, GOOD, MUTED, WHITE, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL, panel

WIDTH, HEIGHT = 330.0, 222.0
_LEDGE_HALF_WIDTH = 0.6


def explain(probe: ProbeResult, traversal: Traversal) -> tuple[str, str]:
    """What was decided, and why."""
    row = traversal.moves[probe.row].name.capitalize() if probe.verdict >= ProbeVerdict.NO_MOVE else ""
    return {
        ProbeVerdict.NO_OBSTACLE: ("No obstacle", "Nothing is within reach ahead"),
        ProbeVerdict.GLANCING: ("Glancing", f"More than {traversal.max_angle_degrees:.0f}° from head-on"),
        ProbeVerdict.NO_LEDGE: ("No ledge", "Too high, or no top to stand on"),
        ProbeVerdict.NO_MOVE: (row, "The table's row says to do nothing"),
        ProbeVerdict.NO_ROOM: (row, "Refused: there is no room for it"),
        ProbeVerdict.CHOSEN: (row, "Chosen: it fits, and the way is clear"),
    }[ProbeVerdict(probe.verdict)]


def draw_rays(sketch: ImmediateDraw, probe: ProbeResult) -> None:
    rays = probe.rays[: probe.ray_count]
    hits, misses = rays[rays["hit"]], rays[~rays["hit"]]
    sketch.lines(misses["start"], misses["end"], 0.005, faded(WHITE, 0.6))
    sketch.lines(hits["start"], hits["end"], 0.007, DANGER)
    sketch.lines(hits["end"], hits["end"], 0.03, DANGER, PEN._replace(least_pixels=2.0))
    if probe.verdict >= ProbeVerdict.NO_MOVE:
        front, back = vec(probe.front_ledge), vec(probe.back_ledge)
        along = cross(vec(probe.inward), unit(front)) * _LEDGE_HALF_WIDTH
        sketch.line(back - along, back + along, 0.025, CYAN)
        sketch.line(front - along, front + along, 0.025, GOLD)


def draw_findings(canvas: Canvas, x: float, y: float, probe: ProbeResult, traversal: Traversal) -> None:
    panel(canvas, x, y, WIDTH, HEIGHT, "Traversal probe")
    canvas.text(x + WIDTH - 16, y + 21, "in the air" if probe.airborne else "on the ground", SMALL, MUTED, RIGHT)
    decision, reason = explain(probe, traversal)
    colour = {ProbeVerdict.CHOSEN: GOOD, ProbeVerdict.NO_OBSTACLE: CREAM}.get(ProbeVerdict(probe.verdict), DANGER)
    canvas.text(x + 16, y + 48, canvas.shortened(decision, NORMAL, WIDTH - 32), NORMAL, colour)
    canvas.text(x + 16, y + 71, reason, SMALL)

    met, measured = probe.verdict > ProbeVerdict.NO_OBSTACLE, probe.verdict >= ProbeVerdict.NO_MOVE
    measures = (
        ("Speed", f"{probe.speed:.1f} m/s", True),
        ("Angle", f"{probe.angle_degrees:.0f}°", met),
        ("Distance", f"{probe.distance:z.2f} m", met),
        ("Gap", f"{probe.gap:z.2f} m", measured),
        ("Height", f"{probe.height:z.2f} m", measured),
        ("Depth", f"{probe.depth:z.2f} m", measured),
        ("Drop", f"{probe.drop:z.2f} m", measured),
        ("Headroom", f"{probe.headroom:z.2f} m", measured),
    )
    for index, (name, value, known) in enumerate(measures):
        left, line = x + 16 + 157 * (index // 4), y + 102 + 22 * (index % 4)
        canvas.text(left, line, name, SMALL, MUTED)
        canvas.text(left + 141, line, value if known else "-", SMALL, CREAM, RIGHT)
    left = x + 16
    for tint, meaning in ((DANGER, "Ray hit"), (GOLD, "Front ledge"), (CYAN, "Back ledge")):
        canvas.dot(left + 5, y + 200, 5, tint)
        left += canvas.text(left + 15, y + 200, meaning, SMALL, tint) + 29
