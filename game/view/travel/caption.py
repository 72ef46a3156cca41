"""Names the planet that the ship flies to, and says what awaits there."""

from game.planet.biome import biome_names, load_biome
from game.planet.planet import PlanetSpec
from game.sim.expedition.planet_names import planet_name
from game.tuning.modifiers import pay_text
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, OMEN, PANEL
from game.view.hud.drawing.widgets import HUGE, NORMAL, SMALL

_WIDEST = 620.0
_MARGIN = 28.0


def idea_of(spec: PlanetSpec) -> str:
    """What the planet's biome does. A server may name one that this client has no file for."""
    return load_biome(spec.biome).twist.text if spec.biome in biome_names() else ""


def draw_caption(canvas: Canvas, spec: PlanetSpec, drawn: bool, opacity: float) -> None:
    if opacity:
        canvas.stamp(_paint, canvas.width - _MARGIN, canvas.height - _MARGIN, spec, drawn, opacity=opacity)


def _paint(canvas: Canvas, right: float, bottom: float, spec: PlanetSpec, drawn: bool) -> None:
    lines = [
        ("THE LOT FELL ON" if drawn else "BOUND FOR", SMALL, MUTED),
        (planet_name(spec), HUGE, GOLD),
        (": ".join(filter(None, (spec.biome.capitalize(), idea_of(spec)))), NORMAL, CREAM),
    ]
    if spec.omens:
        titles = canvas.shortened(", ".join(omen.title for omen in spec.omens), NORMAL, _WIDEST - 130)
        lines.append((f"{titles}  ·  {pay_text(spec.omens)}", NORMAL, OMEN))
    lines = [(canvas.shortened(text, size, _WIDEST), size, colour) for text, size, colour in lines]
    width = max(canvas.width_of(text, size) for text, size, _ in lines) + 56
    height = sum(size + 9 for _, size, _ in lines) + 20
    canvas.box(right - width, bottom - height, width, height, PANEL, corner=16)
    x, y = right - width / 2, bottom - height + 10
    for text, size, colour in lines:
        canvas.text(x, y + (size + 9) / 2, text, size, colour, CENTRE)
        y += size + 9
