"""The HUD's part in an orbit: the warning to whoever is in the lane, and the owner's dial and sign on the map."""

import math

from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.view.croquet.balls import own_balls, threat_to_player
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, NIGHT, VEIL, faded
from game.view.hud.drawing.widgets import MARGIN, SMALL
from game.view.hud.notices.board import Notice, Notices, Rank

_DIAL_RADIUS = 15.0
_DIAL_INSET = 132.0  # from the right margin, beside the ammunition


def warn_of_ball(notices: Notices, scene: Scene) -> None:
    if scene.hud.respawn_seconds is None and (ball := threat_to_player(scene)):
        text = f"{'Your ball is coming round' if ball.is_own else 'A ball is coming round'}. Step out of the hoops"
        notices.hold(
            Notice(Rank.WARNING, text, "", GOLD if ball.is_own else DANGER, towards=ball.upstream(whereabouts(scene)))
        )


def draw_dial(canvas: Canvas, scene: Scene) -> None:
    """The planet, with each of the player's balls on its way round from the top, and the seconds until one lands."""
    if not (balls := own_balls(scene)):
        return
    x, y = canvas.width - MARGIN - _DIAL_INSET, canvas.height - MARGIN - 24
    canvas.dot(x, y, _DIAL_RADIUS, VEIL)
    canvas.ring(x, y, _DIAL_RADIUS, 1.5, faded(CREAM, 0.7))
    canvas.line(x, y - _DIAL_RADIUS - 4, x, y - _DIAL_RADIUS + 3, 2.5, GOLD)
    soonest = min(balls, key=lambda ball: ball.lands_in)
    seconds = str(math.ceil(soonest.lands_in)) if soonest.lands_in > 0.0 else "!"
    canvas.text(x, y, seconds, SMALL, GOLD if soonest.is_warning else CREAM, CENTRE)
    for ball in balls:
        angle = ball.angle_of(ball.position)
        ball_sign(canvas, x + _DIAL_RADIUS * math.sin(angle), y - _DIAL_RADIUS * math.cos(angle), 4.0)


def ball_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.dot(x, y, radius + 1.2, NIGHT)
    canvas.dot(x, y, radius, DANGER)
    canvas.line(x - 0.6 * radius, y, x + 0.6 * radius, y, 0.5 * radius, CREAM)
