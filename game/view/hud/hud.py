"""The HUD in play: which of its parts show when, and in what order."""

from typing import NamedTuple

from game.client.expedition.mates import Mate
from game.client.expedition.objective import Objective, ZoneReport, objective, report_zones
from game.client.expedition.pinning import pinned_mates
from game.client.frame import Scene
from game.client.prediction.controls import Control
from game.core.scalars import ramp
from game.core.vec import Vec3
from game.sim.events import Event
from game.tuning.modifiers import pay_factor
from game.view.boss.bar import draw_boss_bar, has_boss_bar
from game.view.breaking.timetable import DETONATION
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, GOLD, faded
from game.view.hud.drawing.widgets import MARGIN, NORMAL, pill
from game.view.hud.hints import draw_help
from game.view.hud.panels import crew, minimap, standings, vitals
from game.view.hud.panels.feed import Feed
from game.view.hud.panels.inventory import InventoryPanel
from game.view.hud.panels.objective_bar import Banners, draw_objective_bar, draw_progress
from game.view.hud.panels.omens import OmenNotice
from game.view.hud.sight import leaps
from game.view.hud.sight.barks import Barks
from game.view.hud.sight.birds import draw_dive_warnings
from game.view.hud.sight.crosshair import Crosshair
from game.view.hud.sight.damage_indicator import DamageIndicator
from game.view.hud.sight.markers import Marker, choose_markers, draw_markers
from game.view.hud.sight.tags import DamageNumbers, draw_name_tags
from game.view.input.bindings import Labels
from game.view.input.mapper import Panels
from game.view.pings.signs import draw_ping_markers
from game.view.render.geoms import Node
from game.view.render.throttle import Throttle


class _Briefing(NamedTuple):
    """The player's objective and its markers. They are expensive to work out and change slowly, so are throttled."""

    period: int  # the throttle's count when it was made
    zones: list[ZoneReport]
    goal: Objective | None  # None for a spectator who follows nobody
    markers: list[Marker]
    downed: list[Mate]


class Hud:
    def __init__(self, screen: Node, canvas: Canvas, labels: Labels) -> None:
        self._canvas, self._labels = canvas, labels
        self._crosshair, self._damage, self._numbers = Crosshair(), DamageIndicator(), DamageNumbers()
        self._feed, self._barks, self._banners = Feed(), Barks(), Banners()
        self._inventory, self._map = InventoryPanel(), minimap.Minimap(screen)
        self._omens = OmenNotice()
        self._throttle, self._edge_throttle = Throttle(12), Throttle(20)
        self._briefing = _Briefing(0, [], None, [], [])
        self._had_expedition = False

    def note(self, scene: Scene, event: Event, now: float) -> None:
        self._crosshair.note(scene, event, now)
        self._damage.note(scene, event, now)
        self._feed.note(scene, event, now)
        self._numbers.note(scene, event, now)
        self._inventory.note(scene, event, now)

    def draw(self, scene: Scene, large_map: bool, flashes: float, now: float) -> None:
        """Draw all that lies under the overlays. `flashes` is the player's setting for the brightness of flashes."""
        expedition = scene.expedition
        for news in scene.pings.news:
            self._feed.note_ping(scene, news, now)
        if scene.pings.refused:
            self._feed.note_refused_ping(now)
        if self._had_expedition != bool(expedition):  # the cached briefing and panels would be wrong
            self._had_expedition = bool(expedition)
            self._invalidate()
        if expedition and expedition.burst is not None:
            _draw_detonation(self._canvas, expedition.burst, flashes)
        elif scene.spectator is None or scene.spectator.prefs.hud or large_map:
            self._draw_round(scene, large_map, flashes, now)
        self._map.flush()

    def clear(self) -> None:
        """For a frame without a scene."""
        self._invalidate()
        self._map.flush()

    def draw_panels(self, scene: Scene, notice: str, panels: Panels) -> None:
        """Draw what lies over the overlays: the scoreboard, the list of keys and the notice."""
        canvas = self._canvas
        if panels.scoreboard:
            standings.draw_scoreboard(canvas, scene)
        elif panels.help and not panels.menu:
            watching = bool(scene.spectator and scene.spectator.camera)
            replaying = bool(scene.spectator and not scene.spectator.live)
            draw_help(canvas, self._labels, watching, replaying)
        draw_notice(canvas, notice)

    def _invalidate(self) -> None:
        self._throttle.make_due()
        self._edge_throttle.make_due()

    def _draw_round(self, scene: Scene, large_map: bool, flashes: float, now: float) -> None:
        canvas, expedition = self._canvas, scene.expedition
        personal = scene.spectator is None or scene.spectator.personal
        briefing, hud = self._brief(scene, personal, now), scene.hud
        large_map = large_map and expedition is not None
        if briefing.goal and not (expedition and expedition.aboard):
            self._damage.draw_hits(canvas, scene, flashes, now)
            if not large_map:
                self._draw_in_sight(scene, briefing.markers, briefing.goal.place, now)
        urgent = scene.slot, hud.health, hud.ammunition, hud.weapon, large_map, personal
        canvas.keep((self._edge_throttle.count(now), urgent), self._draw_edges, scene, briefing, large_map, now)
        if expedition and briefing.goal and hud.respawn_seconds is None:
            draw_progress(canvas, expedition, briefing.zones, hud.zone)
        if expedition and large_map:
            self._map.draw_large(canvas, scene, expedition, briefing.zones, now)
            return
        if expedition:
            self._map.show()
            self._banners.draw(canvas, scene, expedition, now)
            self._omens.draw(canvas, scene, now)
            if personal:
                self._inventory.draw_gain(canvas, now)
                vitals.draw_offer(canvas, expedition, self._labels)
        self._feed.draw_toast(canvas, now)

    def _draw_edges(self, canvas: Canvas, scene: Scene, briefing: _Briefing, large_map: bool, now: float) -> None:
        """The panels round the window's edge, which need not follow every frame."""
        expedition, zones, goal = scene.expedition, briefing.zones, briefing.goal
        if goal and not (expedition and expedition.aboard) and scene.hud.respawn_seconds is None:
            vitals.draw_health(canvas, scene)
            if scene.hud.bleed_seconds is None:
                vitals.draw_weapons(canvas, scene, self._labels)
        canvas.keep(briefing.period, draw_objective_bar, scene, [] if has_boss_bar(scene) else zones, goal, now)
        if expedition:
            standings.draw_leaders(canvas, scene)
            draw_boss_bar(canvas, scene)
            if goal:
                self._inventory.draw(canvas, expedition, pay_factor(scene.planet.spec.omens), now)
                vitals.draw_equipped(canvas, expedition)
        if expedition and not large_map:
            self._map.draw_small(canvas, scene, expedition, zones, now)
        if not large_map:
            self._feed.draw(canvas, minimap.BOTTOM if expedition else MARGIN - 8, now)

    def _brief(self, scene: Scene, personal: bool, now: float) -> _Briefing:
        period = self._throttle.count(now)
        if period != self._briefing.period or personal != bool(self._briefing.goal):
            zones = report_zones(scene)
            goal = objective(scene, zones) if personal else None
            downed = crew.downed_mates(scene) if goal else []
            marked = [mate.place for mate in downed] + [mate.place for mate in pinned_mates(scene)]
            place = goal.place if goal and goal.place not in marked else None
            self._briefing = _Briefing(period, zones, goal, choose_markers(scene, zones, place) if goal else [], downed)
        return self._briefing

    def _draw_in_sight(self, scene: Scene, markers: list[Marker], goal: Vec3 | None, now: float) -> None:
        """Draw the tags, markers and crosshair, which lie over the middle of the view."""
        canvas = self._canvas
        if not (scene.spectator and scene.spectator.camera):  # a spectator's camera has its own tags
            draw_name_tags(canvas, scene)
        self._barks.draw(canvas, scene, now)
        self._numbers.draw(canvas, now)
        if scene.hud.respawn_seconds is None:
            draw_markers(canvas, scene, markers, goal, self._banners.bottom(now), now)
            draw_ping_markers(canvas, scene)
            draw_dive_warnings(canvas, scene, now)
            leaps.draw_leap_warnings(canvas, scene, now)
            leaps.draw_pinned_mates(canvas, scene, now)
            crew.draw_downed_mates(canvas, scene, self._briefing.downed, now)
        else:
            self._damage.draw_death(canvas, scene, scene.hud.respawn_seconds)
        key = None if scene.spectator else self._labels[Control.JUMP]
        if scene.hud.bleed_seconds is not None:
            crew.draw_bleeding(canvas, scene, scene.hud.bleed_seconds, key, now)
        elif not leaps.draw_own_pin(canvas, scene, key, now):
            self._crosshair.draw(canvas, scene, self._labels[Control.CABLE], now)


def draw_notice(canvas: Canvas, notice: str) -> None:
    for row, line in enumerate(canvas.wrapped(notice, NORMAL, 560)[:3]):
        pill(canvas, canvas.width / 2, 196 + 32 * row, line, NORMAL, GOLD)


def _draw_detonation(canvas: Canvas, burst: float, flashes: float) -> None:
    glare = ramp(burst, DETONATION - 0.015, DETONATION) * (1.0 - ramp(burst, DETONATION, DETONATION + 0.09))
    if glare * flashes:
        canvas.box(0, 0, canvas.width, canvas.height, faded(CREAM, 0.85 * glare * flashes))
