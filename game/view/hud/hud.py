"""The HUD in play: which of its parts show when, and in what order."""

from game.client.controls import Control
from game.client.frame import Scene
from game.sim.events import Event
from game.view.hud import keys, standings, vitals, zones
from game.view.hud.birds import draw_dive_warnings
from game.view.hud.calls import Calls
from game.view.hud.canvas import CENTRE, Canvas
from game.view.hud.crosshair import Crosshair
from game.view.hud.feed import Feed
from game.view.hud.style import CREAM, DANGER, GOLD
from game.view.hud.tags import DamageNumbers, draw_name_tags
from game.view.hud.widgets import HUGE, LARGE, NORMAL, clock, pill
from game.view.hud.wounds import Wounds
from game.view.input.bindings import Labels
from game.view.input.hands import Panels

_FIRST_KEYS_SECONDS = 14.0
_LAST_SECONDS = 30.0  # of a round: the timer turns red


class Hud:
    def __init__(self, canvas: Canvas, labels: Labels) -> None:
        self._canvas, self._labels = canvas, labels
        self._crosshair, self._wounds, self._feed, self._numbers = Crosshair(), Wounds(), Feed(), DamageNumbers()
        self._calls = Calls()
        self._began: float | None = None

    def note(self, scene: Scene, event: Event, is_echo: bool, now: float) -> None:
        self._crosshair.note(scene, event, is_echo, now)
        self._wounds.note(scene, event, now)
        self._feed.note(scene, event, now)
        self._numbers.note(scene, event, now)

    def draw(self, scene: Scene, now: float) -> None:
        """All that lies under the overlays."""
        canvas = self._canvas
        if scene.hud.results_seconds is not None:
            return
        reports = zones.report_zones(scene)
        self._wounds.draw_blows(canvas, scene, now)
        draw_name_tags(canvas, scene)
        self._calls.draw(canvas, scene, now)
        self._numbers.draw(canvas, now)
        if scene.hud.respawn_seconds is None:
            zones.draw_markers(canvas, scene, reports, now)
            draw_dive_warnings(canvas, scene, now)
            vitals.draw_health(canvas, scene)
            vitals.draw_weapons(canvas, scene, self._labels)
            self._draw_first_keys(now)
        else:
            self._wounds.draw_death(canvas, scene.hud.respawn_seconds)
        self._crosshair.draw(canvas, scene, self._labels[Control.CABLE], now)
        self._draw_round(scene, reports, now)
        self._feed.draw(canvas, now)

    def draw_panels(self, scene: Scene, notice: str, panels: Panels) -> None:
        """All that lies over them."""
        canvas = self._canvas
        if panels.menu:
            keys.draw_menu(canvas, self._labels)
        elif scene.hud.results_seconds is not None:
            standings.draw_results(canvas, scene, scene.hud.results_seconds)
        elif panels.scoreboard:
            standings.draw_scoreboard(canvas, scene)
        elif panels.help:
            keys.draw_help(canvas, self._labels)
        for row, line in enumerate(canvas.wrapped(notice, NORMAL, 560)[:3]):
            pill(canvas, canvas.width / 2, 196 + 32 * row, line, NORMAL, GOLD)

    def _draw_round(self, scene: Scene, reports: list[zones.ZoneReport], now: float) -> None:
        canvas, hud, x = self._canvas, scene.hud, self._canvas.width / 2
        if hud.round_seconds is None:
            canvas.text(x, 36, "Practice range", LARGE, CREAM, CENTRE)
        else:
            canvas.text(
                x, 38, clock(hud.round_seconds), HUGE, CREAM if hud.round_seconds > _LAST_SECONDS else DANGER, CENTRE
            )
            standings.draw_leaders(canvas, scene)
        zones.draw_badges(canvas, scene, reports, 84, now)
        if hud.respawn_seconds is None:
            pill(canvas, x, 130 if reports else 72, zones.advice(scene, reports), NORMAL)
            if hud.zone is not None:
                zones.draw_capture(canvas, reports[hud.zone], 154)

    def _draw_first_keys(self, now: float) -> None:
        if self._began is None:
            self._began = now
        if (left := _FIRST_KEYS_SECONDS - (now - self._began)) > 0.0:
            keys.draw_first_keys(self._canvas, self._labels, min(left, 1.0))
