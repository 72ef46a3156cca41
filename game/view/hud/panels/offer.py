"""At the foot of the HUD: an offer's cards, or the build while the player chooses what to give up or to rest."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.sim.expedition.inventory import Inventory, new_pairs
from game.tuning.upgrades import TIERS, UpgradeTable
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, NIGHT, PAIR, PANEL, TRACK, VEIL, Colour, faded, mixed
from game.view.hud.drawing.widgets import NORMAL, SMALL, key_hints, keycap
from game.view.hud.layout import GAP, foot_middle, foot_room
from game.view.hud.panels.inventory import RISK
from game.view.hud.panels.upgrades import FINE, PIPS_WIDTH, draw_pips
from game.view.input.bindings import OFFER_KEYS, PICKS, Labels, PanelKey
from game.view.input.picker import Picker

_CARD_WIDTH, _NAME_HEIGHT, _LINE = 232.0, 34.0, 15.0
_HEADING_HEIGHT = 30.0
_CHIPS_IN_A_ROW, _CHIP_HEIGHT, _CHOICE_WIDTH = 4, 25.0, 660.0
_AROUND_CHIPS = 90.0  # the height of the question, the consequence and the keys

_Line = tuple[str, Colour]


class OfferPanel:
    def __init__(self) -> None:
        self._height = 0.0  # as last painted

    def draw(self, canvas: Canvas, expedition: ExpeditionFrame, picker: Picker, labels: Labels, bottom: float) -> float:
        """Returns where the next part of the foot goes."""
        inventory, catalogue = expedition.inventory_update.inventory, expedition.rules.catalogue
        if not inventory.awaits_choice:
            return bottom
        shown = picker if picker.inventory == inventory else Picker(inventory)  # it learns of a change a frame later
        key = inventory, catalogue, shown.wanted, shown.cursor, [labels[key] for key in OFFER_KEYS], bottom
        canvas.keep(key, self._paint, shown, catalogue, labels, bottom)
        return bottom - self._height - GAP

    def _paint(self, canvas: Canvas, picker: Picker, table: UpgradeTable, labels: Labels, bottom: float) -> None:
        paint = _paint_choice if picker.candidates else _paint_cards
        self._height = paint(canvas, picker, table, labels, bottom)


def _paint_cards(canvas: Canvas, picker: Picker, table: UpgradeTable, labels: Labels, bottom: float) -> float:
    """Returns their height, with the heading's."""
    inventory = picker.inventory
    offer = [(pick, key) for pick, key in zip(PICKS, inventory.offer, strict=False) if key in table.upgrades]
    width = min(_CARD_WIDTH, (foot_room(canvas) + GAP) / max(len(offer), 1) - GAP)
    lines = [_lines_of(canvas, key, inventory, table, width - 20) for _, key in offer]
    span, height = len(offer) * (width + GAP) - GAP, _NAME_HEIGHT + _LINE * max(map(len, lines), default=0) + 7
    middle, top = foot_middle(canvas, span), bottom - height
    for column, (pick, key) in enumerate(offer):
        x, tier = middle - span / 2 + column * (width + GAP), inventory.tiers.get(key, 0)
        edge = PAIR if new_pairs(inventory.working, [*inventory.working, key], table) else faded(GOLD, 0.8)
        canvas.box(x, top, width, height, PANEL, corner=12)
        canvas.box(x, top, width, height, edge, corner=12, outline=1.6)
        indent = 16 + keycap(canvas, x + 9, top + 19, labels[pick])
        name, room = table.name_of(key), width - indent - PIPS_WIDTH - 12
        size = max(canvas.fitted(name, NORMAL, room), FINE)
        canvas.text(x + indent, top + 19, canvas.shortened(name, size, room), size, GOLD)
        draw_pips(canvas, x + width - 14, top + 19, [CREAM] * tier + [GOLD])
        for row, (line, colour) in enumerate(lines[column]):
            canvas.text(x + 11, top + _NAME_HEIGHT + _LINE * (row + 0.5), line, FINE, colour)
    waiting = f" ({inventory.offers_waiting} more to come)" if inventory.offers_waiting else ""
    _paint_heading(canvas, middle, top - 16, f"Pick an upgrade{waiting}", labels[PanelKey.DECLINE])
    return height + _HEADING_HEIGHT


def _paint_heading(canvas: Canvas, middle: float, y: float, heading: str, decline: str) -> None:
    span = sum(canvas.width_of(text, SMALL) for text in (heading, decline, "Decline")) + 64
    x = middle - span / 2
    canvas.box(x, y - 13, span, 26, VEIL, corner=13)
    x += 12 + canvas.text(x + 12, y, heading, SMALL, GOLD) + 18
    canvas.text(x + keycap(canvas, x, y, decline) + 7, y, "Decline", SMALL, CREAM)


def _lines_of(canvas: Canvas, key: str, inventory: Inventory, table: UpgradeTable, width: float) -> list[_Line]:
    """What the next tier does, and then the pair that it would make or else what it means for the build."""
    tier, working = min(inventory.tiers.get(key, 0), TIERS - 1), inventory.working
    parts = [(table.upgrades[key].tiers[tier].text, CREAM)]
    if made := new_pairs(working, [*working, key], table):
        more = f", and {len(made) - 1} more" if made[1:] else ""
        parts.append((f"{made[0].name}, with {table.name_of(made[0].partner_of(key))}{more}", PAIR))
        parts.append((made[0].text, mixed(PAIR, CREAM, 0.55)))
    elif key in working:
        parts.append((f"Deepens it to tier {tier + 1}", MUTED))
    elif partners := [table.name_of(pair.partner_of(key)) for pair in table.pairs.values() if key in pair.of]:
        parts.append((f"Would pair with {' or '.join(partners[:2])}", MUTED))
    if inventory.needs_room(key):
        parts.append(("You choose what it replaces", RISK))
    return [(line, colour) for text, colour in parts for line in canvas.wrapped(text, FINE, width)[:4]]


def _paint_choice(canvas: Canvas, picker: Picker, table: UpgradeTable, labels: Labels, bottom: float) -> float:
    """Returns its height."""
    inventory, candidates, surplus = picker.inventory, picker.candidates, picker.inventory.surplus
    width = min(_CHOICE_WIDTH, foot_room(canvas))
    height = _AROUND_CHIPS + math.ceil(len(candidates) / _CHIPS_IN_A_ROW) * (_CHIP_HEIGHT + 4)
    middle, top = foot_middle(canvas, width), bottom - height
    canvas.box(middle - width / 2, top, width, height, PANEL, corner=12)
    canvas.box(middle - width / 2, top, width, height, faded(GOLD, 0.8), corner=12, outline=1.6)
    if surplus:
        question = f"This planet has {inventory.slots} slot{'s' * (inventory.slots > 1)}. Choose {surplus} to rest"
        verb, way_out = "Rest it", "Rest the dim ones"
    else:
        question = f"Which makes room for {table.name_of(picker.wanted or '')}?"
        verb, way_out = "Replace it", "Back"
    canvas.text(middle, top + 16, canvas.shortened(question, SMALL, width - 20), SMALL, GOLD, CENTRE)
    step = (width - 16) / _CHIPS_IN_A_ROW
    for index, key in enumerate(candidates):
        row, column = divmod(index, _CHIPS_IN_A_ROW)
        x, y = middle - width / 2 + 10 + column * step, top + 30 + row * (_CHIP_HEIGHT + 4)
        ink = NIGHT if key == picker.cursor else CREAM if index < inventory.slots else faded(MUTED, 0.85)
        ground = GOLD if key == picker.cursor else faded(TRACK, 1.0 if index < inventory.slots else 0.3)
        canvas.box(x, y, step - 4, _CHIP_HEIGHT, ground, corner=9)
        name = canvas.shortened(table.name_of(key), FINE, step - PIPS_WIDTH - 18)
        canvas.text(x + 8, y + _CHIP_HEIGHT / 2, name, FINE, ink)
        draw_pips(canvas, x + step - 14, y + _CHIP_HEIGHT / 2, [ink] * inventory.tiers.get(key, 0))
    text, colour = _consequence(picker, table)
    canvas.text(middle, bottom - 50, canvas.shortened(text, FINE, width - 20), FINE, colour, CENTRE)
    left, confirm, right, back = (labels[key] for key in OFFER_KEYS)
    key_hints(canvas, middle, bottom - 22, [(left, "←"), (right, "→"), (confirm, verb), (back, way_out)])
    return height


def _consequence(picker: Picker, table: UpgradeTable) -> _Line:
    """Of choosing the upgrade under the cursor."""
    inventory, key = picker.inventory, picker.cursor
    if key is None:
        if inventory.surplus:
            return "An upgrade that rests comes back on a planet with more slots", MUTED
        return "You keep what you replace, and can equip it again in the shop", MUTED
    before = [*picker.candidates, picker.wanted or key]
    if broken := new_pairs([other for other in before if other != key], before, table):
        return f"Without {table.name_of(key)}, no {' or '.join(pair.name for pair in broken)}", PAIR
    upgrade = table.upgrades.get(key)
    return upgrade.tiers[inventory.tiers.get(key, 1) - 1].text if upgrade else "It does nothing on this server", CREAM
