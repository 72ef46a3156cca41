"""Everything of the expedition that is drawn in the world."""

from game.client.expedition.objective import ship_site
from game.client.frame import Scene
from game.core.scalars import ramp
from game.core.vec import Z_AXIS, unit
from game.planet.baked import biome_of
from game.planet.planet import Planet
from game.sim.events import Event
from game.sim.expedition.timeline import RoundPhase
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.effects.particles import Particles
from game.view.effects.zones import FloorShade
from game.view.expedition.accessories import Accessories
from game.view.expedition.destruction import Destruction, shattered
from game.view.expedition.extraction import ExtractionRenderer
from game.view.expedition.hazards import HazardRenderer
from game.view.expedition.loot import LootRenderer
from game.view.expedition.weather import Weather
from game.view.render.context import RenderContext
from game.view.world.sky import SkyGradient


class _PlanetVisuals:
    """The parts that are made anew for each planet."""

    def __init__(self, context: RenderContext, scene: Scene) -> None:
        self.planet: Planet = scene.planet
        self._sky = SkyGradient(context.inputs, biome_of(self.planet), self.planet.radius)
        self._weather = Weather(context.glow, self.planet.spec.biome)
        self._floor_shade = FloorShade(context.glow, self.planet)
        self._ship_direction = unit(ship_site(scene.expedition)) if scene.expedition else Z_AXIS
        self._endgame: tuple[ExtractionRenderer, Destruction] | None = None
        if expedition := scene.expedition:
            self._endgame = ExtractionRenderer(context, self.planet, expedition), Destruction(context, self.planet)

    def remove(self) -> None:
        self._weather.remove()
        self._floor_shade.remove()
        for part in self._endgame or ():
            part.remove()

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        expedition = scene.expedition
        self._weather.follow(scene.viewpoint.up, now)
        self._floor_shade.cover([] if has_burst(scene) else scene.zones["dormant"].tolist())
        if not (expedition and self._endgame):
            return
        extraction, destruction = self._endgame
        extraction.draw(sketch, scene, expedition, now)
        destruction.draw(sketch, expedition.burst, scene.viewpoint.position, now)
        timeline = expedition.timeline
        elapsed = ramp(expedition.tick, timeline.start, timeline.end)
        safe_angle = timeline.safe_angle(expedition.tick) if expedition.phase >= RoundPhase.COLLAPSE else None
        self._sky.show(elapsed, self._ship_direction, safe_angle, shattered(expedition.burst or 0.0))


class ExpeditionRenderer:
    def __init__(self, context: RenderContext, particles: Particles) -> None:
        self._context = context
        self._loot = LootRenderer(context.scene, particles)
        self._accessories = Accessories(context.scene)
        self._hazards = HazardRenderer(context)
        self._visuals: _PlanetVisuals | None = None

    def note(self, scene: Scene, event: Event, now: float) -> None:
        self._loot.note(scene, event, now)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if self._visuals is None or self._visuals.planet is not scene.planet:
            if self._visuals:
                self._visuals.remove()
            self._visuals = _PlanetVisuals(self._context, scene)
        self._visuals.draw(sketch, scene, now)
        self._hazards.draw(sketch, scene, now)
        if not has_burst(scene):
            self._loot.draw(sketch, scene, now)
            self._accessories.draw(sketch, scene, now)


def has_burst(scene: Scene) -> bool:
    return scene.expedition is not None and scene.expedition.burst is not None
