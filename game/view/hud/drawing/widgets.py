"""Small pieces that the HUD, the overlays and menus share."""

import math
from collections.abc import Sequence

from game.client.frame import Scene
from game.sim.limits import MAX_AMOUNT, MAX_SEATS
from game.sim.net_state import NPC_TEAM, Archetype, is_npc
from game.sim.rules.zone_state import NO_TEAM
from game.tuning.npcs.elites import Suit, known_suit
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, MUTED, NIGHT, PANEL, TRACK, VEIL, WHITE, Colour, faded

MARGIN = 24.0  # from the window's edges
SMALL, NORMAL, LARGE, HUGE = 15, 18, 26, 44  # sizes of text

_KEY_HEIGHT = 22.0


def panel(
    canvas: Canvas, x: float, y: float, width: float, height: float, title: str = "", ground: Colour = PANEL
) -> None:
    canvas.box(x, y, width, height, ground, corner=12)
    canvas.box(x, y, width, height, faded(WHITE, 0.14), corner=12, outline=1.2)
    if title:
        canvas.text(x + 16, y + 21, title.upper(), SMALL, MUTED)


def bar(canvas: Canvas, x: float, y: float, width: float, height: float, fraction: float, colour: Colour) -> None:
    canvas.box(x - 2, y - 2, width + 4, height + 4, faded(VEIL, colour[3]), corner=height)
    canvas.box(x, y, width, height, faded(TRACK, colour[3]), corner=height)
    canvas.box(x, y, width * min(fraction, 1.0), height, colour, corner=height)


def pill(canvas: Canvas, x: float, y: float, text: str, size: float, colour: Colour = CREAM) -> None:
    """A line of text on a dark background, centred."""
    red, green, blue, opacity = colour
    canvas.stamp(_paint_pill, x, y, text, size, (red, green, blue, 1.0), opacity=opacity)


def _paint_pill(canvas: Canvas, x: float, y: float, text: str, size: float, colour: Colour) -> None:
    width, height = canvas.width_of(text, size) + size * 1.6, size * 1.7
    canvas.box(x - width / 2, y - height / 2, width, height, VEIL, corner=height)
    canvas.text(x, y, text, size, colour, CENTRE)


def keycap(canvas: Canvas, x: float, y: float, label: str, opacity: float = 1.0) -> float:
    """Returns its width."""
    width = _keycap_width(canvas, label)
    canvas.box(x, y - _KEY_HEIGHT / 2, width, _KEY_HEIGHT, faded(CREAM, 0.92 * opacity), corner=6)
    canvas.text(x + width / 2, y, label, SMALL, faded(NIGHT, opacity), CENTRE)
    return width


def key_hints(canvas: Canvas, x: float, y: float, hints: Sequence[tuple[str, str]], opacity: float = 1.0) -> None:
    """A centred row of keys, each with what it does."""
    canvas.stamp(_paint_hints, x, y, tuple(hints), opacity=opacity)


def _paint_hints(canvas: Canvas, x: float, y: float, hints: Sequence[tuple[str, str]]) -> None:
    gap, spacing = 7.0, 20.0
    widths = [_keycap_width(canvas, key) + gap + canvas.width_of(what, SMALL) + spacing for key, what in hints]
    x -= (sum(widths) - spacing) / 2
    canvas.box(x - 12, y - 18, sum(widths) - spacing + 26, 36, VEIL, corner=12)
    for (key, what), width in zip(hints, widths, strict=True):
        canvas.text(x + keycap(canvas, x, y, key) + gap, y, what, SMALL)
        x += width


def amount_text(amount: float) -> str:
    """Damage or cargo from an event or a net state, neither of which carries more than MAX_AMOUNT."""
    return "<1" if 0 < amount < 1 else f"{amount:.0f}{'+' if amount >= MAX_AMOUNT else ''}"


def clock(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(max(seconds, 0.0)), 60)
    return f"{minutes}:{rest:02}"


def name_of(scene: Scene, slot: int) -> str:
    if slot in scene.players:
        return scene.players[slot].name
    return creature_name(scene, slot, archetype_of(scene, slot), suit_worn_by(scene, slot))


def creature_name(scene: Scene, slot: int, archetype: int, suit: int) -> str:
    if Archetype.PLAYER < archetype < len(scene.tuning.species.rows):
        return scene.tuning.elites.title(scene.tuning.species.rows[archetype], suit)
    return "An enemy" if slot >= MAX_SEATS else "Someone"


def archetype_of(scene: Scene, slot: int) -> int:
    """ABSENT for a character that is not relevant to this client, and so not replicated."""
    slots = scene.characters["slot"].tolist()
    found = scene.characters["net_state"]["archetype"].item(slots.index(slot)) if slot in slots else 0
    return found if 0 <= found < len(scene.tuning.species.rows) else Archetype.ABSENT


def suit_worn_by(scene: Scene, slot: int) -> Suit:
    """NONE also for an elite that is not replicated."""
    suits = scene.characters["net_state"]["suit"][scene.characters["slot"] == slot].tolist()
    return known_suit(suits[0]) if suits else Suit.NONE


def team_of(scene: Scene, slot: int) -> int:
    if slot in scene.players:
        return scene.players[slot].team
    return NPC_TEAM if is_npc(archetype_of(scene, slot)) else NO_TEAM


def _keycap_width(canvas: Canvas, label: str) -> float:
    return max(canvas.width_of(label, SMALL) + 12, _KEY_HEIGHT)
