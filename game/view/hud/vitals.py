"""The bottom corners: health and shield on the left, weapons on the right."""

import math

from game.client.frame import HudState, Scene
from game.client.prediction.controls import Control
from game.tuning.match import Health
from game.tuning.weapons import Weapon
from game.view.characters.weapon_visuals import weapon_of
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, PANEL, SHIELD, VEIL, faded
from game.view.hud.drawing.widgets import HUGE, MARGIN, NORMAL, SMALL, bar, key_hints, keycap
from game.view.input.bindings import Labels, WeaponKey

_LOW = 0.3  # a fraction of health or of a magazine
_BAR_WIDTH = 200.0


def draw_health(canvas: Canvas, scene: Scene) -> None:
    hud, full = scene.hud, scene.tuning.match.health
    canvas.keep((hud.health, hud.shield, full), _paint_health, hud, full)


def _paint_health(canvas: Canvas, hud: HudState, full: Health) -> None:
    y = canvas.height - MARGIN - 18
    low = hud.health < full.health * _LOW
    canvas.text(MARGIN + 72, y, str(math.ceil(hud.health)), HUGE, DANGER if low else CREAM, RIGHT)
    bar(canvas, MARGIN + 86, y + 1, _BAR_WIDTH, 14, hud.health / full.health, DANGER if low else GOOD)
    if full.shield:
        width = _BAR_WIDTH * min(full.shield / full.health, 1.0)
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
        canvas.text(right - width - 7, y - 8, str(hud.ammunition), HUGE, colour, RIGHT)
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
