"""The upgrades on the HUD: an offer's cards at the foot, and the build above the weapon."""

from game.client.expedition.frame import ExpeditionFrame
from game.sim.expedition.inventory import Inventory
from game.tuning.upgrades import TIERS, UpgradeTable
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, GOOD, MUTED, PANEL, TRACK, VEIL, Colour, faded
from game.view.hud.drawing.widgets import MARGIN, NORMAL, SMALL, keycap
from game.view.hud.layout import GAP
from game.view.hud.panels.inventory import RISK
from game.view.input.bindings import PICKS, Labels

_FINE = 13  # a size of text
_SIDE_PANELS = 272.0
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 218.0, 96.0, 8.0
_HEADING_HEIGHT = 28.0
_PIP_SPACING = 9.0
_ROW, _NAME_WIDTH = 25.0, 150.0


def draw_equipped(canvas: Canvas, expedition: ExpeditionFrame, bottom: float) -> None:
    """A list that grows up the window's right edge."""
    canvas.keep((expedition.inventory_update, expedition.rules, bottom), _paint_equipped, expedition, bottom)


def draw_offer(canvas: Canvas, expedition: ExpeditionFrame, labels: Labels, bottom: float) -> float:
    """Returns where the next part of the foot goes."""
    if not expedition.inventory_update.inventory.offer:
        return bottom
    key = expedition.inventory_update, expedition.rules, [labels[pick] for pick in PICKS], bottom
    canvas.keep(key, _paint_offer, expedition, labels, bottom - _CARD_HEIGHT)
    return bottom - _CARD_HEIGHT - _HEADING_HEIGHT - GAP


def _paint_equipped(canvas: Canvas, expedition: ExpeditionFrame, bottom: float) -> None:
    inventory, catalogue = expedition.inventory_update.inventory, expedition.rules.catalogue
    keys, right = [key for key in inventory.equipped if key in catalogue.upgrades], canvas.width - MARGIN + 2
    for row, key in enumerate(keys):
        name = canvas.shortened(catalogue.upgrades[key].name, _FINE, _NAME_WIDTH)
        y = bottom - _ROW * (len(keys) - row - 0.5)
        width = canvas.width_of(name, _FINE) + 24 + TIERS * _PIP_SPACING
        tier, saved = inventory.tiers.get(key, 0), inventory.savings.tiers.get(key, 0)
        canvas.box(right - width, y - 11, width, 22, faded(PANEL, 0.85), corner=11)
        if tier > saved:
            canvas.box(right - width, y - 11, width, 22, RISK, corner=11, outline=1.4)
        canvas.text(right - width + 11, y, name, _FINE, RISK if tier > saved else CREAM)
        _draw_pips(canvas, right - 12, y, [GOOD] * saved + [RISK] * (tier - saved))


def _paint_offer(canvas: Canvas, expedition: ExpeditionFrame, labels: Labels, top: float) -> None:
    inventory, catalogue = expedition.inventory_update.inventory, expedition.rules.catalogue
    offer = [(pick, key) for pick, key in zip(PICKS, inventory.offer, strict=False) if key in catalogue.upgrades]
    if not offer:
        return
    width = min(_CARD_WIDTH, (canvas.width - 2 * _SIDE_PANELS) / len(offer) - _GAP)
    left = (canvas.width - len(offer) * (width + _GAP) + _GAP) / 2
    heading = "Pick an upgrade" + (f" ({inventory.offers_waiting} more to come)" if inventory.offers_waiting else "")
    span = canvas.width_of(heading, SMALL) + 24
    canvas.box((canvas.width - span) / 2, top - _HEADING_HEIGHT, span, 23, VEIL, corner=12)
    canvas.text(canvas.width / 2, top - 16, heading, SMALL, GOLD, CENTRE)
    for column, (pick, key) in enumerate(offer):
        _draw_card(canvas, left + column * (width + _GAP), top, width, key, labels[pick], inventory, catalogue)


def _draw_card(
    canvas: Canvas, x: float, y: float, width: float, key: str, label: str, inventory: Inventory, table: UpgradeTable
) -> None:
    upgrade, tier = table.upgrades[key], min(inventory.tiers.get(key, 0), TIERS - 1)
    canvas.box(x, y, width, _CARD_HEIGHT, PANEL, corner=12)
    canvas.box(x, y, width, _CARD_HEIGHT, faded(GOLD, 0.8), corner=12, outline=1.4)
    indent = 17 + keycap(canvas, x + 10, y + 20, label)
    size = NORMAL if canvas.width_of(upgrade.name, NORMAL) < width - indent - 8 else SMALL
    canvas.text(x + indent, y + 20, canvas.shortened(upgrade.name, size, width - indent - 8), size, GOLD)
    for row, line in enumerate(canvas.wrapped(upgrade.tiers[tier].text, _FINE, width - 20)[:2]):
        canvas.text(x + 11, y + 44 + 16 * row, line, _FINE, CREAM)
    displaced = inventory.displaced_by(key, table)
    if displaced:
        name = table.upgrades[displaced].name if displaced in table.upgrades else displaced
        canvas.text(x + 11, y + 81, canvas.shortened(f"Replaces {name}", _FINE, width - 20), _FINE, RISK)
    else:
        canvas.text(x + 11, y + 81, f"Tier {tier + 1}" if tier else "New", _FINE, MUTED)
        _draw_pips(canvas, x + width - 15, y + 81, [CREAM] * tier + [GOLD])


def _draw_pips(canvas: Canvas, last_x: float, y: float, lit: list[Colour]) -> None:
    for tier, colour in enumerate((lit + [TRACK] * TIERS)[:TIERS]):
        canvas.dot(last_x - (TIERS - 1 - tier) * _PIP_SPACING, y, 3.2, colour)
