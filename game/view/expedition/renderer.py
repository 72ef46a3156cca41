"""The visuals that are made anew for each planet: its sky, weather, extraction points and burst."""

from game.client.expedition.objective import ship_site
from game.client.frame import Scene
from game.core.scalars import ramp
from game.core.vec import Z_AXIS, unit
from game.planet.baked import biome_of
from game.planet.planet import Planet
from game.sim.expedition.timeline import RoundPhase
from game.tuning.expedition import DAYLIGHT
from game.view.breaking.piece_texture import Burst
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.effects.zones import FloorShade
from game.view.expedition.destruction import Destruction, shattered
from game.view.expedition.extraction import ExtractionRenderer
from game.view.render.context import RenderContext
from game.view.world.sky import SkyGradient, Weather


class PlanetVisuals:
    def __init__(self, context: RenderContext, scene: Scene) -> None:
        self.planet: Planet = scene.planet
        night = scene.expedition is not None and scene.expedition.rules.expedition.sight < DAYLIGHT
        assert context.static_geometry, "the planet is shown first"
        self._context, self._geometry = context, context.static_geometry
        self._sky = SkyGradient(context.inputs, biome_of(self.planet), self.planet.radius, night, self.planet.core)
        opaque, glow = self._roots = context.scene.attach_new_node("planet"), context.glow.attach_new_node("planet")
        self._weather = Weather(glow, biome_of(self.planet).motes)
        self._floor_shade = FloorShade(glow, self.planet)
        self._ship_direction = unit(ship_site(scene.expedition)) if scene.expedition else Z_AXIS
        self._destruction = Destruction(glow, self._geometry.breaking.root, self.planet.radius)
        self._burst = Burst()
        self._extraction: ExtractionRenderer | None = None
        if expedition := scene.expedition:
            self._extraction = ExtractionRenderer(opaque, glow, self.planet, expedition)

    def remove(self) -> None:
        for root in self._roots:
            root.remove_node()

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        expedition, geometry = scene.expedition, self._geometry
        if not scene.is_light or has_burst(scene):
            eye = scene.viewpoint.position
            self._burst = self._destruction.draw(sketch, expedition.burst if expedition else None, eye, now)
            self._follow_the_round(scene)
        geometry.show_breaks(scene, self._context.size, self._burst)
        self._weather.follow(scene.viewpoint.up, now)
        if geometry.sea:
            geometry.sea.draw(scene.tuning.surfaces.tide, scene.planet_tick)
        if not scene.is_light:
            self._floor_shade.cover(scene.zones["dormant"].tolist(), geometry.breaking.timetable.resting)
        if expedition and self._extraction:
            self._extraction.draw(sketch, scene, expedition, geometry, now)

    def _follow_the_round(self, scene: Scene) -> None:
        if expedition := scene.expedition:
            timeline = expedition.timeline
            elapsed = ramp(expedition.tick, timeline.start, timeline.end)
            safe_angle = timeline.safe_angle(expedition.tick) if expedition.phase >= RoundPhase.COLLAPSE else None
            self._sky.limit_sight(scene.sight)
            self._sky.show(elapsed, self._ship_direction, safe_angle, shattered(expedition.burst or 0.0))


def has_burst(scene: Scene) -> bool:
    return scene.expedition is not None and scene.expedition.burst is not None
