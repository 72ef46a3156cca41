"""The bottom of the screen: the upgrades in force, and the offer that follows a capture."""

from game.client.expedition.frame import ExpeditionFrame
from game.sim.expedition.inventory import Inventory
from game.tuning.upgrades import TIERS, UpgradeTable
from game.view.effects.batch import Colour
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, GOOD, MUTED, PANEL, TRACK, VEIL, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL, keycap
from game.view.hud.inventory import RISK
from game.view.input.bindings import PICKS, Labels

_FINE = 13  # a size of text
_LEFT_CORNER, _RIGHT_CORNER = 322.0, 186.0  # the widths of health and ammunition
_SIDE_PANELS = 272.0
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 218.0, 96.0, 8.0
_PIP_SPACING = 9.0


def draw_equipped(canvas: Canvas, expedition: ExpeditionFrame) -> None:
    canvas.keep((expedition.inventory_update, expedition.rules), _paint_equipped, expedition)


def draw_offer(canvas: Canvas, expedition: ExpeditionFrame, labels: Labels) -> None:
    if expedition.inventory_update.inventory.offer:
        key = expedition.inventory_update, expedition.rules, [labels[pick] for pick in PICKS]
        canvas.keep(key, _paint_offer, expedition, labels)


def _paint_equipped(canvas: Canvas, expedition: ExpeditionFrame) -> None:
    inventory, catalogue = expedition.inventory_update.inventory, expedition.rules.catalogue
    keys = [key for key in inventory.equipped if key in catalogue.upgrades]
    if not keys:
        return
    room, padding = canvas.width - _LEFT_CORNER - _RIGHT_CORNER, 24 + TIERS * _PIP_SPACING
    names = [canvas.shortened(catalogue.upgrades[key].name, _FINE, room / len(keys) - padding - _GAP) for key in keys]
    widths = [canvas.width_of(name, _FINE) + padding for name in names]
    x, y = max((canvas.width - sum(widths) - _GAP * (len(keys) - 1)) / 2, _LEFT_CORNER), canvas.height - 33
    for key, name, width in zip(keys, names, widths, strict=True):
        tier, saved = inventory.tiers.get(key, 0), inventory.savings.tiers.get(key, 0)
        canvas.box(x, y - 12, width, 24, faded(PANEL, 0.85), corner=12)
        if tier > saved:
            canvas.box(x, y - 12, width, 24, RISK, corner=12, outline=1.4)
        canvas.text(x + 11, y, name, _FINE, RISK if tier > saved else CREAM)
        _draw_pips(canvas, x + width - 12, y, [GOOD] * saved + [RISK] * (tier - saved))
        x += width + _GAP


def _paint_offer(canvas: Canvas, expedition: ExpeditionFrame, labels: Labels) -> None:
    inventory, catalogue = expedition.inventory_update.inventory, expedition.rules.catalogue
    offer = [(pick, key) for pick, key in zip(PICKS, inventory.offer, strict=False) if key in catalogue.upgrades]
    if not offer:
        return
    width = min(_CARD_WIDTH, (canvas.width - 2 * _SIDE_PANELS) / len(offer) - _GAP)
    left, top = (canvas.width - len(offer) * (width + _GAP) + _GAP) / 2, canvas.height - 78 - _CARD_HEIGHT
    heading = "Pick an upgrade" + (f" ({inventory.offers_waiting} more to come)" if inventory.offers_waiting else "")
    span = canvas.width_of(heading, SMALL) + 24
    canvas.box((canvas.width - span) / 2, top - 28, span, 23, VEIL, corner=12)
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
