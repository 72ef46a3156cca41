"""The real window in a process of its own, which draws a frame whenever the benchmark asks for one."""

import os
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from game.client.app.autopilot import Pilot, turn_towards
from game.client.app.destinations import Joining
from game.client.app.game_app import GameApp
from game.client.app.loader import Loader
from game.client.background import in_background
from game.core.vec import turned, vec
from game.sim.events import EventKind
from game.sim.net_state import Archetype, MoveMode
from netcode.security.identity import claim_profile
from tests.bench.client_motion import MotionCheck, once_a_tick

_NEAR = 35.0  # metres from the camera, for the count of those in view


class Sample(NamedTuple):
    cpu_ms: float  # of every thread, the sound card's mixer and the driver's included
    animation_ms: float
    audio_ms: float
    characters: int  # that the client knows of
    players_in_view: int  # alive, near, and within the camera's angle
    birds: int
    elites: int
    shots: int
    voices: int
    bullets: int  # that are drawn as tracers
    is_still: bool  # the camera, the characters or the bullets


class Sitter:
    """Plays as the headless pilot does, but faces the thick of the fight."""

    def __init__(self, window, app):
        self._window, self._app, self._pilot, self._scene = window, app, Pilot(), None
        self._spent = {"animation": 0.0, "audio": 0.0}
        self._patches, self._culls = ExitStack(), True
        self._motion = MotionCheck(window._context.base)
        self._idle_since = time.process_time()

    def frame(self, now):
        """None while loading. The clock stops only for the pilot and for the counting."""
        before_pilot = time.process_time()
        controls = self._steer(now)
        self._spent = dict.fromkeys(self._spent, 0.0)
        start = time.process_time()
        from_window = self._window.controls()
        controls.frustum, controls.building = from_window.frustum if self._culls else None, from_window.building
        frame = self._app.advance(now, controls)
        self._window.draw(frame, now)
        spent = time.process_time() - start + before_pilot - self._idle_since
        assert not self._app.ending, self._app.ending
        assert not frame.scene or frame.scene.planet is self._window._context.planet, "only the sky was drawn"
        self._scene = frame.scene
        sample = frame.scene and Sample(1000 * spent, *(1000 * part for part in self._spent.values()), *self._count())
        self._idle_since = time.process_time()
        return sample

    def set_culling(self, on):
        """From now on, time the animation and the sound. Without culling, everyone is posed and everything sounds."""
        from game.client.remote import world
        from game.view.audio import audio, foley, mixer
        from game.view.characters.renderer import CharacterRenderer

        self._patches.close()
        self._culls = on
        changes = [
            self._timed(world, "interpolate_characters", "animation"),
            self._timed(CharacterRenderer, "show", "animation"),
            self._timed(audio.Audio, "hear", "audio"),
        ]
        if not on:
            changes += [patch.object(foley, "EARSHOT", np.inf), patch.multiple(mixer, _FAINTEST=-1.0, MAX_VOICES=250)]
        for change in changes:
            self._patches.enter_context(change)

    def stop_timing_parts(self):
        self._culls = True
        self._patches.close()

    def repeat_frames(self):
        """From now on, advance the game only once a tick, as a cheaper client might."""
        self._app.advance = once_a_tick(self._app.advance)

    def draw_calls(self):
        """What Panda3D's cull pass handed to the driver in the last frame, in every region of every buffer."""
        from panda3d.core import NodePath

        calls = 0
        for output in self._window._context.base.graphics_engine.get_windows():
            for region in output.get_active_display_regions():
                if drawn := region.make_cull_result_graph():
                    for path in NodePath(drawn).find_all_matches("**/+GeomNode"):
                        calls += sum(geom.get_num_primitives() for geom in path.node().get_geoms())
        self._idle_since = time.process_time()
        return calls

    def _timed(self, owner, name, account):
        untimed = getattr(owner, name)

        def timed(*arguments):
            start = time.thread_time()
            result = untimed(*arguments)
            self._spent[account] += time.thread_time() - start
            return result

        return patch.object(owner, name, timed)

    def _steer(self, now):
        scene, controls = self._scene, self._pilot.controls(self._scene, now)
        if scene and (scene.zones["dormant"] == 0).sum() == 1:
            view, middle = scene.viewpoint, vec(scene.planet.zones["position"][scene.zones["dormant"].argmin()])
            # The aim circles, so that the camera has cause to move even while the player is stuck at a wall.
            aim = middle + view.up * 1.4 + turned(view.up, view.forward, 2.0 * now) * 0.5
            controls.turn_right, controls.turn_up = turn_towards(view, aim - view.position)
            controls.forward = -1.0 if np.linalg.norm(middle - view.position) < 19.0 else 0.5
        return controls

    def _count(self):
        scene, view = self._scene, self._scene.viewpoint
        net_states, offsets = scene.characters["net_state"], scene.characters["root"] - view.position
        distances = np.linalg.norm(offsets, axis=1)
        in_view = (distances < _NEAR) & (offsets @ view.forward > distances * np.cos(np.radians(view.fov_degrees / 2)))
        in_view &= (net_states["archetype"] == Archetype.PLAYER) & (net_states["mode"] != MoveMode.DEAD)
        shots = (scene.events["kind"] == EventKind.SHOT).sum()
        voices = len(self._window.audio._playback.mixer.sounding)
        elites = np.count_nonzero(net_states["suit"])
        still = self._motion.still_parts()
        counts = len(net_states), in_view.sum(), len(scene.birds), elites, shots, voices, len(self._motion.bullets)
        return *map(int, counts), bool(still)


@contextmanager
def opened(folder):
    from game.view.window import Window, open_settings

    settings = open_settings(Path(folder) / "settings.toml", in_background)
    settings.hold(quality="low", window_size=(1280, 720), fullscreen=False)
    with claim_profile(Path(folder)) as profile, closing(Window(settings, fit_desktop=False)) as window:
        loader = Loader(with_planet=False, warm_up_view=window.warm_up)
        while not loader.done:
            window.show_progress("Loading", 0.0)
            time.sleep(1 / 30)
        app = GameApp(profile, loader, Path())
        window.attach(app)
        yield window, app
        app.leave()


@contextmanager
def seated(port, folder):
    with opened(folder) as (window, app):
        app.go(Joining(f"127.0.0.1:{port}"))
        yield Sitter(window, app)


def serve(pipe, environment, *arguments):
    """Call the sitter's methods as the pipe names them. Panda3D is loaded only once the environment is set."""
    os.environ.update(environment)
    with seated(*arguments) as sitter:
        pipe.send("ready")
        while request := pipe.recv():
            pipe.send(getattr(sitter, request[0])(*request[1:]))
