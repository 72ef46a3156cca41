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

    def __init__(self, stage: RenderContext, scene: Scene) -> None:
        self.planet: Planet = scene.planet
        self._omens = SkyGradient(stage.inputs, biome_of(self.planet), self.planet.radius)
        self._weather = Weather(stage.glow, self.planet.recipe.biome)
        self._shrouds = FloorShade(stage.glow, self.planet)
        self._haven = unit(ship_site(scene.journey)) if scene.journey else Z_AXIS
        self._endgame = (
            (ExtractionRenderer(stage, self.planet, scene.journey), Destruction(stage, self.planet))
            if scene.journey
            else None
        )

    def remove(self) -> None:
        self._weather.remove()
        self._shrouds.remove()
        for part in self._endgame or ():
            part.remove()

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        journey = scene.journey
        self._weather.follow(scene.viewpoint.up, now)
        self._shrouds.cover([] if journey and journey.burst is not None else scene.zones["dormant"].tolist())
        if not (journey and self._endgame):
            return
        havens, wreck = self._endgame
        havens.draw(sketch, scene, journey, now)
        wreck.draw(sketch, journey.burst, scene.viewpoint.position, now)
        timeline = journey.timeline
        self._omens.show(
            ramp(journey.tick, timeline.start, timeline.end),
            self._haven,
            timeline.safe_angle(journey.tick) if journey.chapter >= RoundPhase.COLLAPSE else None,
            shattered(journey.burst or 0.0),
        )


class ExpeditionRenderer:
    def __init__(self, stage: RenderContext, particles: Particles) -> None:
        self._stage = stage
        self._pickups = LootRenderer(stage.scene, particles)
        self._outfits = Accessories(stage.scene)
        self._perils = HazardRenderer(stage)
        self._locale: _Locale | None = None

    def note(self, scene: Scene, event: Event, now: float) -> None:
        self._pickups.note(scene, event, now)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if self._locale is None or self._locale.planet is not scene.planet:
            if self._locale:
                self._locale.remove()
            self._locale = _Locale(self._stage, scene)
        self._locale.draw(sketch, scene, now)
        self._perils.draw(sketch, scene, now)
        if not has_burst(scene):
            self._pickups.draw(sketch, scene, now)
            self._outfits.draw(sketch, scene, now)


def has_burst(scene: Scene) -> bool:
    return scene.journey is not None and scene.journey.burst is not None
