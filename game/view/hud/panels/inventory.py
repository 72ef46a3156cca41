"""The inventory panel above the health bar: the cargo and its multiplier; in full, what is at risk and saved."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.protocol.expedition import SaveStatus
from game.sim.events import Event, EventKind
from game.sim.expedition.cargo import bank_rate
from game.tuning.expedition import ExpeditionRules
from game.view.hud.drawing import symbols
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, NIGHT, ORANGE, PANEL, WHITE, faded, mixed
from game.view.hud.drawing.widgets import LARGE, MARGIN, NORMAL, SMALL, amount_text, bar
from game.view.render.palette import CARGO, RICH_CARGO

WIDTH = 236.0
RISK = mixed(ORANGE, WHITE, 0.3)

_SHORT_HEIGHT, _HEIGHT, _ABOVE_BOTTOM = 56.0, 104.0, 78.0
_COUNTING_RATE = 9.0  # of what is left to count, a second
_GAIN_SECONDS = 1.4
_SAVE_LABELS = {
    SaveStatus.SAVED: ("Saved", GOOD),
    SaveStatus.SAVING: ("Saving…", MUTED),
    SaveStatus.FAILED: ("Not saved", DANGER),
    SaveStatus.PARTY: ("Banked (party rules)", MUTED),
}


class InventoryPanel:
    def __init__(self) -> None:
        self._counted, self._drawn_at = 0.0, -math.inf
        self._gain, self._gained_at = 0, -math.inf
        self._top = 0.0

    def note(self, scene: Scene, event: Event, now: float) -> None:
        if event.kind == EventKind.LOOT and event.actor == scene.slot:
            self._gain = event.cargo + (self._gain if now - self._gained_at < _GAIN_SECONDS else 0)
            self._gained_at = now

    def draw(
        self, canvas: Canvas, expedition: ExpeditionFrame, zones: int, pay: float, in_full: bool, now: float
    ) -> None:
        """The rates that are shown include the `zones` that the player's side owns, and `pay`, the omens' factor."""
        decay = math.exp(_COUNTING_RATE * (self._drawn_at - now))
        self._counted = expedition.cargo + (self._counted - expedition.cargo) * decay
        self._drawn_at = now
        age = min((now - self._gained_at) / _GAIN_SECONDS, 1.0)
        in_full |= expedition.inventory_update.safety == SaveStatus.FAILED
        height = _HEIGHT if in_full else _SHORT_HEIGHT
        rules, top = expedition.rules.expedition, canvas.height - _ABOVE_BOTTOM - height
        self._top = top
        canvas.box(MARGIN, top, WIDTH, height, faded(PANEL, 0.85), corner=12)
        if in_full:
            canvas.keep((expedition.cargo, expedition.inventory_update), _draw_savings, expedition, top)
        args = rules, zones, pay, expedition.cargo, round(self._counted, 1), round(5 * math.exp(-6 * age), 1), top
        canvas.keep(args, _draw_cargo, *args)

    def draw_gain(self, canvas: Canvas, now: float) -> None:
        if (age := (now - self._gained_at) / _GAIN_SECONDS) < 1.0:
            x, y = MARGIN + 21, self._top - 10 - 12 * (1.0 - math.exp(-5 * age))
            ink = faded(CARGO, 3.0 * (1.0 - age))
            symbols.crystal_sign(canvas, x, y, 7, ink)
            canvas.text(x + 11, y, f"+{amount_text(self._gain)}", NORMAL, ink)


def _draw_cargo(
    canvas: Canvas, rules: ExpeditionRules, zones: int, pay: float, cargo: int, counted: float, pulse: float, top: float
) -> None:
    banking, y = rules.banking, top + 23
    is_marked = cargo >= banking.marked_from
    colour = RICH_CARGO if is_marked else CARGO
    symbols.crystal_sign(canvas, MARGIN + 21, y, 10 + pulse, colour)
    count = str(round(counted))
    width = canvas.text(MARGIN + 37, y, count, canvas.fitted("0" * len(count), LARGE, 66), CREAM)
    if (factor := bank_rate(cargo, zones, rules) * pay) > 1.0:
        canvas.box(MARGIN + 44 + width, y - 10, 48, 20, GOLD, corner=10)
        canvas.text(MARGIN + 68 + width, y, _times(factor), SMALL, NIGHT, CENTRE)

    step = min((step for step in banking.greed if step.cargo > cargo), key=lambda step: step.cargo, default=None)
    bar(canvas, MARGIN + 14, top + 43, WIDTH - 28, 4, counted / step.cargo if step and step.cargo else 1.0, colour)
    notes = [("Seen by all", RICH_CARGO)] if is_marked else []
    if counted_zones := min(zones, rules.zones.most_counted) if rules.zones.rate else 0:
        notes.append((f"With {counted_zones} zone{'s' * (counted_zones > 1)}", GOLD))
    if step:
        notes.append((f"{_times(bank_rate(step.cargo, zones, rules) * pay)} at {step.cargo}", MUTED))
    if rules.ship.factor != 1.0:
        notes.append((f"Ship {_times(rules.ship.factor)}", MUTED))
    for row, (note, ink) in enumerate(notes[:2]):
        canvas.text(MARGIN + WIDTH - 12, y - 8 + 16 * row, note, 13, ink, RIGHT)


def _times(factor: float) -> str:
    return f"\u00d7{round(factor, 2):g}"


def at_risk(expedition: ExpeditionFrame) -> str:
    unsaved = len(expedition.inventory_update.inventory.unsaved)
    upgrades = f"{unsaved} upgrade{'s' * (unsaved > 1)}" if unsaved else ""
    if expedition.cargo:
        return f"{expedition.cargo} + {upgrades}" if upgrades else f"{expedition.cargo} cargo"
    return upgrades


def _draw_savings(canvas: Canvas, expedition: ExpeditionFrame, top: float) -> None:
    update, left, right = expedition.inventory_update, MARGIN + 13, MARGIN + WIDTH - 13
    risk = at_risk(expedition)
    canvas.text(left, top + 65, "At risk", SMALL, RISK if risk else MUTED)
    canvas.text(right, top + 65, risk or "nothing", SMALL, RISK if risk else MUTED, RIGHT)
    label, colour = _SAVE_LABELS[update.safety]
    canvas.text(left, top + 87, label, SMALL, colour)
    canvas.text(right, top + 87, f"{update.inventory.savings.crystals:,}", SMALL, colour, RIGHT)
    if update.safety == SaveStatus.FAILED:
        lines = canvas.wrapped(update.problem, 13, WIDTH - 24)
        lines[5:] = [canvas.shortened(" ".join(lines[5:]), 13, WIDTH - 24)] if lines[5:] else []
        top -= 17 * len(lines) + 20
        canvas.box(MARGIN, top, WIDTH, 17 * len(lines) + 14, mixed(PANEL, DANGER, 0.4), corner=10)
        for row, line in enumerate(lines):
            canvas.text(left, top + 15 + 17 * row, line, 13, WHITE)
