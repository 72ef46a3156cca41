"""All effects. Their lines, dots and discs share one sketch."""

from game.client.frame import Scene
from game.sim.events import Event, EventFlag, EventKind
from game.view.arms import arsenal_of
from game.view.effects.birds import draw_birds, note_bird
from game.view.effects.bursts import Bursts
from game.view.effects.particles import Particles
from game.view.effects.shots import Shots
from game.view.effects.signals import Signals
from game.view.effects.sketch import Sketch
from game.view.effects.trappings import draw_trappings
from game.view.effects.zones import Zones
from game.view.expedition.spectacle import Spectacle, has_burst
from game.view.palette import TEAM_COLOURS
from game.view.stage import Stage

_ORDER = 10


class Effects:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._sketch = Sketch(stage.glow, _ORDER)
        self._particles = Particles(self._sketch.root, _ORDER)
        self._zones = Zones()
        self._bursts = Bursts(self._particles)
        self._signals = Signals(self._particles)
        self._shots = Shots(stage.scene, self._particles)
        self._spectacle = Spectacle(stage, self._particles)

    def note(self, scene: Scene, event: Event, is_echo: bool, now: float) -> None:
        kind = event.kind
        if not is_echo:
            self._bursts.note(scene, event, now)
            if kind >= EventKind.BIRD_HIT:
                self._spectacle.note(scene, event, now)
                note_bird(self._particles, event, now)
        if (
            kind == EventKind.HIT
            and event.marks & (EventFlag.SHIELD_BROKEN | EventFlag.PREDICTED) == EventFlag.SHIELD_BROKEN
        ):
            self._bursts.note_broken_shield(event, now)

    def draw(self, scene: Scene, now: float) -> None:
        self._spectacle.draw(self._sketch, scene, now)
        if has_burst(scene):
            self._particles.clear()
        else:
            self._draw_on_planet(self._sketch, scene, now)
        self._particles.show(now)
        self._sketch.flush(self._stage.size)

    def _draw_on_planet(self, sketch: Sketch, scene: Scene, now: float) -> None:
        arsenal, solid, eye = arsenal_of(scene.tuning), scene.planet.solid, scene.viewpoint.position
        blobs = not self._stage.quality.shadow_size
        draw_trappings(sketch.strokes, sketch.discs, scene.characters, arsenal, TEAM_COLOURS, solid, eye, blobs)
        self._zones.draw(sketch, scene, now)
        draw_birds(sketch, scene, now)
        self._signals.draw(sketch, scene, now)
        self._shots.draw(sketch, scene, now)
