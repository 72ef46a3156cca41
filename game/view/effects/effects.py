"""All effects. Their lines, dots and discs share one sketch."""

from game.client.frame import Scene
from game.sim.events import Event, EventKind, Mark
from game.view.effects.birds import draw_birds, note_bird
from game.view.effects.bursts import Bursts
from game.view.effects.particles import Particles
from game.view.effects.shots import Shots
from game.view.effects.signals import Signals
from game.view.effects.sketch import Sketch
from game.view.effects.trappings import draw_shadow_blobs, draw_trappings
from game.view.effects.zones import draw_zones
from game.view.expedition.spectacle import Spectacle, has_burst
from game.view.stage import Stage


class Effects:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._sketch = Sketch(stage.glow, order=10)
        self._particles = Particles()
        self._bursts = Bursts(self._particles)
        self._signals = Signals(self._particles)
        self._shots = Shots(stage.scene, self._particles)
        self._spectacle = Spectacle(stage, self._particles)

    def note(self, scene: Scene, event: Event, is_echo: bool, now: float) -> None:
        if not is_echo:
            self._shots.note(scene, event, now)
            self._bursts.note(scene, event, now)
            self._spectacle.note(scene, event, now)
            note_bird(self._particles, event, now)
        if event.kind == EventKind.HIT and event.marks & Mark.SHIELD_BROKEN and not event.marks & Mark.PREDICTED:
            self._bursts.note_broken_shield(event, now)

    def draw(self, scene: Scene, now: float) -> None:
        self._spectacle.draw(self._sketch, scene, now)
        if not has_burst(scene):
            self._draw_on_planet(self._sketch, scene, now)
        self._sketch.flush(tuple(self._stage.base.win.size))

    def _draw_on_planet(self, sketch: Sketch, scene: Scene, now: float) -> None:
        if not self._stage.quality.shadow_size:
            draw_shadow_blobs(sketch, scene)
        draw_zones(sketch, scene, now)
        draw_trappings(sketch, scene)
        draw_birds(sketch, scene, now)
        self._bursts.draw(sketch, now)
        self._signals.draw(sketch, scene, now)
        self._particles.draw(sketch, now)
        self._shots.draw(sketch, scene, now)
