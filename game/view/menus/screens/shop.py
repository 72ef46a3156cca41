"""Buying and equipping upgrades. Nothing is predicted: it shows only the server's last `InventoryUpdate`."""

import math

from game.protocol.expedition import Buy, Choose, Equip, InventoryUpdate, MenuAction, SaveStatus
from game.sim.expedition.inventory import Inventory
from game.tuning.upgrades import TIERS, UpgradeTable
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, NIGHT, TRACK
from game.view.hud.drawing.widgets import LARGE, NORMAL, SMALL
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect

_ROWS, _COLUMNS = 8, 2
_SAVE_LABELS = {
    SaveStatus.SAVED: ("Saved", GOOD),
    SaveStatus.SAVING: ("Saving…", MUTED),
    SaveStatus.FAILED: ("Not saved", DANGER),
    SaveStatus.PARTY: ("Party rule: nothing is kept", MUTED),
}


class Shop:
    def __init__(self) -> None:
        self._shelf = 0

    def draw(self, gui: Gui, body: Rect, update: InventoryUpdate, table: UpgradeTable, orders: list[MenuAction]) -> str:
        """Returns a note on whatever has the focus."""
        inventory, keys, per_shelf = update.inventory, list(table.upgrades), _ROWS * _COLUMNS
        _draw_inventory(gui.canvas, body, update, table)
        offered = _draw_offer(gui, body, inventory, table, orders) if inventory.offer else ""
        if (shelves := math.ceil(len(keys) / per_shelf)) > 1:
            names = {shelf: f"{shelf + 1} of {shelves}" for shelf in range(shelves)}
            self._shelf = widgets.choice(
                gui, Rect(body.right - 400, body.bottom - 30, 400, 30), "Shelf", names, self._shelf
            )
        advice = f"Up to {table.equipped} upgrades work at a time. Spending never lowers your score."
        note = offered or update.problem or advice
        top = body.y + (84 if inventory.offer else 42)
        height = (body.bottom - 34 * (shelves > 1) - top) / _ROWS - 4
        for index, key in enumerate(keys[self._shelf * per_shelf :][:per_shelf]):
            column, row = divmod(index, _ROWS)
            place = Rect(body.x, top, body.width, height).column(column, _COLUMNS, 10).below(row, 4)
            note = _draw_upgrade(gui, place, key, inventory, table, orders) or note
        return note


def _draw_inventory(canvas: Canvas, body: Rect, update: InventoryUpdate, table: UpgradeTable) -> None:
    y, inventory = body.y + 18, update.inventory
    x = body.x + canvas.text(body.x, y, f"♦ {inventory.savings.crystals}", LARGE, GOLD) + 10
    x += canvas.text(x, y + 2, "crystals", NORMAL, MUTED) + 22
    text, colour = _SAVE_LABELS[update.safety]
    canvas.text(x, y + 2, text, NORMAL, colour)
    canvas.text(body.right, y + 2, f"{len(inventory.equipped)} of {table.equipped} equipped", NORMAL, CREAM, RIGHT)


def _draw_offer(gui: Gui, body: Rect, inventory: Inventory, table: UpgradeTable, orders: list[MenuAction]) -> str:
    """A zone's reward that the player boarded without picking. Returns a note on the one that has the focus."""
    gui.canvas.text(body.x, body.y + 58, "Pick one, free:", NORMAL, GOOD)
    row, note = Rect(body.x + 140, body.y + 40, body.width - 140, 36), ""
    offer = [key for key in inventory.offer if key in table.upgrades]
    for index, key in enumerate(offer):
        upgrade = table.upgrades[key]
        if widgets.button(gui, row.column(index, len(offer)), upgrade.name, f"pick {key}", ink=GOOD):
            orders.append(Choose(key))
        if gui.focus == f"pick {key}":
            note = upgrade.tiers[min(inventory.tiers.get(key, 0), TIERS - 1)].text
    return note


def _draw_upgrade(
    gui: Gui, place: Rect, key: str, inventory: Inventory, table: UpgradeTable, orders: list[MenuAction]
) -> str:
    canvas, upgrade = gui.canvas, table.upgrades[key]
    tier, price, equipped = inventory.tiers.get(key, 0), inventory.price(key, table), key in inventory.equipped
    displaced = inventory.displaced_by(key, table)
    card = place._replace(width=place.width - 80)
    lit, pressed = gui.touch(f"equip {key}", card, enabled=tier > 0)
    if pressed:
        kept = [other for other in inventory.equipped if other not in (key, displaced)]
        orders.append(Equip(kept if equipped else [*kept, key]))
    widgets.ground(canvas, card, lit)
    x, y = card.x + 20, card.middle[1]
    if equipped:
        canvas.dot(x, y, 12, GOOD)
        canvas.text(x, y, "✓", SMALL, NIGHT, CENTRE)
    else:
        canvas.ring(x, y, 12, 2, CREAM if tier else TRACK)
    canvas.text(x + 19, y - 10, canvas.shortened(upgrade.name, NORMAL, card.width - 104), NORMAL, CREAM)
    for pip in range(TIERS):
        canvas.dot(card.right - 18 - 15 * (TIERS - 1 - pip), y - 10, 5, GOLD if pip < tier else TRACK)
    text = upgrade.tiers[max(tier - 1, 0)].text
    canvas.text(x + 19, y + 12, canvas.shortened(text, 13, card.width - 44), 13, MUTED)

    affordable = price is not None and price <= inventory.savings.crystals
    tag = Rect(place.right - 76, place.y, 76, place.height)
    if widgets.button(gui, tag, "Full" if price is None else f"♦ {price}", f"buy {key}", affordable, GOLD, SMALL):
        orders.append(Buy(key, tier + 1))

    other = table.upgrades.get(displaced or "")
    swap = f" in place of {other.name}" if other else ""
    if gui.focus == f"buy {key}" and price is not None:
        missing = price - inventory.savings.crystals
        wish = f"Buy tier {tier + 1}{swap}" if affordable else f"{missing} more for tier {tier + 1}"
        return f"{wish}: {upgrade.tiers[tier].text}"
    if gui.focus == f"equip {key}":
        if not tier:
            return f"{text}. Buy it, or win it at a zone, to equip it."
        return f"Put {upgrade.name} away" if equipped else f"Equip {upgrade.name}{swap}: {text}"
    return ""
