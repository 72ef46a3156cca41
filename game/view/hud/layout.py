"""Where the HUD's parts go, in the canvas's units. The middle of the window and the sky above it stay clear.

    +--------+----------------------+--------+
    | left   |                      |    map |
    | column |                      |   feed |
    |        |      the world       |        |
    | chat   |                      |        |
    |        +----------------------+  build |
    | cargo  |  notice, card        | weapon |
    | health |  objective           |   ammo |
    +--------+----------------------+--------+

The left column is a stack that grows down, and the foot is one that grows up. A part of either is given the edge to
start from, and returns the edge that it leaves for the next.
"""

from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.widgets import MARGIN

GAP = 6.0  # between two parts of a stack
COLUMN_TOP, COLUMN_WIDTH = MARGIN - 4, 264.0
COLUMN_RIGHT = MARGIN + COLUMN_WIDTH
FOOT_MARGIN = 16.0
TIMELINE_HEIGHT, TOOLBAR_HEIGHT = 22.0, 90.0  # of a replay's controls, along the window's bottom
ABOVE_AMMUNITION = 80.0  # from the window's bottom

_HEALTH_WIDTH, _AMMUNITION_WIDTH = 322.0, 190.0
_WIDEST_FOOT = 720.0


def foot_room(canvas: Canvas) -> float:
    """The width between the panels of the bottom corners."""
    return min(canvas.width - _HEALTH_WIDTH - _AMMUNITION_WIDTH, _WIDEST_FOOT)


def foot_middle(canvas: Canvas, width: float) -> float:
    """The window's middle, or as near to it as something so wide can be while it clears the health bar."""
    return max(canvas.width / 2, _HEALTH_WIDTH + width / 2)
