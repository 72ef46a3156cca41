"""The game's window: the picture, the menus and the player's hands, kept in step with the settings.

window = Window(open_settings(path))
window.attach(flow)
while not window.closed:
    window.draw(flow.advance(now, window.controls()), now)
window.close()
"""

import time
from collections.abc import Callable
from pathlib import Path

from panda3d.core import GraphicsWindow

from game.client.app.game_app import GameApp
from game.client.app.server_browser import ServerBrowser
from game.client.frame import Frame
from game.client.prediction.controls import Controls
from game.client.settings.file import SettingsFile
from game.client.settings.preferences import Preferences
from game.client.settings.store import Settings
from game.core.errors import Failure
from game.core.vec import tangent, unit, vec
from game.view.audio.audio import Audio, Volumes
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.hints import Hints
from game.view.input.bindings import Labels, PanelKey, load_bindings
from game.view.input.devices import Devices
from game.view.input.labels import label_keys, label_of
from game.view.input.mapper import InputMapper
from game.view.menus.backdrop import Backdrop
from game.view.menus.menus import Menus
from game.view.menus.page import MenuContext
from game.view.menus.screens.title import draw_progress
from game.view.render.context import RenderContext
from game.view.render.display import Display, set_vsync
from game.view.render.quality import choose_quality, preset
from game.view.renderer import SceneRenderer
from game.view.screenshots import Screenshots
from game.view.spectator.input import flip
from game.view.warm_up import warm_up

_ABOVE_THE_HUD = 100
_EYE_HEIGHT = 1.7


def open_settings(path: Path) -> Settings:
    defaults = load_bindings()
    return Settings(SettingsFile(path, Preferences(keys=defaults.keys, pad=defaults.pad), defaults.chosen))


class Window:
    warm_up = staticmethod(warm_up)

    def __init__(
        self, settings: Settings, fit_desktop: bool = True, note_gpu: Callable[[str], None] = lambda _: None
    ) -> None:
        """It opens windowed, so that a full screen which the desktop refuses still leaves a game.

        `note_gpu` is told the GPU's name before the first frame, which is when a driver is likeliest to crash.
        """
        self._settings, self._default_bindings = settings, load_bindings()
        self._fit_desktop = fit_desktop
        set_vsync(settings.current.vsync)
        size = settings.current.window_size if settings.is_decided("window_size") else None
        self._stage = RenderContext(size, settings.current.quality)
        window = self._stage.base.win
        assert isinstance(window, GraphicsWindow)
        self._display, self._layout = Display(window), window.get_keyboard_map()
        note_gpu(self._display.gpu)
        if size is None:
            settings.hold(window_size=self._display.suitable_size)  # never saved: the next monitor may be another
        elif fit_desktop and not self._display.fits(size):
            settings.hold(window_size=self._display.shrunk(size))
        self._hands = InputMapper(self._default_bindings)
        self._devices = Devices(self._stage.base, window, self._hands)
        self._hints = Hints(settings)
        self._labels: Labels = {}  # changed in place, for all who show a key
        self._applied: Preferences | None = None
        self._labelled_for_pad = False
        self._now = 0.0
        self._screenshots, self._shutter = Screenshots(settings.file.path.parent / "screenshots"), False
        self._furnish()
        self.show_progress("Loading", 0.0)  # a first start now makes the sounds, which takes a while
        self.audio = Audio()

    def attach(self, flow: GameApp) -> None:
        """Before the first frame."""
        self._desk = MenuContext(
            flow,
            self._settings,
            self._hands,
            self._display,
            lambda key: label_of(key, self._layout),
            ServerBrowser(),
            self.audio.restart,
        )
        self.menus = Menus(self._canvas, self._desk)
        self._follow_settings()

    @property
    def closed(self) -> bool:
        """The player has asked to quit. The window stays until `close`."""
        return self._hands.quit

    @property
    def idle(self) -> bool:
        """It is minimised, and draws nothing. A replay's export needs every frame even then."""
        viewer = self._desk.flow.viewer if self._applied else None
        return self._display.minimised and not (viewer and viewer.fixed_step)

    def fit_quality(self) -> None:
        """Choose the quality by drawing the title screen's planet, unless it is decided. It takes a second or so."""
        settings = self._settings
        if settings.is_decided("quality") or self._display.minimised or not self._desk.flow.preparation.planet:
            return
        self.show_progress("Choosing the graphics quality", 1.0)
        quality = choose_quality(self._set_up_trial, time.perf_counter)
        if quality and self._fit_desktop:
            settings.remember_measured(quality=quality)
            settings.save()
        elif quality:
            settings.hold(quality=quality)  # it says nothing of the usual window, if this one's size is for one run
        elif not self._display.minimised:
            settings.hold(quality=settings.current.quality)  # the next start tries again
        self._rebuild_stage(settings.current.quality)
        self._refurnish()

    def controls(self) -> Controls:
        """What the player did since the last call."""
        controls = self._devices.take_controls()
        controls.orders += self.menus.take_orders(self._now)
        controls.lens = self._stage.lens
        flip(self._settings, self._hands.flipped)
        self._shutter |= PanelKey.SCREENSHOT in self._hands.flipped
        self._hands.flipped.clear()
        if self._desk.scene and not self._desk.scene.viewing:
            self._hints.watch(self._desk.scene, self._hands.used, controls)
        return controls

    def draw(self, frame: Frame, now: float) -> None:
        self._now, panels = now, self._hands.panels
        self._follow_settings()
        self._hear(frame, now)
        if not self.idle:
            self._show_world(frame, now)
        self._canvas.begin()
        scene = frame.scene
        self.menus.draw(frame, now, self.audio.notice)  # even unseen: they are what pauses a solo game or a replay
        self._hands.watch(scene.viewing if scene else None)
        if (
            scene
            and not scene.viewing
            and self._hands.steering
            and not (panels.scoreboard or panels.help or panels.map)
        ):
            self._hints.draw(self._canvas, scene, self._labels, now)
        if not self._shutter:
            self._screenshots.draw_notice(self._canvas, now)
        self._render(read_input=False)  # `controls` has
        if self._shutter:
            self._shutter = False
            self._screenshots.take(self.screenshot, now)

    def show_progress(self, text: str, share: float) -> None:
        self._hands.gestures.clear()
        self._backdrop.show(None, wanted=False, now=0.0)
        self._canvas.begin()
        draw_progress(self._canvas, text, share)
        self._render(read_input=True)

    def screenshot(self, path: Path | str) -> None:
        if self._display.minimised:
            raise Failure("The window is minimised, so there is no picture to save.")
        self._stage.screenshot(path)

    def close(self) -> None:
        self._settings.close()
        self.audio.close()
        self._devices.close()
        self._stage.close()

    def _show_world(self, frame: Frame, now: float) -> None:
        flow = self._desk.flow
        self._picture.show(frame, self._hands.panels, now)
        if frame.scene:
            self._backdrop.give_way()
        else:
            self._backdrop.show(flow.preparation.planet, wanted=flow.destination is None, now=now)

    def _hear(self, frame: Frame, now: float) -> None:
        self.audio.volumes.master = 0.0 if self._display.minimised else self._settings.current.master_volume
        for feedback in self.menus.gui.feedback:
            self.audio.play(feedback.value)
        self.audio.hear(frame.scene, now, frame.projection)

    def _set_up_trial(self, quality: str) -> Callable[[], bool] | None:
        self._rebuild_stage(quality)
        stage, planet = self._stage, self._desk.flow.preparation.planet
        if not (planet and stage.post.blooms):
            return None
        ground, heading = vec(planet.zones[0].position.tolist()), vec(planet.zones[0].heading.tolist())
        up = unit(ground)
        stage.show_planet(planet)
        # On the ground, this also waits for the thread that makes the litter.
        stage.place_camera(
            ground + up * _EYE_HEIGHT, tangent(heading, up), up, self._settings.current.field_of_view, 0.0
        )

        return lambda: stage.render_unseen() and not self._display.minimised  # a system may slow what nobody sees

    def _rebuild_stage(self, quality: str) -> None:
        self._stage = self._stage.rebuilt(quality)
        self._stage.post.set_scale(self._settings.current.render_scale)

    def _furnish(self) -> None:
        self._picture, self._backdrop = SceneRenderer(self._stage, self._labels), Backdrop(self._stage)
        self._canvas = Canvas(self._stage.base, _ABOVE_THE_HUD)

    def _refurnish(self) -> None:
        self._furnish()
        self._picture.preferences = self._settings.current
        self.menus.gui.canvas = self._canvas

    def _follow_settings(self) -> None:
        old, new, hands = self._applied, self._settings.current, self._hands
        if new is old and hands.on_pad == self._labelled_for_pad:
            return
        if self._stage.quality != preset(new.quality):
            self._rebuild_stage(new.quality)
            self._refurnish()
        if old is None or (old.fullscreen, old.window_size) != (new.fullscreen, new.window_size):
            self._display.request(new.fullscreen, new.window_size)
        if old is None or old.render_scale != new.render_scale:
            self._stage.post.set_scale(new.render_scale)
        self.audio.volumes = Volumes(new.master_volume, new.effects_volume, new.music_volume)
        hands.bindings = self._default_bindings.chosen(new)
        self._labels.update(label_keys(hands.bindings, self._layout, hands.on_pad))
        self._labelled_for_pad = hands.on_pad
        self._applied = hands.preferences = self._picture.preferences = self._desk.flow.preferences = new

    def _render(self, read_input: bool) -> None:
        self._canvas.finish()
        self._devices.follow_focus()
        self._stage.render(read_input, draw=not self.idle)
