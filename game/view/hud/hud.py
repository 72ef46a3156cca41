"""The HUD in play: which of its parts show when, and in what order."""

from typing import NamedTuple

from panda3d.core import NodePath, PandaNode

from game.client.expedition.objective import Objective, ZoneReport, objective, report_zones
from game.client.frame import Scene
from game.client.prediction.controls import Control
from game.core.scalars import ramp
from game.core.vec import Vec3
from game.sim.events import Event
from game.view.expedition.destruction import DETONATION
from game.view.hud import keys, minimap, standings, upgrades, vitals
from game.view.hud.banners import Banners
from game.view.hud.barks import Barks
from game.view.hud.birds import draw_dive_warnings
from game.view.hud.crosshair import Crosshair
from game.view.hud.damage_indicator import DamageIndicator
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, GOLD, faded
from game.view.hud.drawing.widgets import MARGIN, NORMAL, pill
from game.view.hud.feed import Feed
from game.view.hud.inventory import InventoryPanel
from game.view.hud.markers import Marker, choose_markers, draw_markers
from game.view.hud.objective_bar import draw_objective_bar, draw_progress
from game.view.hud.tags import DamageNumbers, draw_name_tags
from game.view.input.bindings import Labels
from game.view.input.mapper import Panels
from game.view.render.throttle import Throttle


class _Briefing(NamedTuple):
    """What the round asks of the player. Working it out is dear, and it changes slowly."""

    beat: int
    zones: list[ZoneReport]
    goal: Objective | None  # None for a watcher who follows nobody
    markers: list[Marker]


class Hud:
    def __init__(self, screen: "NodePath[PandaNode]", canvas: Canvas, labels: Labels) -> None:
        self._canvas, self._labels = canvas, labels
        self._crosshair, self._wounds, self._feed, self._numbers = (
            Crosshair(),
            DamageIndicator(),
            Feed(),
            DamageNumbers(),
        )
        self._calls, self._beat, self._briefing = Barks(), Throttle(12), _Briefing(0, [], None, [])
        self._rim_beat, self._had_expedition = Throttle(20), False
        self._holdings, self._banners, self._globe = InventoryPanel(), Banners(), minimap.Minimap(screen)

    def note(self, scene: Scene, event: Event, is_echo: bool, now: float) -> None:
        self._crosshair.note(scene, event, is_echo, now)
        self._wounds.note(scene, event, now)
        self._feed.note(scene, event, now)
        self._numbers.note(scene, event, now)
        self._holdings.note(scene, event, now)

    def draw(self, scene: Scene, large_map: bool, flashes: float, now: float) -> None:
        """All that lies under the overlays. `flashes` is how brightly the player wants the screen to flash."""
        expedition = scene.expedition
        if self._had_expedition != bool(expedition):  # what is kept between beats would not fit
            self._had_expedition = bool(expedition)
            self._hasten()
        if expedition and expedition.burst is not None:
            _draw_detonation(self._canvas, expedition.burst, flashes)
        elif scene.spectator is None or scene.spectator.taste.hud or large_map:
            self._draw_round(scene, large_map, flashes, now)
        self._globe.flush()

    def clear(self) -> None:
        """For a frame without a scene."""
        self._hasten()
        self._globe.flush()

    def draw_panels(self, scene: Scene, notice: str, panels: Panels) -> None:
        """All that lies over them."""
        canvas = self._canvas
        if panels.scoreboard:
            standings.draw_scoreboard(canvas, scene)
        elif panels.help and not panels.menu:
            keys.draw_help(
                canvas,
                self._labels,
                watching=bool(scene.spectator and scene.spectator.camera),
                replaying=bool(scene.spectator and not scene.spectator.live),
            )
        for row, line in enumerate(canvas.wrapped(notice, NORMAL, 560)[:3]):
            pill(canvas, canvas.width / 2, 196 + 32 * row, line, NORMAL, GOLD)

    def _hasten(self) -> None:
        self._beat.hasten()
        self._rim_beat.hasten()

    def _draw_round(self, scene: Scene, large_map: bool, flashes: float, now: float) -> None:
        canvas, expedition, personal = (
            self._canvas,
            scene.expedition,
            scene.spectator is None or scene.spectator.personal,
        )
        briefing, hud = self._brief(scene, personal, now), scene.hud
        large_map = large_map and expedition is not None
        if briefing.goal and not (expedition and expedition.aboard):
            self._wounds.draw_blows(canvas, scene, flashes, now)
            if not large_map:
                self._draw_in_sight(scene, briefing.markers, briefing.goal.place, now)
        urgent = scene.slot, hud.health, hud.ammunition, hud.weapon, large_map, personal
        canvas.keep((self._rim_beat.count(now), urgent), self._paint_rim, scene, briefing, large_map, now)
        if expedition and briefing.goal and hud.respawn_seconds is None:
            draw_progress(canvas, expedition, briefing.zones, hud.zone)
        if expedition and large_map:
            self._globe.draw_large(canvas, scene, expedition, briefing.zones, now)
            return
        if expedition:
            self._globe.show()
            self._banners.draw(canvas, scene, expedition, now)
            if personal:
                self._holdings.draw_gain(canvas, now)
                upgrades.draw_offer(canvas, expedition, self._labels)
        self._feed.draw_cheer(canvas, now)

    def _paint_rim(self, canvas: Canvas, scene: Scene, briefing: _Briefing, large_map: bool, now: float) -> None:
        """The panels round the window's edge, which need not follow every frame."""
        expedition, zones, goal = scene.expedition, briefing.zones, briefing.goal
        if goal and not (expedition and expedition.aboard) and scene.hud.respawn_seconds is None:
            vitals.draw_health(canvas, scene)
            vitals.draw_weapons(canvas, scene, self._labels)
        canvas.keep(briefing.beat, draw_objective_bar, scene, zones, goal, now)
        if expedition:
            standings.draw_leaders(canvas, scene)
            if goal:
                self._holdings.draw(canvas, expedition, now)
                upgrades.draw_equipped(canvas, expedition)
        if expedition and not large_map:
            self._globe.draw_small(canvas, scene, expedition, zones, now)
        if not large_map:
            self._feed.draw(canvas, minimap.BOTTOM if expedition else MARGIN - 8, now)

    def _brief(self, scene: Scene, personal: bool, now: float) -> _Briefing:
        beat = self._beat.count(now)
        if beat != self._briefing.beat or personal != bool(self._briefing.goal):
            zones = report_zones(scene)
            goal = objective(scene, zones) if personal else None
            self._briefing = _Briefing(beat, zones, goal, choose_markers(scene, zones, goal.place) if goal else [])
        return self._briefing

    def _draw_in_sight(self, scene: Scene, markers: list[Marker], goal: Vec3 | None, now: float) -> None:
        """What lies over the middle of the view."""
        canvas = self._canvas
        if not (scene.spectator and scene.spectator.camera):  # which has tags of its own
            draw_name_tags(canvas, scene)
        self._calls.draw(canvas, scene, now)
        self._numbers.draw(canvas, now)
        if scene.hud.respawn_seconds is None:
            draw_markers(canvas, scene, markers, goal, self._banners.bottom(now), now)
            draw_dive_warnings(canvas, scene, now)
        else:
            self._wounds.draw_death(canvas, scene, scene.hud.respawn_seconds)
        self._crosshair.draw(canvas, scene, self._labels[Control.CABLE], now)


def _draw_detonation(canvas: Canvas, burst: float, flashes: float) -> None:
    glare = ramp(burst, DETONATION - 0.015, DETONATION) * (1.0 - ramp(burst, DETONATION, DETONATION + 0.09))
    if glare * flashes:
        canvas.box(0, 0, canvas.width, canvas.height, faded(CREAM, 0.85 * glare * flashes))
