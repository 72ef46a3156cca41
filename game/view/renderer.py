"""Renders a client's frame: the world, its effects, the overlays and the HUD."""

import string
from dataclasses import replace
from itertools import product
from textwrap import wrap

from game.client.frame import Frame, FrameStatus, ReplayClock, Scene
from game.client.settings.preferences import Preferences
from game.planet.planet import Planet
from game.view.characters.birds import BirdRenderer
from game.view.characters.renderer import CharacterRenderer
from game.view.effects.effects import Effects
from game.view.effects.prediction_dedup import PredictionDedup
from game.view.expedition.camera_shake import CameraShake
from game.view.expedition.renderer import has_burst
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import team_ink, team_tint
from game.view.hud.drawing.widgets import LARGE, NORMAL, SMALL
from game.view.hud.hud import Hud
from game.view.input.bindings import Labels
from game.view.input.mapper import Panels
from game.view.overlays.overlays import Overlays
from game.view.render.context import RenderContext
from game.view.render.palette import choose_team_colours
from game.view.spectator.hud import SpectatorKeys, draw_tags
from game.view.travel.planet_builder import PlanetBuilder
from game.view.travel.renderer import TravelRenderer

_LEAP = 20.0  # seconds, so that every effect expires when the time source changes
_USUAL_LETTERS = list(product(wrap(string.ascii_letters + string.digits, 16), (13, SMALL, NORMAL, LARGE)))  # and sizes


class SceneRenderer:
    def __init__(self, context: RenderContext, labels: Labels) -> None:
        self.preferences = Preferences()
        self._context, self._labels = context, labels
        self._canvas = Canvas(context.base)
        self._characters = CharacterRenderer(context, context.scene)
        self._birds = BirdRenderer(context)
        self._effects = Effects(context)
        self.travel = TravelRenderer(context)
        self._overlays = Overlays(context, self._canvas, labels)
        self._hud = Hud(context.base.render2d, self._canvas, labels)
        self.notices = self._hud.notices
        self._keys = SpectatorKeys()
        self._shake = CameraShake()
        self._colour_blind: bool | None = None
        self._dedup = PredictionDedup()
        self._ahead: PlanetBuilder | None = None
        self._clock = EffectClock()
        self._letters_to_prepare = _USUAL_LETTERS.copy()
        self._setting: tuple[object, ...] = ()  # of the last frame, if it had a scene

    @property
    def column_share(self) -> float:
        """How much of the window's height the HUD's left column takes."""
        return self._hud.column_end / self._canvas.height

    @property
    def is_building(self) -> bool:
        """A planet that is about to be shown is not ready yet."""
        return self.travel.is_building or (self._ahead is not None and not self._ahead.is_done)

    def has_built(self, planet: Planet) -> bool:
        """If not, showing a scene on it stops the frame until it is built."""
        ahead = self._ahead
        return planet is self._context.planet or (ahead is not None and ahead.planet is planet and ahead.is_done)

    def show(self, frame: Frame, panels: Panels, now: float) -> None:
        real_now, now = now, self._clock.follow(now, frame.replay_clock)
        if frame.scene and frame.status != FrameStatus.ENDED:
            bare = frame.replay_clock is not None and frame.replay_clock.bare
            frame.scene.is_light &= self._keeps_setting(frame, frame.scene, panels)
            self._show_scene(frame, frame.scene, panels, now, None if bare else real_now)
        elif frame.flight:
            self._setting = ()
            self._hud.clear()
            self._effects.leave_planet()
            self._canvas.begin()
            self.travel.show_flight(frame.flight, self._canvas, now, frame.lobby)
            self._hud.draw_notice(frame, now)
            if self._letters_to_prepare:  # or the HUD's first frame would rasterise them all
                self._canvas.width_of(*self._letters_to_prepare.pop())
        else:
            self._setting = ()
            self._hud.clear()
            self.travel.hide()
            self.notices.drop_held()
        self._canvas.finish()

    def build_ahead(self, planet: Planet | None) -> None:
        """Call it after each `show`, with the planet that a replay or the loading screen is about to cut to, if any."""
        if planet is None or planet is self._context.planet:
            self._ahead = None
        elif self._ahead and self._ahead.planet is planet:
            self._ahead.step()
        else:
            self._ahead = PlanetBuilder(self._context, planet)

    def _keeps_setting(self, frame: Frame, scene: Scene, panels: Panels) -> bool:
        """A light frame builds on the last full one, so it cannot follow a cut, or the opening of a panel."""
        spectator = scene.spectator and (scene.spectator.cuts, scene.spectator.camera, scene.spectator.prefs)
        place = id(scene.planet), has_burst(scene), frame.flight is None
        player = scene.slot, scene.hud.respawn_seconds is None
        opened = panels.map, panels.scoreboard, panels.help, panels.aboard
        before, self._setting = self._setting, (place, spectator, player, opened)
        return self._setting == before and frame.flight is None

    def _follow_colour_preference(self) -> None:
        if self._colour_blind != self.preferences.colour_blind:
            self._colour_blind = self.preferences.colour_blind
            choose_team_colours(self._colour_blind)
            team_tint.cache_clear()
            team_ink.cache_clear()
            self._canvas.forget()

    def _show_scene(self, frame: Frame, scene: Scene, panels: Panels, now: float, keys_now: float | None) -> None:
        """`now` is the time of effects, which a replay can stop. Without `keys_now` no keys are listed."""
        context, view = self._context, self._shake.shaken(scene, self.preferences.shake, now)
        if frame.flight:  # the camera dives from the ship into the drop
            view = frame.flight.viewpoint
            scene = replace(scene, viewpoint=view)
        if scene.planet is not context.planet:
            ahead, self._ahead = self._ahead, None
            context.show_planet(scene.planet, ahead.geometry if ahead and ahead.planet is scene.planet else None)
        if not scene.is_light:
            self._follow_colour_preference()
            context.fill(with_planet=not has_burst(scene))
        context.place_camera(view.position, view.forward, view.up, view.fov_degrees, now)
        self._canvas.zoom = self.preferences.hud_scale
        self._canvas.begin()

        for event in scene.events:
            is_echo = self._dedup.is_echo(event)
            self._birds.note(event, is_echo, now)
            self._effects.note(scene, event, is_echo, now)
            self._hud.note(scene, event, now)
            self._shake.note(scene, event, now)
        self._characters.show(scene)
        spectator = scene.spectator
        self._characters.show_outlines(bool(spectator and spectator.camera and spectator.prefs.outlines))
        self._birds.show(scene, now)
        self._effects.draw(scene, now)
        if frame.flight:
            self.travel.show_dive(frame.flight, now)
        elif self.travel.is_shown or not scene.is_light:
            self.travel.show_at_planet(scene, self._canvas, now)
        if frame.flight or (panels.aboard and not has_burst(scene)):
            self._hud.clear()
            self._hud.draw_notice(frame, now)
            return
        spectator = None if has_burst(scene) else spectator
        if spectator and spectator.camera and not panels.map:
            draw_tags(self._canvas, scene, spectator)
        self._hud.listen(scene, self.preferences.captions, now)
        self._hud.draw(scene, panels, self.preferences.flashes, now)
        if spectator and not panels.map and keys_now is not None:
            self._keys.draw(self._canvas, self.notices, scene, spectator, self._labels, keys_now)
        # An audit is of the fight, and would stick out behind the results.
        is_over = bool(scene.expedition and (scene.expedition.burst is not None or scene.expedition.intermission))
        self._overlays.draw(scene, panels.net_graph, not is_over, self._hud.column_end, now)
        self._hud.draw_notice(frame, now, scene.is_light)
        self._hud.draw_panels(scene, panels)


class EffectClock:
    """The clock of visual effects: real time in a game, and playback time in a replay."""

    def __init__(self) -> None:
        self._offset: float | None = None
        self._last, self._in_replay = 0.0, False

    def follow(self, now: float, replay: ReplayClock | None) -> float:
        """It starts at zero, since shaders keep time in 32 bits, and never goes back."""
        time, in_replay = replay.clock if replay else now, replay is not None
        if self._offset is None:
            self._offset = -time
        elif in_replay != self._in_replay or time + self._offset < self._last:
            self._offset = self._last + _LEAP - time
        self._last, self._in_replay = time + self._offset, in_replay
        return self._last
