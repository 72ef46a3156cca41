"""The objective line, at the foot of the window, and the progress of what it asks for."""

from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.objective import Objective, Tone, ZoneReport
from game.sim.expedition.timeline import RoundPhase
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import ALARM, CREAM, DANGER, GOOD, PANEL, WHITE, faded, team_tint
from game.view.hud.drawing.widgets import NORMAL, SMALL, bar
from game.view.hud.layout import (
    GAP,
    foot_middle,
    foot_room,
)
from game.view.render.palette import SHIP, VAULT

_HEIGHT = 32.0
_BAR_WIDTH = 260.0


def draw_objective(canvas: Canvas, goal: Objective, bottom: float) -> float:
    """Returns where the next part of the foot goes."""
    canvas.keep((goal.text, goal.tone, bottom), _paint_objective, goal, bottom - _HEIGHT / 2)
    return bottom - _HEIGHT - GAP


def _paint_objective(canvas: Canvas, goal: Objective, y: float) -> None:
    room = foot_room(canvas) - 30
    size = max(canvas.fitted(goal.text, NORMAL, room), SMALL - 2)
    text, is_urgent = canvas.shortened(goal.text, size, room), goal.tone == Tone.URGENT
    width = canvas.width_of(text, size) + 30
    x = foot_middle(canvas, width)
    canvas.box(x - width / 2, y - _HEIGHT / 2, width, _HEIGHT, ALARM if is_urgent else faded(PANEL, 0.9), corner=16)
    if is_urgent:
        canvas.box(x - width / 2, y - _HEIGHT / 2, width, _HEIGHT, CREAM, corner=16, outline=1.5)
    canvas.text(x, y, text, size, WHITE if is_urgent else GOOD if goal.tone == Tone.GOOD else CREAM, CENTRE)


def draw_progress(
    canvas: Canvas, expedition: ExpeditionFrame, zones: list[ZoneReport], number: int | None, top: float
) -> None:
    """Under the line: the progress of an extraction, or else of capturing the zone that the player stands in."""
    left, zone = (canvas.width - _BAR_WIDTH) / 2, next((zone for zone in zones if zone.number == number), None)
    if expedition.extraction is not None:
        colour = SHIP if expedition.phase >= RoundPhase.ESCAPE else VAULT
        bar(canvas, left, top + 4, _BAR_WIDTH, 8, expedition.extraction, colour)
    elif zone and zone.progress:
        bar(canvas, left, top + 4, _BAR_WIDTH, 8, zone.progress, DANGER if zone.contested else team_tint(zone.claimant))
