"""The icons of the crown and of the wanted leader, which the map, the markers and the panels share."""

from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import NIGHT, mixed
from game.view.render.palette import CROWN, ROYAL, WANTED


def crown_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.dot(x, y, radius, CROWN)
    canvas.dot(x, y, radius * 0.88, mixed(ROYAL, NIGHT, 0.35))
    for aside, rise in ((-1.0, 0.34), (0.0, 0.52), (1.0, 0.34)):
        tip_x, tip_y = x + aside * radius * 0.54, y - rise * radius
        canvas.arrow(x + aside * radius * 0.36, y + (0.36 - rise) * radius, radius * 0.72, aside * 0.4, CROWN)
        canvas.dot(tip_x, tip_y, radius * 0.12, CROWN)
    canvas.box(x - radius * 0.48, y + radius * 0.1, radius * 0.96, radius * 0.38, CROWN, corner=radius * 0.08)


def wanted_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """A target."""
    canvas.dot(x, y, radius, NIGHT)
    canvas.ring(x, y, radius * 0.85, radius * 0.22, WANTED)
    canvas.dot(x, y, radius * 0.3, WANTED)
