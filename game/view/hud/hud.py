"""The HUD in play: which of its parts show when, and in what order."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.client.advice.advisor import Advisor
from game.client.expedition.mates import Mate
from game.client.expedition.objective import Objective, ZoneReport, report_zones
from game.client.expedition.pinning import own_pin, pinned_mates
from game.client.expedition.prizes import zones_owned
from game.client.frame import Frame, FrameStatus, Scene
from game.client.prediction.controls import Control
from game.client.spectator.input import SpectatorAction
from game.core.scalars import ramp
from game.core.vec import Vec3
from game.sim.events import Event
from game.sim.net_state import PinPhase
from game.tuning.modifiers import pay_factor
from game.view.boss.bar import draw_boss_bar, has_boss_bar
from game.view.breaking.timetable import DETONATION
from game.view.characters.weapon_visuals import weapon_of
from game.view.croquet.hud import draw_dial, warn_of_ball
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, GOLD, faded
from game.view.hud.drawing.widgets import MARGIN
from game.view.hud.hints import draw_help
from game.view.hud.layout import (
    ABOVE_AMMUNITION,
    COLUMN_TOP,
    FOOT_MARGIN,
    GAP,
    TIMELINE_HEIGHT,
    TOOLBAR_HEIGHT,
)
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.hud.notices.captions import Caption, Captions, draw_captions
from game.view.hud.notices.news import News
from game.view.hud.panels import crew, minimap, scoreboard, standings, upgrades, vitals
from game.view.hud.panels.feed import Feed
from game.view.hud.panels.inventory import InventoryPanel
from game.view.hud.panels.objective_line import draw_objective, draw_progress
from game.view.hud.panels.offer import OfferPanel
from game.view.hud.panels.round_panel import draw_round_panel
from game.view.hud.sight import leaps
from game.view.hud.sight.barks import Barks
from game.view.hud.sight.birds import draw_dive_warnings
from game.view.hud.sight.crosshair import Crosshair
from game.view.hud.sight.damage_indicator import DamageIndicator
from game.view.hud.sight.markers import Marker, choose_markers, draw_markers
from game.view.hud.sight.tags import DamageNumbers, NameTags
from game.view.input.bindings import Labels
from game.view.input.mapper import Panels
from game.view.pings.signs import draw_ping_markers
from game.view.prizes.panel import draw_prizes
from game.view.render.geoms import Node
from game.view.render.painters import Painters
from game.view.render.throttle import Throttle
from game.view.spectator.hud import draw_subject

# The left column under the round's panel, from the top. Each draws itself if it has something to show, and returns
# where the next goes.
LEFT_COLUMN: tuple[Callable[[Canvas, Scene, float], float], ...] = (
    draw_boss_bar,
    crew.draw_fuel,
    standings.draw_leaders,
    draw_prizes,
)

_WEAPONS_SECONDS = 2.0  # for which every weapon is listed after a change
_INVENTORY_SECONDS = 5.0  # and the build and the savings


class _Briefing(NamedTuple):
    """The player's objective and its markers. They are expensive to work out and change slowly, so are throttled."""

    period: int  # the throttle's count when it was made
    zones: list[ZoneReport]
    goal: Objective | None  # None for a spectator who follows nobody
    markers: list[Marker]
    downed: list[Mate]


class _Shown(NamedTuple):
    large_map: bool
    in_full: bool  # with the build and the savings
    all_weapons: bool


class _LastChange:
    def __init__(self) -> None:
        self._value: object = None
        self._at = -math.inf

    def age(self, value: object, now: float) -> float:
        """The seconds since `value` changed."""
        if value != self._value:
            self._value, self._at = value, -math.inf if self._value is None else now
        return now - self._at


class Hud:
    def __init__(self, screen: Node, canvas: Canvas, labels: Labels) -> None:
        self.notices = Notices()
        self.column_end = COLUMN_TOP  # where the left column has room for an overlay
        self._canvas, self._labels = canvas, labels
        self._crosshair, self._damage, self._numbers = Crosshair(), DamageIndicator(), DamageNumbers()
        self._feed, self._barks, self._news = Feed(self.notices), Barks(), News()
        self._inventory, self._map = InventoryPanel(), minimap.Minimap(screen)
        self._throttle, self._edge_throttle = Throttle(12), Throttle(20)
        self._offer, self._tags = OfferPanel(), NameTags()
        self._weapon, self._build = _LastChange(), _LastChange()
        self._advisor = Advisor()
        self._briefing = _Briefing(0, [], None, [], [])
        self._captions: Captions | None = None
        self._captioned: list[Caption] = []
        self._had_expedition = False
        self._foot, self._least = 0.0, Rank.SYSTEM  # where the notice goes, and the least rank that shows
        self._shown, self._full_frames = _Shown(False, False, False), 0
        self._signs = Painters[Canvas](
            lambda canvas, scene, _: draw_ping_markers(canvas, scene),
            draw_dive_warnings,
            leaps.draw_leap_warnings,
            leaps.draw_pinned_mates,
            lambda canvas, scene, now: crew.draw_downed_mates(canvas, scene, self._briefing.downed, now),
        )
        self._speech = Painters[Canvas](self._barks.draw)

    def note(self, scene: Scene, event: Event, now: float) -> None:
        self._crosshair.note(scene, event, now)
        self._damage.note(scene, event, now)
        self._feed.note(scene, event, now)
        self._numbers.note(scene, event, now)
        self._inventory.note(scene, event, now)

    def listen(self, scene: Scene, captions: bool, now: float) -> None:
        """Call it before `draw`. `captions` is the player's setting."""
        self._captions = (self._captions or Captions()) if captions else None
        self._captioned = self._captions.follow(scene, now) if self._captions else []

    def draw(self, scene: Scene, panels: Panels, flashes: float, now: float) -> None:
        """Draw all that lies under the overlays. `flashes` is the player's setting for the brightness of flashes."""
        expedition = scene.expedition
        for news in scene.pings.news:
            self._feed.note_ping(scene, news, now)
        if scene.pings.refused:
            self._feed.note_refused_ping()
        if self._had_expedition != bool(expedition):  # the cached briefing and panels would be wrong
            self._had_expedition = bool(expedition)
            self._invalidate()
        if not scene.is_light:
            self._full_frames += 1
            self._foot, self._least = self._canvas.height - _foot_margin(scene, panels), Rank.SYSTEM
        if expedition and expedition.burst is not None:
            _draw_detonation(self._canvas, expedition.burst, flashes)
        elif scene.spectator is None or scene.spectator.prefs.hud or panels.map:
            self._draw_round(scene, panels, flashes, now)
        self._map.flush()

    def clear(self) -> None:
        """For a frame without a scene."""
        self._invalidate()
        self._map.flush()
        self.column_end = COLUMN_TOP
        self._foot, self._least = self._canvas.height - FOOT_MARGIN, Rank.SYSTEM

    def draw_notice(self, frame: Frame, now: float, is_light: bool = False) -> None:
        """Call it once a frame, after `draw` or `clear`."""
        if frame.notice and frame.status != FrameStatus.ENDED and (frame.scene or frame.flight):
            self.notices.hold(Notice(Rank.SYSTEM, frame.notice, colour=GOLD))
        if not is_light:
            self.notices.choose(now, self._least)
        self.notices.draw(self._canvas, self._foot, frame.scene.viewpoint if frame.scene else None)

    def draw_panels(self, scene: Scene, panels: Panels) -> None:
        """Draw what lies over the overlays: the scoreboard or the list of keys."""
        canvas = self._canvas
        if panels.scoreboard:
            scoreboard.draw_scoreboard(canvas, scene)
        elif panels.help and not panels.menu:
            watching = bool(scene.spectator and scene.spectator.camera)
            replaying = bool(scene.spectator and not scene.spectator.live)
            draw_help(canvas, self._labels, watching, replaying)

    def _invalidate(self) -> None:
        self._throttle.make_due()
        self._edge_throttle.make_due()

    def _draw_round(self, scene: Scene, panels: Panels, flashes: float, now: float) -> None:
        canvas, expedition = self._canvas, scene.expedition
        personal = scene.spectator is None or scene.spectator.personal
        large_map = panels.map and expedition is not None
        if not scene.is_light:
            self._brief(scene, personal, now)
            self._follow_the_round(scene, panels, large_map, now)
        briefing, hud, shown = self._briefing, scene.hud, self._shown
        if briefing.goal and not (expedition and expedition.aboard):
            self._damage.draw_hits(canvas, scene, flashes, now)
            if not large_map:
                self._draw_in_sight(scene, briefing.markers, briefing.goal.place, now)
        urgent = scene.slot, hud.health, hud.ammunition, hud.weapon, shown, personal
        canvas.keep((self._edge_throttle.count(now), urgent), self._draw_edges, scene, briefing, shown, now)
        canvas.keep(self._full_frames, self._draw_foot, scene, panels, large_map, now)
        if expedition is None:
            return
        if large_map:
            self._map.draw_large(canvas, scene, expedition, briefing.zones, now)
            return
        self._map.show()
        if personal:
            self._inventory.draw_gain(canvas, now)

    def _follow_the_round(self, scene: Scene, panels: Panels, large_map: bool, now: float) -> None:
        """Raise the notices, and choose what the panels show."""
        expedition, hud = scene.expedition, scene.hud
        if self._briefing.goal and not (expedition and expedition.aboard):
            warn_of_ball(self.notices, scene)
        if expedition:
            self._news.follow(self.notices, scene, expedition)
        self._least = Rank.WARNING if large_map or panels.scoreboard or panels.help else Rank.HINT
        # The build and the savings show when they change, and whenever the player has stopped to look.
        update = expedition.inventory_update if expedition else None
        in_full = large_map or panels.scoreboard or hud.respawn_seconds is not None
        in_full |= self._build.age(update, now) < _INVENTORY_SECONDS or bool(update and update.inventory.awaits_choice)
        all_weapons = self._weapon.age(hud.weapon, now) < _WEAPONS_SECONDS or bool(expedition and expedition.dropping)
        self._shown = _Shown(large_map, in_full, all_weapons)

    def _draw_edges(self, canvas: Canvas, scene: Scene, briefing: _Briefing, shown: _Shown, now: float) -> None:
        """The panels round the window's edge, which need not follow every frame."""
        expedition, zones, goal = scene.expedition, briefing.zones, briefing.goal
        above_weapons = canvas.height - ABOVE_AMMUNITION
        if goal and not (expedition and expedition.aboard) and scene.hud.respawn_seconds is None:
            vitals.draw_health(canvas, scene)
            draw_dial(canvas, scene)
            if scene.hud.bleed_seconds is None:
                above_weapons = vitals.draw_weapons(canvas, scene, self._labels, shown.all_weapons)
        self.column_end = COLUMN_TOP
        if expedition:
            top = draw_round_panel(canvas, scene, expedition, [] if has_boss_bar(scene) else zones, COLUMN_TOP, now)
            for draw in LEFT_COLUMN:
                top = draw(canvas, scene, top)
            self.column_end = top
        if expedition and goal:
            pay = pay_factor(scene.planet.spec.omens)
            self._inventory.draw(canvas, expedition, zones_owned(scene), pay, shown.in_full, now)
            if shown.in_full and not shown.all_weapons:
                upgrades.draw_equipped(canvas, expedition, above_weapons)
        if expedition and not shown.large_map:
            self._map.draw_small(canvas, scene, expedition, zones, now)
        if not shown.large_map:
            self._feed.draw(canvas, minimap.BOTTOM if expedition else MARGIN - 8, now)

    def _draw_foot(self, canvas: Canvas, scene: Scene, panels: Panels, large_map: bool, now: float) -> None:
        """From the bottom: the objective or whom a spectator watches, captions, an offer, and a card for trouble."""
        briefing, expedition, hud, spectator = self._briefing, scene.expedition, scene.hud, scene.spectator
        foot = canvas.height - _foot_margin(scene, panels)
        if expedition and briefing.goal and hud.respawn_seconds is None:
            draw_progress(canvas, expedition, briefing.zones, hud.zone, foot)
        if spectator and spectator.camera:
            foot = draw_subject(canvas, scene, spectator, foot)
        elif briefing.goal and hud.respawn_seconds is None:
            foot = draw_objective(canvas, briefing.goal, foot)
        if self._captions and hud.respawn_seconds is None:
            foot = draw_captions(canvas, scene, self._captioned, foot, now)
        if briefing.goal and not large_map:
            is_held = hud.bleed_seconds is not None or own_pin(scene)[0] != PinPhase.FREE
            under_offer = foot
            if expedition and (spectator is None or spectator.seated) and not is_held:
                foot = self._offer.draw(canvas, expedition, panels.picker, self._labels, foot)
            under_card = foot
            if not (expedition and expedition.aboard):
                foot = self._draw_card(scene, foot, now)
            if foot < under_card:  # on top of both, a notice would reach the middle of the window
                self._least = max(self._least, Rank.SYSTEM if under_card < under_offer else Rank.NEWS)
        self._foot = foot

    def _draw_card(self, scene: Scene, bottom: float, now: float) -> float:
        canvas, hud, labels, spectator = self._canvas, scene.hud, self._labels, scene.spectator
        key = None if spectator else labels[Control.JUMP]
        if hud.respawn_seconds is not None:
            keys = []
            if spectator and not spectator.camera and spectator.roster:
                keys.append((labels[SpectatorAction.NEXT_PLAYER], "Watch a player"))
            if not (spectator and spectator.camera):
                keys.append((labels[Control.TOGGLE_AUDIT], "How did that hit me?"))
            return self._damage.draw_death(canvas, scene, hud.respawn_seconds, keys, bottom)
        if hud.bleed_seconds is not None:
            return crew.draw_bleeding(canvas, scene, hud.bleed_seconds, key, bottom, now)
        is_empty = weapon_of(scene.tuning, hud.weapon).magazine and not hud.ammunition
        if is_empty and hud.reload_progress is None and not spectator:
            self.notices.hold(Notice(Rank.SCORE, keys=((labels[Control.RELOAD], "Reload"),)))
        return leaps.draw_own_pin(canvas, scene, key, bottom, now)

    def _brief(self, scene: Scene, personal: bool, now: float) -> None:
        period = self._throttle.count(now)
        if period != self._briefing.period or personal != bool(self._briefing.goal):
            zones = report_zones(scene)
            goal = self._advisor.advise(scene, zones) if personal else None
            downed = crew.downed_mates(scene) if goal else []
            marked = [mate.place for mate in downed] + [mate.place for mate in pinned_mates(scene)]
            place = goal.place if goal and goal.place not in marked else None
            markers = choose_markers(scene, zones, place, goal.task) if goal else []
            self._briefing = _Briefing(period, zones, goal, markers, downed)

    def _draw_in_sight(self, scene: Scene, markers: list[Marker], goal: Vec3 | None, now: float) -> None:
        """Draw the tags, markers and crosshair, which lie over the middle of the view."""
        canvas = self._canvas
        if not (scene.spectator and scene.spectator.camera):  # a spectator's camera has its own tags
            self._tags.draw(canvas, scene)
        self._speech.draw(canvas, scene, now)
        self._numbers.draw(canvas, now)
        if scene.hud.respawn_seconds is None:
            draw_markers(canvas, scene, markers, goal, now)
            self._signs.draw(canvas, scene, now)
        if scene.hud.bleed_seconds is None and own_pin(scene)[0] == PinPhase.FREE:
            self._crosshair.draw(canvas, scene, self._labels[Control.CABLE], now)


def _foot_margin(scene: Scene, panels: Panels) -> float:
    """A replay has its timeline there, which grows into a toolbar beside the side panel."""
    if scene.spectator is None or scene.spectator.live:
        return FOOT_MARGIN
    return (TOOLBAR_HEIGHT if panels.sidebar else TIMELINE_HEIGHT) + GAP


def _draw_detonation(canvas: Canvas, burst: float, flashes: float) -> None:
    glare = ramp(burst, DETONATION - 0.015, DETONATION) * (1.0 - ramp(burst, DETONATION, DETONATION + 0.09))
    if glare * flashes:
        canvas.box(0, 0, canvas.width, canvas.height, faded(CREAM, 0.85 * glare * flashes))
