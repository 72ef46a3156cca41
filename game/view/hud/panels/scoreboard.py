"""The scoreboard, and the layout that it shares with the results, which has room for everyone on the fullest server."""

import math
from collections.abc import Sequence

from game.client.frame import Scene
from game.sim.rules.teams import suit_of
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, SHEET, WHITE, faded, team_ink, team_tint
from game.view.hud.drawing.widgets import MARGIN, NORMAL, panel
from game.view.hud.panels.omens import height_of, paint_omens
from game.view.hud.panels.standings import ROW_HEIGHT, StandingsRow, draw_table, entries_of, lines_of, team_totals

_HEADINGS = "Score", "Zones", "Kills", "Deaths", "Ping"
_WIDTH, _WIDEST, _TABLE_WIDTH = 760.0, 1240.0, 500.0  # the last is the least that a whole table needs
_TITLE_HEIGHT, _HEADINGS_HEIGHT = 21.0, 17.0
_LIST_TOP = 54.0  # under the headings and the player's own row
_LEAST_ROW, _LIST_WIDTH = 15.0, 230.0  # the columns are narrower than that only if their rows would be lower than this
_GUTTER = 8.0


def draw_scoreboard(canvas: Canvas, scene: Scene) -> None:
    mode = scene.expedition.mode if scene.expedition else None
    canvas.keep((scene.players, scene.leavers, scene.slot, mode, scene.planet.spec), _paint_scoreboard, scene)


def draw_everyone(
    canvas: Canvas,
    room: tuple[float, float, float, float],
    headings: Sequence[str],
    lines: list[StandingsRow],
    own_slot: int,
    ranked_by: int,
) -> None:
    """As one table, or as two. If those do not fit, the player's own row stands over lists of names and points.

    `room` is the left, the headings' height, the width, and the height from there.
    """
    x, top, width, height = room
    tables = math.ceil(len(lines) / ((height - _HEADINGS_HEIGHT) // ROW_HEIGHT))
    if tables <= 1 or tables * _TABLE_WIDTH <= width:
        for left, span, part in _columns(x, width, lines, max(tables, 1)):
            draw_table(canvas, (left, top, span), headings, part, own_slot, ranked_by)
        return
    players = [line for line in lines if line.entry]
    own = [line for line in players if line.entry and line.entry.slot == own_slot]
    draw_table(canvas, (x, top, width), headings, own or players[:1], own_slot, ranked_by)
    top, height = top + _LIST_TOP, height - _LIST_TOP
    least, most = (math.ceil(len(lines) / (height // row)) for row in (_LEAST_ROW, ROW_HEIGHT))
    count = max(min(int(width // _LIST_WIDTH), most), least)
    row_height = min(height / math.ceil(len(lines) / count), ROW_HEIGHT)
    for left, span, part in _columns(x, width, lines, count):
        for row, line in enumerate(part):
            _draw_listed(canvas, (left, top + row * row_height, span, row_height), line, own_slot, row % 2 == 0)


def _paint_scoreboard(canvas: Canvas, scene: Scene) -> None:
    omens, lines = scene.planet.spec.omens, lines_of(entries_of(scene), team_totals(scene))
    tallest, border = canvas.height - 2 * MARGIN - height_of(omens), _TITLE_HEIGHT + _HEADINGS_HEIGHT + 16
    is_crowded = border + ROW_HEIGHT * len(lines) > tallest
    width = min(canvas.width - 2 * MARGIN, _WIDEST) if is_crowded else _WIDTH
    height = min(border + ROW_HEIGHT * math.ceil(len(lines) / (1 + is_crowded)), tallest)
    x, top = (canvas.width - width) / 2, (canvas.height - height - height_of(omens)) / 2
    panel(canvas, x, top, width, height, f"{len(scene.players)} playing", SHEET)
    room = x + 8, top + _TITLE_HEIGHT, width - 16, height - _TITLE_HEIGHT - 10
    draw_everyone(canvas, room, _HEADINGS, lines, scene.slot, ranked_by=0)
    if omens:
        paint_omens(canvas, canvas.width / 2, top + height + 8, _WIDTH, omens)


def _columns(
    x: float, width: float, lines: list[StandingsRow], count: int
) -> list[tuple[float, float, list[StandingsRow]]]:
    """The left, the width and the lines of each."""
    span, rows = (width + _GUTTER) / count, math.ceil(len(lines) / count)
    return [(x + span * each, span - _GUTTER, lines[rows * each : rows * (each + 1)]) for each in range(count)]


def _draw_listed(
    canvas: Canvas, place: tuple[float, float, float, float], line: StandingsRow, own_slot: int, striped: bool
) -> None:
    (x, top, width, height), (rank, team, points, entry) = place, line
    y, size = top + height / 2, min(round(height * 0.75), round(width / 11), NORMAL)
    if entry is None or entry.slot == own_slot:
        canvas.box(x, top, width, height - 1, faded(GOLD, 0.3) if entry else faded(team_tint(team), 0.45), corner=5)
    elif striped:
        canvas.box(x, top, width, height - 1, faded(WHITE, 0.05), corner=5)
    room = width - 12 - canvas.text(x + width - 4, y, str(points), size, GOLD if entry else CREAM, RIGHT)
    if entry is None:
        canvas.text(x + 4, y, suit_of(team), size)
        return
    indent, ink = size * 2.2, MUTED if entry.slot is None else team_ink(team)
    canvas.text(x + indent - 5, y, str(rank), size, MUTED, RIGHT)
    canvas.text(x + indent, y, canvas.shortened(entry.name, size, room - indent + 4), size, ink)
