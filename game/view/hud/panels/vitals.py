"""The bottom of the screen: health and shield, the weapons, the upgrades in force, and those on offer."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import HudState, Scene
from game.client.prediction.controls import Control
from game.sim.expedition.inventory import Inventory
from game.tuning.match import Health
from game.tuning.upgrades import TIERS, UpgradeTable
from game.tuning.weapons import Weapon
from game.view.characters.weapon_visuals import weapon_of
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, PANEL, SHIELD, TRACK, VEIL, Colour, faded
from game.view.hud.drawing.widgets import HUGE, MARGIN, NORMAL, SMALL, bar, key_hints, keycap
from game.view.hud.panels.inventory import RISK
from game.view.input.bindings import PICKS, Labels, WeaponKey

_LOW = 0.3  # a fraction of health or of a magazine
_BAR_WIDTH = 200.0
_HEALTH_WIDTH = 84.0  # of its number

_FINE = 13  # a size of text
_LEFT_CORNER, _RIGHT_CORNER = 322.0, 186.0  # the widths of health and ammunition
_SIDE_PANELS = 272.0
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 218.0, 96.0, 8.0
_PIP_SPACING = 9.0


def draw_health(canvas: Canvas, scene: Scene) -> None:
    hud, full = scene.hud, scene.tuning.match.health
    canvas.keep((hud.health, hud.shield, hud.bleed_seconds is None, full), _paint_health, hud, full)


def _paint_health(canvas: Canvas, hud: HudState, full: Health) -> None:
    y = canvas.height - MARGIN - 18
    low = hud.health < full.health * _LOW or hud.bleed_seconds is not None
    size = canvas.fitted("0" * len(str(math.ceil(max(hud.health, full.health)))), HUGE, _HEALTH_WIDTH)
    canvas.text(MARGIN + 72, y, str(math.ceil(hud.health)), size, DANGER if low else CREAM, RIGHT)
    bar(canvas, MARGIN + 86, y + 1, _BAR_WIDTH, 14, hud.health / full.health, DANGER if low else GOOD)
    if full.shield:
        width = _BAR_WIDTH * min(max(full.shield / full.health, 0.1), 1.0)
        bar(canvas, MARGIN + 86, y - 15, width, 8, hud.shield / full.shield, SHIELD)
        canvas.text(MARGIN + 95 + width, y - 12, str(math.ceil(hud.shield)), SMALL, SHIELD if hud.shield else MUTED)


def draw_weapons(canvas: Canvas, scene: Scene, labels: Labels) -> None:
    hud, weapons, magazine = scene.hud, scene.tuning.weapons.weapons, weapon_of(scene.tuning, scene.hud.weapon).magazine
    key = hud.ammunition, hud.reload_progress, magazine, labels[Control.RELOAD]
    canvas.keep(key, _paint_ammunition, hud, magazine, labels)
    canvas.keep((weapons, hud.weapon, list(labels.values())), _paint_weapons, weapons, hud.weapon, labels)


def _paint_ammunition(canvas: Canvas, hud: HudState, magazine: int, labels: Labels) -> None:
    right, y = canvas.width - MARGIN, canvas.height - MARGIN - 18
    if magazine:
        colour = DANGER if hud.ammunition <= magazine * _LOW else CREAM
        width = canvas.text(right, y + 1, f"/ {magazine}", NORMAL, CREAM, RIGHT)
        size = canvas.fitted("0" * len(str(magazine)), HUGE, _RIGHT_CORNER - MARGIN - width - 7)
        canvas.text(
            right - width - 7, y + 1 - 9 * (size - NORMAL) / (HUGE - NORMAL), str(hud.ammunition), size, colour, RIGHT
        )
        if hud.reload_progress is not None:
            bar(canvas, right - 150, y + 16, 150, 5, hud.reload_progress, GOLD)
        else:
            bar(canvas, right - 150, y + 16, 150, 5, hud.ammunition / magazine, colour)
        if hud.ammunition == 0 and hud.reload_progress is None:
            key_hints(canvas, canvas.width / 2, canvas.height / 2 + 70, [(labels[Control.RELOAD], "Reload")])


def _paint_weapons(canvas: Canvas, weapons: list[Weapon], in_hand: int, labels: Labels) -> None:
    right, y = canvas.width - MARGIN, canvas.height - MARGIN - 42 - 26 * len(weapons)
    for index, weapon in enumerate(weapons):
        selected, name = index == in_hand, canvas.shortened(weapon.name, SMALL, 170)
        width = canvas.width_of(name, SMALL) + 42
        canvas.box(right - width + 2, y - 12, width, 24, PANEL if selected else faded(VEIL, 0.7), corner=8)
        canvas.text(right - 30, y, name, SMALL, GOLD if selected else faded(CREAM, 0.8), RIGHT)
        keycap(canvas, right - 22, y, labels[WeaponKey(index)], 1.0 if selected else 0.5)
        y += 26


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
