"""The bottom corners: health and shield, and the weapons."""

import math

from game.client.frame import HudState, Scene
from game.tuning.match import Health
from game.view.characters.weapon_visuals import weapon_of
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, PANEL, SHIELD, VEIL, faded
from game.view.hud.drawing.widgets import HUGE, MARGIN, NORMAL, SMALL, bar, keycap
from game.view.hud.layout import (
    ABOVE_AMMUNITION,
    GAP,
)
from game.view.input.bindings import Labels, WeaponKey

_LOW = 0.3  # a fraction of health or of a magazine
_BAR_WIDTH = 200.0
_HEALTH_WIDTH = 84.0  # of its number
_AMMUNITION_WIDTH = 162.0
_ROW = 26.0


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


def draw_weapons(canvas: Canvas, scene: Scene, labels: Labels, list_all: bool) -> float:
    """The ammunition, and above it the weapon in hand or all of them. Returns their top."""
    hud, weapons, magazine = scene.hud, scene.tuning.weapons.weapons, weapon_of(scene.tuning, scene.hud.weapon).magazine
    canvas.keep((hud.ammunition, hud.reload_progress, magazine), _paint_ammunition, hud, magazine)
    rows = [(index, weapon.name) for index, weapon in enumerate(weapons) if list_all or index == hud.weapon]
    canvas.keep((rows, hud.weapon, list(labels.values())), _paint_weapons, rows, hud.weapon, labels)
    return canvas.height - ABOVE_AMMUNITION - _ROW * len(rows) - GAP


def _paint_ammunition(canvas: Canvas, hud: HudState, magazine: int) -> None:
    right, y = canvas.width - MARGIN, canvas.height - MARGIN - 18
    if magazine:
        colour = DANGER if hud.ammunition <= magazine * _LOW else CREAM
        width = canvas.text(right, y + 1, f"/ {magazine}", NORMAL, CREAM, RIGHT)
        size = canvas.fitted("0" * len(str(magazine)), HUGE, _AMMUNITION_WIDTH - width - 7)
        canvas.text(
            right - width - 7, y + 1 - 9 * (size - NORMAL) / (HUGE - NORMAL), str(hud.ammunition), size, colour, RIGHT
        )
        if hud.reload_progress is not None:
            bar(canvas, right - 150, y + 16, 150, 5, hud.reload_progress, GOLD)
        else:
            bar(canvas, right - 150, y + 16, 150, 5, hud.ammunition / magazine, colour)


def _paint_weapons(canvas: Canvas, rows: list[tuple[int, str]], in_hand: int, labels: Labels) -> None:
    right, y = canvas.width - MARGIN, canvas.height - ABOVE_AMMUNITION - _ROW * (len(rows) - 0.5)
    for index, title in rows:
        selected, name = index == in_hand, canvas.shortened(title, SMALL, 170)
        width = canvas.width_of(name, SMALL) + 42
        canvas.box(right - width + 2, y - 12, width, 24, PANEL if selected else faded(VEIL, 0.7), corner=8)
        canvas.text(right - 30, y, name, SMALL, GOLD if selected else faded(CREAM, 0.8), RIGHT)
        keycap(canvas, right - 22, y, labels[WeaponKey(index)], 1.0 if selected else 0.5)
        y += _ROW
