"""The rows of the HUD's left column that say what is at stake now: a held zone, the crown and the leader's bounty."""

import math
from collections.abc import Callable, Iterator
from string import ascii_uppercase

from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.prizes import zones_held
from game.client.frame import Scene
from game.sim.limits import TICK
from game.sim.prizes.state import CrownPhase
from game.view.hud.drawing import symbols
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, PANEL, faded
from game.view.hud.drawing.widgets import MARGIN, SMALL, name_of
from game.view.hud.layout import COLUMN_WIDTH, GAP
from game.view.prizes.signs import crown_sign, wanted_sign
from game.view.render.palette import RICH_CARGO

_ROW_HEIGHT = 23.0

_Row = tuple[Callable[[Canvas, float, float, float], None], str, str]  # a sign, what it is, and what it pays


def draw_prizes(canvas: Canvas, scene: Scene, top: float) -> float:
    """A part of the left column."""
    if scene.expedition is None or not (rows := tuple(_rows(scene, scene.expedition))):
        return top
    canvas.stamp(_paint, MARGIN, top, rows)
    return top + _ROW_HEIGHT * len(rows) + 8 + GAP


def _rows(scene: Scene, expedition: ExpeditionFrame) -> Iterator[_Row]:
    crown, scoring = expedition.crown, scene.tuning.match.scoring
    worth = f"{crown.fuel:,} fuel" if crown.fuel else f"{crown.worth:,}"
    if crown.phase == CrownPhase.FALLING:
        yield crown_sign, f"Lands in {max(math.ceil((crown.lands - expedition.tick) * TICK), 1)} s", worth
    elif crown.is_loose:
        yield crown_sign, "Free to take", worth
    elif crown.wearer is not None:
        yield crown_sign, "Take it aboard" if crown.wearer == scene.slot else name_of(scene, crown.wearer), worth
    if (wanted := expedition.wanted) is not None:
        who = "You are wanted" if wanted == scene.slot else f"Wanted: {name_of(scene, wanted)}"
        yield wanted_sign, who, f"{expedition.rules.expedition.bounty.leader:,}"
    if scoring.holding and (held := zones_held(scene)):
        letters = ", ".join(ascii_uppercase[number] for number in held)
        yield _zone_sign, f"Holding {letters}", f"+{scoring.holding * len(held):,} every {scoring.holding_seconds:g} s"


def _zone_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    symbols.crystal_sign(canvas, x, y, radius * 0.7, RICH_CARGO)


def _paint(canvas: Canvas, x: float, y: float, rows: tuple[_Row, ...]) -> None:
    canvas.box(x, y, COLUMN_WIDTH, _ROW_HEIGHT * len(rows) + 8, faded(PANEL, 0.75), corner=10)
    for number, (sign, what, pay) in enumerate(rows):
        middle = y + 4 + _ROW_HEIGHT * (number + 0.5)
        sign(canvas, x + 20, middle, 10.0)
        room = COLUMN_WIDTH - 58 - canvas.text(x + COLUMN_WIDTH - 12, middle, pay, SMALL, GOLD, RIGHT)
        canvas.text(x + 38, middle, canvas.shortened(what, SMALL, room), SMALL, CREAM)
