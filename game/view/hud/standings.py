"""Who is winning: the leaders in a corner, the whole scoreboard, and the results of a round."""

from game.client.frame import Scene
from game.protocol.messages import Player
from game.view.hud.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.style import CREAM, GOLD, MUTED, SHEET, VEIL, WHITE, faded, team_ink, team_tint
from game.view.hud.widgets import HUGE, MARGIN, NORMAL, SMALL, clock, panel

_BOARD_WIDTH = 720.0
_BOARD_ROWS = 14
_ROW_HEIGHT = 29.0
_COLUMNS = (("Score", 410), ("Zones", 480), ("Kills", 545), ("Deaths", 620), ("Ping", 692))  # with their right edges


def ranked(scene: Scene, most: int) -> list[tuple[int, Player]]:
    """The best players and their ranks. The player is always among them, if need be in the last row."""
    rows = list(enumerate(scene.players.values(), start=1))
    own = [(rank, player) for rank, player in rows[most:] if player.slot == scene.slot]
    return rows[: most - len(own)] + own


def verdict(scene: Scene) -> str:
    best = max((player.score for player in scene.players.values()), default=0)
    winners = [player for player in scene.players.values() if player.score == best]
    if len(winners) != 1:
        return "A draw"
    return "You win!" if winners[0].slot == scene.slot else f"{winners[0].name} wins"


def draw_leaders(canvas: Canvas, scene: Scene) -> None:
    rows = ranked(scene, 4)
    canvas.box(MARGIN, MARGIN - 3, 220, 25 * len(rows) + 10, VEIL, corner=10)
    for row, (rank, player) in enumerate(rows):
        y, own = MARGIN + 14.5 + 25 * row, player.slot == scene.slot
        if own:
            canvas.box(MARGIN + 4, y - 12, 212, 24, faded(WHITE, 0.16), corner=7)
        canvas.text(MARGIN + 20, y, str(rank), SMALL, MUTED, CENTRE)
        canvas.dot(MARGIN + 41, y, 5, team_tint(player.team))
        canvas.text(MARGIN + 53, y, canvas.shortened(player.name, SMALL, 115), SMALL, GOLD if own else CREAM)
        canvas.text(MARGIN + 208, y, str(player.score), NORMAL if own else SMALL, GOLD if own else CREAM, RIGHT)


def draw_scoreboard(canvas: Canvas, scene: Scene) -> tuple[float, float]:
    """Returns its top and bottom."""
    rows = ranked(scene, _BOARD_ROWS)
    height = 54 + _ROW_HEIGHT * len(rows)
    x, top = (canvas.width - _BOARD_WIDTH) / 2, max((canvas.height - height) / 2, 160.0)
    panel(canvas, x, top, _BOARD_WIDTH, height, f"{len(scene.players)} playing", SHEET)
    for heading, edge in _COLUMNS:
        canvas.text(x + edge, top + 21, heading, SMALL, MUTED, RIGHT)
    for row, (rank, player) in enumerate(rows):
        y, own = top + 56 + _ROW_HEIGHT * row, player.slot == scene.slot
        if own or row % 2 == 0:
            canvas.box(x + 8, y - 14, _BOARD_WIDTH - 16, 28, faded(GOLD, 0.22) if own else faded(WHITE, 0.05), corner=8)
        canvas.text(x + 30, y, str(rank), NORMAL, MUTED, CENTRE)
        canvas.dot(x + 60, y, 6, team_tint(player.team))
        canvas.text(x + 76, y, canvas.shortened(player.name, NORMAL, 270), NORMAL, team_ink(player.team))
        values = player.score, player.captures, player.kills, player.deaths, "bot" if player.bot else player.ping_ms
        for (heading, edge), value in zip(_COLUMNS, values, strict=True):
            canvas.text(x + edge, y, str(value), NORMAL, GOLD if heading == "Score" else CREAM, RIGHT)
    return top, top + height


def draw_results(canvas: Canvas, scene: Scene, seconds_left: float) -> None:
    canvas.box(0, 0, canvas.width, canvas.height, VEIL)
    top, bottom = draw_scoreboard(canvas, scene)
    x = canvas.width / 2
    canvas.text(x, top - 92, "THE ROUND IS OVER", SMALL, MUTED, CENTRE)
    canvas.text(x, top - 50, canvas.shortened(verdict(scene), HUGE, canvas.width - 80), HUGE, GOLD, CENTRE)
    canvas.text(x, bottom + 32, f"Next planet in {clock(seconds_left)}", NORMAL, CREAM, CENTRE)
