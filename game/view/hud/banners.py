"""A banner for each phase of the round."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.planet.planet import Planet
from game.sim.expedition.timeline import RoundPhase
from game.view.effects.batch import Colour
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, ORANGE, PANEL, faded
from game.view.hud.drawing.widgets import NORMAL
from game.view.render.palette import SHIP, VAULT

_SECONDS = 4.5
_TITLE_SIZE = 34
_Y = 232.0

_Banner = tuple[str, str, Colour]

_BANNERS: dict[RoundPhase, _Banner] = {
    RoundPhase.BANKING: ("Checkpoints are open", "Bank your cargo under a green balloon, and it is yours", VAULT),
    RoundPhase.TREMORS: ("Quake!", "The zones have moved. Watch the ground for meteors", ORANGE),
    RoundPhase.COLLAPSE: ("The planet is collapsing", "The last safe ground is by the golden beam", DANGER),
    RoundPhase.ESCAPE: ("The ship has landed", "Checkpoints are closed. Board, or lose all that you carry", SHIP),
}
_ABOARD: _Banner = "You made it", "All that you carried is aboard with you", VAULT


class Banners:
    def __init__(self) -> None:
        self._announced: tuple[Planet, RoundPhase, bool] | None = None
        self._banner, self._raised_at = _ABOARD, -math.inf

    def bottom(self, now: float) -> float:
        """How far down the window the banner reaches; 0 while there is none."""
        return _Y + 50 if now - self._raised_at < _SECONDS else 0.0

    def draw(self, canvas: Canvas, scene: Scene, expedition: ExpeditionFrame, now: float) -> None:
        spectator = scene.spectator  # a spectator's expedition state may be the followed player's
        aboard = spectator.seated and spectator.respawn_seconds is None if spectator else expedition.aboard
        phase, before = expedition.phase, self._announced
        if before is None or before[0] is not scene.planet or before[1:] != (phase, aboard):
            self._announced = scene.planet, phase, aboard
            self._banner = _ABOARD if aboard else _BANNERS.get(phase) or _arrival(scene.planet, expedition)
            self._raised_at = now
        if not self.bottom(now):
            return
        age = now - self._raised_at
        opacity = min(0.2 + 5.0 * age, 2.0 * (_SECONDS - age), 1.0)
        canvas.stamp(_paint, canvas.width / 2, _Y - 16 * math.exp(-9.0 * age), *self._banner, opacity=opacity)


def _paint(canvas: Canvas, x: float, y: float, title: str, advice: str, colour: Colour) -> None:
    width = max(canvas.width_of(title, _TITLE_SIZE), canvas.width_of(advice, NORMAL)) + 48
    canvas.box(x - width / 2, y - 30, width, 80, faded(PANEL, 0.85), corner=16)
    canvas.box(x - width / 2, y - 30, width, 80, colour, corner=16, outline=1.6)
    canvas.text(x, y - 2, title, _TITLE_SIZE, colour, CENTRE)
    canvas.text(x, y + 30, advice, NORMAL, CREAM, CENTRE)


def _arrival(planet: Planet, expedition: ExpeditionFrame) -> _Banner:
    planets = expedition.rules.expedition.planets
    title = f"{planet.spec.biome.capitalize()}: planet {expedition.planet_number} of {planets}"
    return title, "Gather crystals, take zones, and get out before it bursts", CREAM
