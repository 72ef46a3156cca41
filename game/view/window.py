"""The game's window: rendering, menus and input, kept in step with the settings.

window = Window(open_settings(path))
window.attach(app)
while not window.closed:
    window.draw(app.advance(now, window.controls()), now)
window.close()
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from panda3d.core import GraphicsWindow

from game.client.app.game_app import GameApp
from game.client.app.server_browser import ServerBrowser
from game.client.background import Background, at_once
from game.client.frame import Frame, FrameStatus
from game.client.prediction.controls import Controls
from game.client.settings.file import SettingsFile
from game.client.settings.preferences import Preferences
from game.client.settings.store import Settings
from game.core.errors import Failure
from game.core.vec import tangent, unit, vec
from game.view.audio.audio import Audio, Volumes
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.hints import Hints
from game.view.input.aim_slowdown import target_nearness
from game.view.input.bindings import Labels, PanelKey, load_bindings
from game.view.input.devices import Devices
from game.view.input.labels import label_keys, label_of
from game.view.input.mapper import InputMapper
from game.view.menus.backdrop import Backdrop
from game.view.menus.menus import Menus
from game.view.menus.page import MenuContext
from game.view.menus.screens.title import draw_progress
from game.view.menus.wardrobe.portrait import PortraitView
from game.view.render.context import RenderContext
from game.view.render.display import Display, set_vsync
from game.view.render.programs import ShaderQueue
from game.view.render.quality import choose_quality, preset
from game.view.renderer import SceneRenderer
from game.view.screenshots import Screenshots
from game.view.spectator.input import flip
from game.view.warm_up import warm_up

_ABOVE_THE_HUD = 100
_EYE_HEIGHT = 1.7


def open_settings(path: Path, background: Background = at_once) -> Settings:
    defaults = load_bindings()
    file = SettingsFile(path, Preferences(keys=defaults.keys, pad=defaults.pad), defaults.chosen)
    return Settings(file, background)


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
        self._context = RenderContext(size, settings.current.quality)
        window = self._context.base.win
        assert isinstance(window, GraphicsWindow)
        self._display, self._layout = Display(window), window.get_keyboard_map()
        note_gpu(self._display.gpu)
        if size is None:
            settings.hold(window_size=self._display.suitable_size)  # never saved: the next monitor may be another
        elif fit_desktop and not self._display.fits(size):
            settings.hold(window_size=self._display.shrunk(size))
        self._mapper = InputMapper(self._default_bindings)
        self._devices = Devices(self._context.base, window, self._mapper)
        self._hints = Hints(settings)
        self._labels: Labels = {}  # changed in place, for all who show a key
        self._applied: Preferences | None = None
        self._labelled_for_pad = False
        self._now = 0.0
        self._screenshots, self._wants_screenshot = Screenshots(settings.file.path.parent / "screenshots"), False
        self._create_renderer()
        self.show_progress("Loading", 0.0)  # a first start now makes the sounds, which takes a while
        self.audio = Audio()

    def attach(self, app: GameApp) -> None:
        """Call it before the first frame."""
        key_label = partial(label_of, layout=self._layout)
        self._menu_context = MenuContext(
            app, self._settings, self._mapper, self._display, key_label, ServerBrowser(), self.audio.restart
        )
        self._menu_context.notices = self._renderer.notices
        self.menus = Menus(self._canvas, self._menu_context)
        self._follow_settings()

    @property
    def closed(self) -> bool:
        """The player has asked to quit. The window stays until `close`."""
        return self._mapper.quit

    @property
    def idle(self) -> bool:
        """It is minimised, and draws nothing. A replay's export needs every frame even then."""
        return self._display.minimised and not self._is_filming

    @property
    def _is_filming(self) -> bool:
        replay_player = self._menu_context.app.replay_player if self._applied else None
        return bool(replay_player and replay_player.fixed_step)

    def fit_quality(self) -> None:
        """Choose the quality by drawing the title screen's planet, unless it is decided. It takes a second or so."""
        settings = self._settings
        if settings.is_decided("quality") or self._display.minimised or not self._menu_context.app.loader.planet:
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
        self._change_quality(settings.current.quality)

    def controls(self) -> Controls:
        """What the player did since the last call."""
        controls = self._devices.take_controls()
        controls.orders += self.menus.take_orders(self._now)
        controls.frustum = self._context.frustum
        controls.building = self._renderer.is_building and not self.idle
        flip(self._settings, self._mapper.toggled)
        self._wants_screenshot |= PanelKey.SCREENSHOT in self._mapper.toggled
        self._mapper.toggled.clear()
        if self._menu_context.scene and not self._menu_context.scene.spectator:
            self._hints.watch(self._menu_context.scene, self._mapper.used, controls)
        return controls

    def draw(self, frame: Frame, now: float) -> None:
        self._now, is_idle = now, self.idle
        self._follow_settings()
        self._hear(frame, now)
        if is_idle:
            self._renderer.notices.drop_held()
        else:
            self._show_world(frame, now)
        scene = frame.scene
        self._mapper.watch(scene.spectator if scene else None)
        self._mapper.on_cable = bool(scene and len(scene.characters) and scene.characters[0].net_state.cabled)
        self._mapper.near_target = target_nearness(scene) if scene and self._mapper.on_pad else 0.0
        if not (scene and scene.is_light) or self.menus.is_in_use or self._wants_screenshot:
            self._draw_menus(frame, now)
        self._devices.follow_focus()
        self._shader_queue.compile_next()
        self._context.render(read_input=False, draw=not is_idle)  # `controls` has already read it
        if self._wants_screenshot:
            self._wants_screenshot = False
            self._screenshots.take(self.screenshot, now)

    def show_progress(self, text: str, fraction: float) -> None:
        self._mapper.ui_events.clear()
        self._backdrop.show(None, wanted=False, now=0.0)
        self._renderer.travel.hide()
        self._portrait.show(None, self._canvas, 0.0)
        self._canvas.begin()
        draw_progress(self._canvas, text, fraction)
        self._canvas.finish()
        self._devices.follow_focus()
        self._shader_queue.compile_next()
        self._context.render(read_input=True, draw=not self.idle)

    def screenshot(self, path: Path | str) -> None:
        if self._display.minimised:
            raise Failure("The window is minimised, so there is no picture to save.")
        self._context.screenshot(path)

    def close(self) -> None:
        if self._applied:
            self.menus.close_pages()  # a film that is being exported is put together only now
        self._settings.close()
        self.audio.close()
        self._devices.close()
        self._context.close()

    def _show_world(self, frame: Frame, now: float) -> None:
        app = self._menu_context.app
        upcoming = app.upcoming_planet
        if frame.scene and not (self._is_filming or self._renderer.has_built(frame.scene.planet)):
            # After a change of quality, or a round that began while the window was minimised, the sky stands in.
            upcoming, frame = frame.scene.planet, Frame(FrameStatus.LOADING, "")
        self._renderer.show(frame, self._mapper.panels, now)
        self._renderer.build_ahead(upcoming)
        if frame.scene or frame.flight:
            self._backdrop.give_way()
        else:
            self._backdrop.show(app.loader.planet, wanted=app.destination is None, now=now)

    def _draw_menus(self, frame: Frame, now: float) -> None:
        """Their canvas stays on the screen until the next call."""
        self._canvas.begin()
        scene, self._menu_context.column_share = frame.scene, self._renderer.column_share
        self.menus.draw(frame, now, self.audio.notice)  # even unseen: they are what pauses a solo game or a replay
        portrait = self._menu_context.portrait if self._menu_context.app.loader.done and not self.idle else None
        self._portrait.show(portrait, self._canvas, now)
        panels = self._mapper.panels
        covered = panels.scoreboard or panels.help or panels.map
        if scene and not scene.spectator and self._mapper.steering and not (covered or frame.flight):
            self._hints.follow(self._renderer.notices, scene, self._labels, now)
        if not self._wants_screenshot:
            self._screenshots.draw_notice(self._canvas, now)
        self._canvas.finish()

    def _hear(self, frame: Frame, now: float) -> None:
        self.audio.volumes.master = 0.0 if self._display.minimised else self._settings.current.master_volume
        for feedback in self.menus.gui.feedback:
            self.audio.play(feedback.value)
        self.audio.hear(frame.scene, now, frame.replay_clock)

    def _set_up_trial(self, quality: str) -> Callable[[], bool] | None:
        self._rebuild_context(quality)
        context, planet = self._context, self._menu_context.app.loader.planet
        if not (planet and context.post.blooms):
            return None
        ground, heading = vec(planet.zones[0].position.tolist()), vec(planet.zones[0].heading.tolist())
        up = unit(ground)
        context.show_planet(planet)
        eye = ground + up * _EYE_HEIGHT
        context.place_camera(eye, tangent(heading, up), up, self._settings.current.field_of_view, 0.0)

        return lambda: context.render_unseen() and not self._display.minimised  # a system may slow what nobody sees

    def _rebuild_context(self, quality: str) -> None:
        self._context = self._context.rebuilt(quality)
        self._context.post.set_scale(self._settings.current.render_scale)

    def _create_renderer(self) -> None:
        self._renderer, self._backdrop = SceneRenderer(self._context, self._labels), Backdrop(self._context)
        self._canvas, self._portrait = Canvas(self._context.base, _ABOVE_THE_HUD), PortraitView(self._context)
        self._shader_queue = ShaderQueue(self._context.base.win)

    def _change_quality(self, quality: str) -> None:
        self._rebuild_context(quality)
        self._create_renderer()
        self._renderer.preferences = self._settings.current
        self.menus.gui.canvas, self._menu_context.notices = self._canvas, self._renderer.notices

    def _follow_settings(self) -> None:
        old, new, mapper = self._applied, self._settings.current, self._mapper
        if new is old and mapper.on_pad == self._labelled_for_pad:
            return
        if self._context.quality != preset(new.quality):
            self._change_quality(new.quality)
        if old is None or (old.fullscreen, old.window_size) != (new.fullscreen, new.window_size):
            self._display.request(new.fullscreen, new.window_size)
        if old is None or old.render_scale != new.render_scale:
            self._context.post.set_scale(new.render_scale)
        self.audio.volumes = Volumes(new.master_volume, new.effects_volume, new.music_volume)
        mapper.bindings = self._default_bindings.chosen(new)
        self._labels.update(label_keys(mapper.bindings, self._layout, mapper.on_pad))
        self._labelled_for_pad = mapper.on_pad
        self._applied = mapper.preferences = self._renderer.preferences = self._menu_context.app.preferences = new
