"""The build on the HUD: a list above the weapon, with its free slots and its pairs."""

from game.client.expedition.frame import ExpeditionFrame
from game.sim.expedition.inventory import pairs_of
from game.tuning.upgrades import TIERS
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOOD, MUTED, PAIR, PANEL, TRACK, Colour, faded
from game.view.hud.drawing.widgets import MARGIN
from game.view.hud.panels.inventory import RISK

FINE = 13  # a size of text

_PIP_SPACING = 9.0
PIPS_WIDTH = TIERS * _PIP_SPACING
_ROW, _NAME_WIDTH = 22.0, 130.0
_MOST_PAIRS = 3


def draw_equipped(canvas: Canvas, expedition: ExpeditionFrame, bottom: float) -> None:
    """A list that grows up the window's right edge."""
    canvas.keep((expedition.inventory_update, expedition.rules, bottom), _paint_equipped, expedition, bottom)


def draw_pips(canvas: Canvas, last_x: float, y: float, lit: list[Colour]) -> None:
    for tier, colour in enumerate((lit + [TRACK] * TIERS)[:TIERS]):
        canvas.dot(last_x - (TIERS - 1 - tier) * _PIP_SPACING, y, 3.2, colour)


def _paint_equipped(canvas: Canvas, expedition: ExpeditionFrame, bottom: float) -> None:
    inventory, catalogue = expedition.inventory_update.inventory, expedition.rules.catalogue
    working, right, y = inventory.working, canvas.width - MARGIN + 2, bottom - _ROW / 2
    if not working:
        return
    for key in reversed(working):
        name = canvas.shortened(catalogue.name_of(key), FINE, _NAME_WIDTH)
        width = canvas.width_of(name, FINE) + 24 + PIPS_WIDTH
        tier, saved = inventory.tiers.get(key, 0), inventory.savings.tiers.get(key, 0)
        canvas.box(right - width, y - 10, width, 20, faded(PANEL, 0.85), corner=10)
        if tier > saved:
            canvas.box(right - width, y - 10, width, 20, RISK, corner=10, outline=1.4)
        canvas.text(right - width + 11, y, name, FINE, RISK if tier > saved else CREAM)
        draw_pips(canvas, right - 12, y, [GOOD] * saved + [RISK] * (tier - saved))
        y -= _ROW
    pairs = [pair.name for pair in pairs_of(working, catalogue)]
    if len(pairs) > _MOST_PAIRS:
        pairs[_MOST_PAIRS - 1 :] = [f"{len(pairs) - _MOST_PAIRS + 1} more pairs"]
    rows = [(name, PAIR) for name in reversed(pairs)]
    if resting := len(inventory.equipped) - len(working):
        rows.append((f"{resting} resting", MUTED))
    elif (free := inventory.slots - len(working)) > 0:
        rows.append((f"{free} free slot{'s' * (free > 1)}", MUTED))
    for text, colour in rows:
        shown = canvas.shortened(text, FINE, _NAME_WIDTH)
        width = canvas.width_of(shown, FINE) + 22
        canvas.box(right - width, y - 10, width, 20, faded(PANEL, 0.85), corner=10)
        canvas.text(right - 11, y, shown, FINE, colour, RIGHT)
        y -= _ROW
