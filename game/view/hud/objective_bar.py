"""The top of the screen: the time left, the round's next phase, the zones, and what to do now."""

from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.objective import Objective, Tone, ZoneReport, seconds_until
from game.client.frame import Scene
from game.sim.expedition.timeline import RoundPhase
from game.sim.rules.zone_state import NO_TEAM
from game.view.hud.drawing import symbols
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, NIGHT, WHITE, colour_of, faded, team_tint
from game.view.hud.drawing.widgets import HUGE, LARGE, NORMAL, SMALL, bar, clock, pill, team_of
from game.view.render.palette import SHIP, VAULT

_NEXT_PHASES = {
    RoundPhase.LANDING: "Checkpoints open in",
    RoundPhase.BANKING: "Quake in",
    RoundPhase.TREMORS: "Collapse in",
    RoundPhase.COLLAPSE: "Ship lands, checkpoints close in",
}
_SOON_SECONDS = 15.0
_ALARM = colour_of(0xC01438)
_OBJECTIVE_Y, _PROGRESS_Y = 140.0, 165.0


def draw_objective_bar(
    canvas: Canvas, scene: Scene, zones: list[ZoneReport], goal: Objective | None, now: float
) -> None:
    """A spectator who follows nobody has no goal."""
    expedition, x = scene.expedition, canvas.width / 2
    if expedition is None:
        canvas.text(x, 36, "Practice range", LARGE, CREAM, CENTRE)
        if goal:
            pill(canvas, x, 72, goal.text, NORMAL)
        return
    _draw_clock(canvas, expedition)
    team = team_of(scene, scene.slot)
    for index, zone in enumerate(zones):
        place = x + (index - (len(zones) - 1) / 2) * 40
        symbols.zone_badge(canvas, place, 97, 16, zone, 1.0, now)
        if zone.owner != NO_TEAM:
            canvas.dot(place + 12, 108, 8, WHITE if zone.owner == team else NIGHT)
            symbols.team_sign(canvas, place + 12, 108, 4.5, zone.owner)
    if goal and scene.hud.respawn_seconds is None:
        _draw_objective(canvas, goal)


def _draw_clock(canvas: Canvas, expedition: ExpeditionFrame) -> None:
    x, phase = canvas.width / 2, expedition.phase
    if phase in _NEXT_PHASES:
        seconds = seconds_until(expedition, RoundPhase(phase + 1))
        caption, is_soon = f"{_NEXT_PHASES[phase]} {clock(seconds)}", seconds < _SOON_SECONDS
    else:
        caption, is_soon = "until the ship leaves", True
    left = clock(seconds_until(expedition, RoundPhase.OVER))
    canvas.text(x, 29, left, HUGE, CREAM if phase in _NEXT_PHASES else GOLD, CENTRE)
    pill(canvas, x, 63, caption, SMALL, GOLD if is_soon else CREAM)


def _draw_objective(canvas: Canvas, goal: Objective) -> None:
    x = canvas.width / 2
    if goal.tone == Tone.URGENT:
        width = canvas.width_of(goal.text, NORMAL) + 30
        canvas.box(x - width / 2, _OBJECTIVE_Y - 16, width, 32, _ALARM, corner=16)
        canvas.box(x - width / 2, _OBJECTIVE_Y - 16, width, 32, CREAM, corner=16, outline=1.5)
        canvas.text(x, _OBJECTIVE_Y, goal.text, NORMAL, WHITE, CENTRE)
    else:
        pill(canvas, x, _OBJECTIVE_Y, goal.text, NORMAL, GOOD if goal.tone == Tone.GOOD else CREAM)


def draw_progress(canvas: Canvas, expedition: ExpeditionFrame, zones: list[ZoneReport], number: int | None) -> None:
    """Draw the progress of an extraction, or else of capturing the zone that the player stands in."""
    x, zone = canvas.width / 2, next((zone for zone in zones if zone.number == number), None)
    if expedition.extraction is not None:
        colour = SHIP if expedition.phase >= RoundPhase.ESCAPE else VAULT
        bar(canvas, x - 130, _PROGRESS_Y, 260, 9, expedition.extraction, colour)
        canvas.ring(x, canvas.height / 2, 44, 4, faded(colour, 0.85), expedition.extraction)
    elif zone and zone.progress:
        bar(canvas, x - 130, _PROGRESS_Y, 260, 9, zone.progress, DANGER if zone.contested else team_tint(zone.claimant))
