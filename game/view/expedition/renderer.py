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
from game.view.expedition.accessories import Accessories
from game.view.expedition.destruction import Destruction, shattered
from game.view.expedition.extraction import ExtractionRenderer
from game.view.expedition.hazards import HazardRenderer
from game.view.expedition.loot import LootRenderer
from game.view.expedition.weather import Weather
from game.view.render.context import RenderContext
from game.view.world.sky import SkyGradient
from game.view.world.zone_floors import FloorShade


class _Locale:
    """The parts that are made anew for each planet."""

    def __init__(self, context: RenderContext, scene: Scene) -> None:
        self.planet: Planet = scene.planet
        self._omens = SkyGradient(context.inputs, biome_of(self.planet), self.planet.radius)
        self._weather = Weather(context.glow, self.planet.spec.biome)
        self._shrouds = FloorShade(context.glow, self.planet)
        self._haven = unit(ship_site(scene.expedition)) if scene.expedition else Z_AXIS
        self._endgame = (
            (ExtractionRenderer(context, self.planet, scene.expedition), Destruction(context, self.planet))
            if scene.expedition
            else None
        )

    def remove(self) -> None:
        self._weather.remove()
        self._shrouds.remove()
        for part in self._endgame or ():
            part.remove()

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        expedition = scene.expedition
        self._weather.follow(scene.viewpoint.up, now)
        self._shrouds.cover([] if expedition and expedition.burst is not None else scene.zones["dormant"].tolist())
        if not (expedition and self._endgame):
            return
        extraction_points, wreck = self._endgame
        extraction_points.draw(sketch, scene, expedition, now)
        wreck.draw(sketch, expedition.burst, scene.viewpoint.position, now)
        timeline = expedition.timeline
        self._omens.show(
            ramp(expedition.tick, timeline.start, timeline.end),
            self._haven,
            timeline.safe_angle(expedition.tick) if expedition.phase >= RoundPhase.COLLAPSE else None,
            shattered(expedition.burst or 0.0),
        )


class ExpeditionRenderer:
    def __init__(self, context: RenderContext, particles: Particles) -> None:
        self._context = context
        self._pickups = LootRenderer(context.scene, particles)
        self._outfits = Accessories(context.scene)
        self._perils = HazardRenderer(context)
        self._locale: _Locale | None = None

    def note(self, scene: Scene, event: Event, now: float) -> None:
        self._pickups.note(scene, event, now)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if self._locale is None or self._locale.planet is not scene.planet:
            if self._locale:
                self._locale.remove()
            self._locale = _Locale(self._context, scene)
        self._locale.draw(sketch, scene, now)
        self._perils.draw(sketch, scene, now)
        if not has_burst(scene):
            self._pickups.draw(sketch, scene, now)
            self._outfits.draw(sketch, scene, now)


def has_burst(scene: Scene) -> bool:
    return scene.expedition is not None and scene.expedition.burst is not None
