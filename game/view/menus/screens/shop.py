"""Buying and equipping upgrades. Nothing is predicted: it shows only the server's last `InventoryUpdate`.

The line under the crystals asks for whatever choice is due. An upgrade leaves the build only when it is pressed.
"""

import math
from typing import NamedTuple

from game.protocol.expedition import Buy, Choose, Decline, Equip, InventoryUpdate, MenuAction, Rest, SaveStatus
from game.sim.expedition.inventory import Inventory, new_pairs, pairs_of
from game.tuning.upgrades import TIERS, Pair, UpgradeTable
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, NIGHT, PAIR, TRACK, Colour, faded
from game.view.hud.drawing.widgets import LARGE, NORMAL, SMALL
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect

_ROWS, _COLUMNS = 8, 2
_FINE = 13  # a size of text
_SAVE_LABELS = {
    SaveStatus.SAVED: ("Saved", GOOD),
    SaveStatus.SAVING: ("Saving…", MUTED),
    SaveStatus.FAILED: ("Not saved", DANGER),
    SaveStatus.PARTY: ("Party rule: nothing is kept", MUTED),
}
_ADVICE = "Later planets have more slots. Spending never lowers your score."


class _Wish(NamedTuple):
    """An upgrade for which the player has yet to make room."""

    key: str
    is_offered: bool  # and not yet theirs


class Shop:
    def __init__(self) -> None:
        self._shelf = 0
        self._wish: _Wish | None = None

    def draw(self, gui: Gui, body: Rect, update: InventoryUpdate, table: UpgradeTable, orders: list[MenuAction]) -> str:
        """Returns a note on whatever has the focus."""
        inventory, per_shelf, wish = update.inventory, _ROWS * _COLUMNS, self._wish
        if wish and (not inventory.needs_room(wish.key) or (wish.is_offered and wish.key not in inventory.offer)):
            self._wish = None
        keys = list(
            dict.fromkeys([*table.upgrades, *inventory.equipped])
        )  # one from another catalogue holds a slot too
        _draw_inventory(gui.canvas, body, update)
        asked = self._draw_question(gui, Rect(body.x, body.y + 38, body.width, 32), inventory, table, orders)
        if (shelves := math.ceil(len(keys) / per_shelf)) > 1:
            names = {shelf: f"{shelf + 1} of {shelves}" for shelf in range(shelves)}
            place = Rect(body.right - 400, body.bottom - 30, 400, 30)
            self._shelf = widgets.choice(gui, place, "Shelf", names, min(self._shelf, shelves - 1))
        note, top = asked or update.problem or _ADVICE, body.y + 76
        height = (body.bottom - 34 * (shelves > 1) - top) / _ROWS - 4
        for index, key in enumerate(keys[self._shelf * per_shelf * (shelves > 1) :][:per_shelf]):
            column, row = divmod(index, _ROWS)
            place = Rect(body.x, top, body.width, height).column(column, _COLUMNS, 10).below(row, 4)
            card, tag = place._replace(width=place.width - 80), place._replace(x=place.right - 76, width=76)
            note = self._draw_card(gui, card, key, inventory, table, orders) or note
            note = self._draw_price(gui, tag, key, inventory, table, orders) or note
        return note

    def _draw_question(
        self, gui: Gui, line: Rect, inventory: Inventory, table: UpgradeTable, orders: list[MenuAction]
    ) -> str:
        canvas, y, button = gui.canvas, line.middle[1], line._replace(x=line.right - 170, width=170)
        if inventory.surplus:
            canvas.text(
                line.x, y, f"The next planet has fewer slots. Choose {inventory.surplus} to rest.", NORMAL, GOLD
            )
            if widgets.button(gui, button, "Keep those ticked", size=SMALL):
                orders.append(Rest(inventory.contenders[inventory.slots :]))
            return "An upgrade that rests comes back on a planet with more slots."
        if self._wish:
            question = f"No slot is free. Choose what {table.name_of(self._wish.key)} replaces."
            canvas.text(line.x, y, canvas.shortened(question, NORMAL, line.width - 180), NORMAL, GOLD)
            if widgets.button(gui, button, "Not now", size=SMALL) or gui.went_back():
                self._wish = None
            return "You keep what you replace, and can equip it again here."
        if inventory.offer:
            return self._draw_offer(gui, line, inventory, table, orders)
        if pairs := ", ".join(pair.name for pair in pairs_of(inventory.working, table)):
            canvas.text(line.x, y, canvas.shortened(f"Your pairs: {pairs}", SMALL, line.width), SMALL, PAIR)
        else:
            canvas.text(line.x, y, "Equip both upgrades of a pair, and they do something new together.", SMALL, MUTED)
        return ""

    def _draw_offer(
        self, gui: Gui, line: Rect, inventory: Inventory, table: UpgradeTable, orders: list[MenuAction]
    ) -> str:
        """A zone's reward that the player boarded without picking. Returns a note on the one that has the focus."""
        gui.canvas.text(line.x, line.middle[1], "Pick one, free:", NORMAL, GOOD)
        row, note = line._replace(x=line.x + 135, width=line.width - 235), ""
        offer = [key for key in inventory.offer if key in table.upgrades]
        for index, key in enumerate(offer):
            if widgets.button(gui, row.column(index, len(offer)), table.name_of(key), f"pick {key}", ink=GOOD):
                if inventory.needs_room(key):
                    self._wish = _Wish(key, is_offered=True)
                else:
                    orders.append(Choose(key))
            if gui.focus == f"pick {key}":
                note = f"{_text_of(key, inventory.tiers.get(key, 0) + 1, table)}. {_pair_note(key, inventory, table)}"
        if widgets.button(gui, line._replace(x=line.right - 92, width=92), "Decline", size=SMALL):
            orders.append(Decline(inventory.offer))
        return note

    def _draw_card(
        self, gui: Gui, card: Rect, key: str, inventory: Inventory, table: UpgradeTable, orders: list[MenuAction]
    ) -> str:
        order, action = self._effect_of_pressing(key, inventory, table)
        lit, pressed = gui.touch(f"equip {key}", card, enabled=order is not None)
        if pressed and isinstance(order, _Wish):
            self._wish = order
        elif pressed and order and not isinstance(order, _Wish):
            orders.append(order)
        widgets.ground(gui.canvas, card, lit)
        if order and (inventory.surplus or self._wish):
            gui.canvas.box(*card, faded(GOLD, 0.5), corner=11, outline=1.2)
        _paint_card(gui.canvas, card, key, inventory, table)
        return action if gui.focus == f"equip {key}" else ""

    def _effect_of_pressing(
        self, key: str, inventory: Inventory, table: UpgradeTable
    ) -> tuple[MenuAction | _Wish | None, str]:
        """What a press on an upgrade's card would do, if anything, and that in words."""
        name, wish, working = table.name_of(key), self._wish, inventory.working
        if inventory.surplus:
            is_open = key in inventory.contenders
            return (Rest([key]), f"Rest {name}. {_loss(key, inventory.contenders, table)}") if is_open else (None, "")
        if wish:
            order = Choose(wish.key, key) if wish.is_offered else Equip(inventory.build_with(wish.key, key))
            action = f"Replace {name} with {table.name_of(wish.key)}. {_loss(key, [*working, wish.key], table)}"
            return (order, action) if key in working else (None, "")
        pair = _pair_note(key, inventory, table)
        if key in working:
            return Equip([other for other in inventory.equipped if other != key]), f"Put {name} away. {pair}"
        if key not in inventory.tiers:
            return None, f"Buy it, or win it at a zone. {pair}"
        if inventory.needs_room(key):
            return _Wish(key, is_offered=False), f"Swap {name} in. {pair}"
        return Equip(inventory.build_with(key)), f"Equip {name}. {pair}"

    def _draw_price(
        self, gui: Gui, tag: Rect, key: str, inventory: Inventory, table: UpgradeTable, orders: list[MenuAction]
    ) -> str:
        tier, price = inventory.tiers.get(key, 0) + 1, inventory.price(key, table)
        affordable = price is not None and price <= inventory.savings.crystals
        if widgets.button(gui, tag, "Full" if price is None else f"♦ {price}", f"buy {key}", affordable, GOLD, SMALL):
            orders.append(Buy(key, tier))
            if inventory.needs_room(key) and not inventory.surplus:
                self._wish = _Wish(key, is_offered=False)
        if gui.focus != f"buy {key}" or price is None:
            return ""
        verb = f"Buy tier {tier}" if affordable else f"{price - inventory.savings.crystals} more for tier {tier}"
        # The card already says what the first tier does.
        return f"{verb}. {_pair_note(key, inventory, table)}" if tier == 1 else f"{verb}: {_text_of(key, tier, table)}"


def _draw_inventory(canvas: Canvas, body: Rect, update: InventoryUpdate) -> None:
    y, inventory = body.y + 16, update.inventory
    x = body.x + canvas.text(body.x, y, f"♦ {inventory.savings.crystals}", LARGE, GOLD) + 10
    x += canvas.text(x, y + 2, "crystals", NORMAL, MUTED) + 22
    text, colour = _SAVE_LABELS[update.safety]
    canvas.text(x, y + 2, text, NORMAL, colour)
    used = f"{len(inventory.working)} of {inventory.slots} slots on the next planet"
    canvas.text(body.right, y + 2, used, NORMAL, CREAM, RIGHT)


def _paint_card(canvas: Canvas, card: Rect, key: str, inventory: Inventory, table: UpgradeTable) -> None:
    tier, x, y, line = inventory.tiers.get(key, 0), card.x + 20, card.middle[1], card.height / 3.4
    if key in inventory.working:
        canvas.dot(x, y, 12, GOOD)
        canvas.text(x, y, "✓", SMALL, NIGHT, CENTRE)
    else:
        canvas.ring(x, y, 12, 2, GOOD if key in inventory.equipped else CREAM if tier else TRACK)
    is_resting = key in inventory.equipped and key not in inventory.working
    name = f"{table.name_of(key)} (resting)" if is_resting and key not in inventory.contenders else table.name_of(key)
    canvas.text(x + 19, y - line, canvas.shortened(name, SMALL + 1, card.width - 104), SMALL + 1, CREAM)
    for pip in range(TIERS):
        canvas.dot(card.right - 18 - 15 * (TIERS - 1 - pip), y - line, 5, GOLD if pip < tier else TRACK)
    _fine_print(canvas, x + 19, y + 1, card.width - 44, _text_of(key, max(tier, 1), table), MUTED)
    if pairs := _pairs_with(key, inventory, table):
        partners = [table.name_of(pair.partner_of(key)) for pair in pairs]
        is_at_hand = pairs[0].partner_of(key) in inventory.working
        words = f"{pairs[0].name}, with {partners[0]}" if is_at_hand else f"Pairs with {' or '.join(partners[:2])}"
        _fine_print(canvas, x + 19, y + line + 1, card.width - 44, words, PAIR if is_at_hand else faded(MUTED, 0.7))


def _fine_print(canvas: Canvas, x: float, y: float, room: float, text: str, ink: Colour) -> None:
    size = max(canvas.fitted(text, _FINE, room), _FINE - 2)
    canvas.text(x, y, canvas.shortened(text, size, room), size, ink)


def _text_of(key: str, tier: int, table: UpgradeTable) -> str:
    return table.upgrades[key].tiers[min(tier, TIERS) - 1].text if key in table.upgrades else "It does nothing here"


def _pairs_with(key: str, inventory: Inventory, table: UpgradeTable) -> list[Pair]:
    """Those whose other upgrade works come first."""
    pairs = [pair for pair in table.pairs.values() if key in pair.of]
    return sorted(pairs, key=lambda pair: pair.partner_of(key) not in inventory.working)


def _pair_note(key: str, inventory: Inventory, table: UpgradeTable) -> str:
    pair = next(iter(_pairs_with(key, inventory, table)), None)
    return f"With {table.name_of(pair.partner_of(key))}: {pair.text}." if pair else ""


def _loss(key: str, build: list[str], table: UpgradeTable) -> str:
    broken = new_pairs([other for other in build if other != key], build, table)
    return f"Without it, no {' or '.join(pair.name for pair in broken)}." if broken else ""
