"""The head of the left column: the time left, the round's next phase, the danger and the live zones."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.objective import ZoneReport, seconds_until
from game.client.frame import Scene
from game.sim.expedition.timeline import RoundPhase
from game.sim.rules.zone_state import NO_TEAM
from game.view.hud.drawing import symbols
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, MUTED, NIGHT, PANEL, WHITE, faded
from game.view.hud.drawing.widgets import MARGIN, SMALL, clock, team_of
from game.view.hud.layout import (
    COLUMN_RIGHT,
    COLUMN_WIDTH,
    GAP,
)
from game.view.hud.panels.danger import PIPS_WIDTH, draw_pips, rating_of

_COUNTDOWNS = {
    RoundPhase.BANKING: "Checkpoints open in",
    RoundPhase.TREMORS: "Quake in",
    RoundPhase.COLLAPSE: "Collapse in",
    RoundPhase.ESCAPE: "Ship lands, checkpoints close in",
}
_COUNTDOWNS_WITHOUT_CHECKPOINTS = {
    RoundPhase.TREMORS: _COUNTDOWNS[RoundPhase.TREMORS],
    RoundPhase.COLLAPSE: _COUNTDOWNS[RoundPhase.COLLAPSE],
    RoundPhase.ESCAPE: "Ship lands in",
}
_SOON_SECONDS = 15.0
_CLOCK_SIZE, _CLOCK_HEIGHT = 30, 60.0
_BADGE, _BADGE_STEP, _BADGES_IN_A_ROW = 14.0, 35.0, 7


def draw_round_panel(
    canvas: Canvas, scene: Scene, expedition: ExpeditionFrame, zones: list[ZoneReport], top: float, now: float
) -> float:
    """Returns where the next part of the column goes."""
    height = _CLOCK_HEIGHT + _BADGE_STEP * math.ceil(len(zones) / _BADGES_IN_A_ROW) + 2 * bool(zones)
    canvas.box(MARGIN, top, COLUMN_WIDTH, height, faded(PANEL, 0.75), corner=12)
    _draw_clock(canvas, expedition, top)
    rating, is_hunted = rating_of(expedition.rules.planet_danger), scene.slot in expedition.waves
    canvas.stamp(_paint_danger, COLUMN_RIGHT - 10, top + 21, rating, is_hunted)
    team = team_of(scene, scene.slot)
    for index, zone in enumerate(zones):
        row, column = divmod(index, _BADGES_IN_A_ROW)
        x, y = MARGIN + 27 + _BADGE_STEP * column, top + _CLOCK_HEIGHT + _BADGE + _BADGE_STEP * row
        symbols.zone_badge(canvas, x, y, _BADGE, zone, 1.0, now)
        if zone.owner != NO_TEAM:
            canvas.dot(x + 10, y + 10, 7, WHITE if zone.owner == team else NIGHT)
            symbols.team_sign(canvas, x + 10, y + 10, 4.0, zone.owner)
    return top + height + GAP


def _draw_clock(canvas: Canvas, expedition: ExpeditionFrame, top: float) -> None:
    x, phase = MARGIN + 12, expedition.phase
    countdowns = _COUNTDOWNS if expedition.has_checkpoints else _COUNTDOWNS_WITHOUT_CHECKPOINTS
    if coming := next((later for later in countdowns if later > phase), None):
        seconds = seconds_until(expedition, coming)
        caption, is_soon = f"{countdowns[coming]} {clock(seconds)}", seconds < _SOON_SECONDS
    else:
        caption, is_soon = "until the ship leaves", True
    left = clock(seconds_until(expedition, RoundPhase.OVER))
    canvas.text(x, top + 21, left, _CLOCK_SIZE, CREAM if coming else GOLD)
    canvas.text(x, top + 47, caption, canvas.fitted(caption, SMALL, COLUMN_WIDTH - 24), GOLD if is_soon else MUTED)


def _paint_danger(canvas: Canvas, right: float, y: float, rating: int, is_hunted: bool) -> None:
    label, ink = ("Hunted", DANGER) if is_hunted else ("Danger", MUTED)
    canvas.text(right - PIPS_WIDTH - 5, y, label, SMALL, ink, RIGHT)
    draw_pips(canvas, right - PIPS_WIDTH, y, rating)
