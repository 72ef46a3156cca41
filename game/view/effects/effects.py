"""Passes events to all effects, and draws them. Their lines, dots and discs share one `ImmediateDraw`."""

from game.client.frame import Scene
from game.core.kernels import new_table
from game.sim.events import Event, EventFlag, EventKind
from game.sim.limits import MAX_CHARACTERS
from game.view.boss.effects import BossEffects
from game.view.characters.birds import draw_birds, note_bird
from game.view.characters.weapon_visuals import weapon_table_of
from game.view.croquet.effects import CroquetEffects
from game.view.effects.attachments import Accessories, Blob, draw_attachments
from game.view.effects.geothermal import GeothermalEffects
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.effects.impacts import Impacts
from game.view.effects.leaps import LeapEffects
from game.view.effects.particles import Particles
from game.view.effects.pockets import PocketEffects
from game.view.effects.telegraphs import Telegraphs
from game.view.effects.tracers import ShotEffects
from game.view.effects.zones import ZoneEffects
from game.view.elites.renderer import EliteRenderer
from game.view.expedition.hazards import HazardRenderer
from game.view.expedition.loot import LootRenderer
from game.view.expedition.renderer import PlanetVisuals, has_burst
from game.view.expedition.waves import draw_wave_flare
from game.view.pings.beams import draw_ping_beams
from game.view.prizes.renderer import PrizeRenderer
from game.view.render.context import RenderContext
from game.view.render.painters import Painters
from game.view.render.palette import TEAM_COLOURS
from game.view.tricks.effects import TrickEffects

_ORDER = 10


class Effects:
    def __init__(self, context: RenderContext) -> None:
        self._context = context
        self._sketch = ImmediateDraw(context.glow, _ORDER)
        self._particles = Particles(self._sketch.root, _ORDER)
        self._zones = ZoneEffects()
        self._impacts = Impacts(self._particles)
        self._geothermal = GeothermalEffects(self._particles)
        self._pockets = PocketEffects(self._particles)
        self._tricks = TrickEffects(self._particles)
        self._telegraphs = Telegraphs(self._particles)
        self._leaps = LeapEffects(self._particles)
        self._croquet = CroquetEffects(self._particles)
        self._shots = ShotEffects(context.scene, self._particles)
        self._loot = LootRenderer(context.scene, self._particles)
        self._prizes = PrizeRenderer(context.scene, self._particles)
        self._accessories = Accessories(context.scene)
        self._blobs = new_table(Blob, 0 if context.quality.shadow_size else MAX_CHARACTERS)
        self._elites = EliteRenderer(context.scene, self._particles)
        self._boss = BossEffects(context, self._particles)
        self._hazards = HazardRenderer(context)
        self._visuals: PlanetVisuals | None = None
        self._occasional = Painters[ImmediateDraw](
            lambda sketch, scene, _: draw_wave_flare(sketch, scene),
            draw_birds,
            self._telegraphs.draw,
            self._leaps.draw,
            self._elites.draw,
            lambda sketch, scene, _: draw_ping_beams(sketch, scene),
            self._prizes.draw,
            self._croquet.draw,
        )

    def note(self, scene: Scene, event: Event, is_echo: bool, now: float) -> None:
        if not is_echo and not event.flags & EventFlag.UNPLACED:
            self._impacts.note(scene, event, now)
            self._loot.note(scene, event, now)
            self._prizes.note(event, now)
            self._elites.note(scene, event, now)
            note_bird(self._particles, event, now)
            self._boss.note(event, now)
        kind = event.kind
        if kind == EventKind.HIT and event.flags & EventFlag.SHIELD_BROKEN and not event.flags & EventFlag.PREDICTED:
            self._impacts.note_broken_shield(event, now)

    def leave_planet(self) -> None:
        """Let go of its geometry, which the next planet's first frame has no time to free."""
        if self._visuals:
            self._visuals.remove()
        self._visuals = None

    def draw(self, scene: Scene, now: float) -> None:
        if self._visuals is None or self._visuals.planet is not scene.planet:
            self.leave_planet()
            self._visuals = PlanetVisuals(self._context, scene)
        self._visuals.draw(self._sketch, scene, now)
        if not scene.is_light or (scene.expedition and scene.expedition.meteors):
            self._hazards.draw(self._sketch, scene)
        if not scene.is_light or scene.boss:
            self._boss.draw(self._sketch, scene, now)
        if has_burst(scene):
            self._particles.clear()
        else:
            self._draw_on_planet(self._sketch, scene, now)
        self._particles.show(now)
        self._sketch.flush(self._context.size)

    def _draw_on_planet(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if not scene.is_light:
            self._blobs["is_traced"] = False
            for emitter in (self._geothermal, self._pockets, self._tricks):  # of particles, which their shader moves
                emitter.draw(scene, now)
        self._loot.draw(sketch, scene, now)
        self._accessories.draw(sketch, scene, now)
        weapons, collision, eye = weapon_table_of(scene.tuning), scene.planet.collision, scene.viewpoint.position
        blobs = self._blobs
        draw_attachments(sketch.strokes, sketch.discs, scene.characters, weapons, TEAM_COLOURS, collision, eye, blobs)
        self._zones.draw(sketch, scene, now)
        self._shots.draw(sketch, scene, now)  # early, since a full sketch drops what comes last
        self._occasional.draw(sketch, scene, now)
