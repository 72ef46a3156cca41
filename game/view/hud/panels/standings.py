"""Who is winning: the leaders in a corner, and the table that the scoreboard shares with the results."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.client.frame import Scene
from game.protocol.messages import Leaver, Player
from game.sim.rules.teams import Sides, suit_of
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import (
    CREAM,
    GOLD,
    MUTED,
    PANEL,
    WHITE,
    Colour,
    faded,
    team_ink,
    team_tint,
)
from game.view.hud.drawing.widgets import MARGIN, NORMAL, SMALL
from game.view.hud.layout import (
    COLUMN_RIGHT,
    COLUMN_WIDTH,
    GAP,
)

ROW_HEIGHT = 29.0
_LEADERS, _LEADER_HEIGHT = 3, 23.0

Cells = Sequence[int | str | tuple[str, Colour]]


class Entry(NamedTuple):
    """A player in a table."""

    name: str
    team: int
    slot: int | None  # None if they have left
    points: int
    cells: Cells


class StandingsRow(NamedTuple):
    """A player's row, or a team's if `entry` is None."""

    rank: int
    team: int
    points: int
    entry: Entry | None = None


def entries_of(scene: Scene) -> list[Entry]:
    """The round's scoreboard, the best first. Those who have left keep their place in it."""
    entries = [_entry(player, slot, "bot" if player.bot else player.ping_ms) for slot, player in scene.players.items()]
    entries += [_entry(leaver, None, "") for leaver in scene.leavers.best]
    return sorted(entries, key=lambda entry: -entry.points)


def team_totals(scene: Scene) -> dict[int, int]:
    """The best first, with what leavers earned. There are none in a free-for-all."""
    if _mode(scene) == Sides.FREE_FOR_ALL:
        return {}
    totals = Counter(dict(scene.leavers.teams))
    for player in scene.players.values():
        totals[player.team] += player.score
    return dict(totals.most_common())


def lines_of(entries: list[Entry], teams: dict[int, int]) -> list[StandingsRow]:
    """Everyone, under their `teams` if any."""
    if not teams:
        return _ranked(entries)
    lines = []
    for rank, (team, total) in enumerate(teams.items(), start=1):
        lines += [StandingsRow(rank, team, total), *_ranked([entry for entry in entries if entry.team == team])]
    return lines


def best_of(entries: list[Entry], own_slot: int, most: int) -> list[StandingsRow]:
    """The player is always among them, if need be in the last row."""
    lines = _ranked(entries)
    own = [line for line in lines[most:] if line.entry and line.entry.slot == own_slot][:1]
    return lines[: most - len(own)] + own


def draw_leaders(canvas: Canvas, scene: Scene, top: float) -> float:
    """A part of the left column. A crew has its fuel there instead."""
    if _mode(scene) == Sides.CO_OPERATIVE:
        return top
    canvas.keep((scene.players, scene.leavers, scene.slot, _mode(scene), top), _paint_leaders, scene, top)
    rows = min(len(team_totals(scene)) or _LEADERS, _LEADERS)
    return top + rows * _LEADER_HEIGHT + 8 + GAP


def _paint_leaders(canvas: Canvas, scene: Scene, top: float) -> None:
    own_team = scene.players[scene.slot].team if scene.slot in scene.players else None
    if _mode(scene) == Sides.TEAMS:
        teams = [StandingsRow(rank, *total) for rank, total in enumerate(team_totals(scene).items(), start=1)]
        behind = [line for line in teams[_LEADERS:] if line.team == own_team]
        lines = teams[: _LEADERS - len(behind)] + behind
    else:
        lines = best_of(entries_of(scene), scene.slot, _LEADERS)
    canvas.box(MARGIN, top, COLUMN_WIDTH, _LEADER_HEIGHT * len(lines) + 8, faded(PANEL, 0.75), corner=10)
    for row, (rank, team, points, entry) in enumerate(lines):
        y, own = top + 4 + _LEADER_HEIGHT * (row + 0.5), entry.slot == scene.slot if entry else team == own_team
        left = entry is not None and entry.slot is None
        ink = GOLD if own else MUTED if left else CREAM
        if own:
            canvas.box(MARGIN + 4, y - 11, COLUMN_WIDTH - 8, 22, faded(WHITE, 0.16), corner=7)
        canvas.text(MARGIN + 20, y, str(rank), SMALL, MUTED, CENTRE)
        if not left:
            canvas.dot(MARGIN + 41, y, 5, team_tint(team))
        room = COLUMN_WIDTH - 70 - canvas.text(COLUMN_RIGHT - 12, y, str(points), NORMAL if own else SMALL, ink, RIGHT)
        canvas.text(MARGIN + 53, y, canvas.shortened(entry.name if entry else suit_of(team), SMALL, room), SMALL, ink)


def draw_table(
    canvas: Canvas,
    place: tuple[float, float, float],
    headings: Sequence[str],
    lines: list[StandingsRow],
    own_slot: int,
    ranked_by: int,
) -> None:
    """`place` is the left, the headings' height and the width."""
    x, top, width = place
    spacing = width * min(0.11, 0.66 / len(headings))
    edges = [x + width - 20 - spacing * column for column in reversed(range(len(headings)))]
    size = min(canvas.fitted(heading, SMALL, spacing - 12) for heading in headings)
    for heading, edge in zip(headings, edges, strict=True):
        canvas.text(edge, top, heading, size, MUTED, RIGHT)
    for row, (rank, team, points, entry) in enumerate(lines):
        y = top + 31 + ROW_HEIGHT * row
        if entry is None:
            canvas.box(x, y - 14, width, 28, faded(team_tint(team), 0.4), corner=8)
            canvas.text(x + 14, y, f"Team {suit_of(team)}", NORMAL)
            canvas.text(edges[ranked_by], y, str(points), NORMAL, CREAM, RIGHT)
            continue
        own, room = entry.slot == own_slot, edges[0] - x - 140
        if own or row % 2 == 0:
            canvas.box(x, y - 14, width, 28, faded(GOLD, 0.22) if own else faded(WHITE, 0.05), corner=8)
        canvas.text(x + 22, y, str(rank), NORMAL, MUTED, CENTRE)
        if entry.slot is None:  # no colour: in a free-for-all it has passed to someone else
            canvas.text(x + 68, y, f"{canvas.shortened(entry.name, NORMAL, room - 50)} (left)", NORMAL, MUTED)
        else:
            canvas.dot(x + 52, y, 6, team_tint(team))
            canvas.text(x + 68, y, canvas.shortened(entry.name, NORMAL, room), NORMAL, team_ink(team))
        for column, (cell, edge) in enumerate(zip(entry.cells, edges, strict=True)):
            text, colour = cell if isinstance(cell, tuple) else (str(cell), GOLD if column == ranked_by else CREAM)
            canvas.text(edge, y, text, canvas.fitted(text, NORMAL, spacing - 6), colour, RIGHT)


def _entry(row: Player | Leaver, slot: int | None, ping: int | str) -> Entry:
    return Entry(row.name, row.team, slot, row.score, (row.score, row.captures, row.kills, row.deaths, ping))


def _ranked(entries: list[Entry]) -> list[StandingsRow]:
    """Equals share a place, so nobody begins a round in the last."""
    places: dict[int, int] = {}
    return [
        StandingsRow(places.setdefault(entry.points, rank), entry.team, entry.points, entry)
        for rank, entry in enumerate(entries, 1)
    ]


def _mode(scene: Scene) -> Sides:
    return scene.expedition.mode if scene.expedition else Sides.FREE_FOR_ALL
