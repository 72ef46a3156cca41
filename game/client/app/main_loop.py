"""The main loop: it runs a client against the real clock, with a window or headless."""

import threading
import time
from typing import Protocol

from game.client.app.game_app import GameApp
from game.client.frame import Frame, FrameStatus
from game.client.prediction.controls import Controls
from game.core.progress import COMPILING

_COMPILING_FRAME_SECONDS = 0.1  # the compiler needs the processor more
_LOADING_FRAME_SECONDS = 1 / 30
_IDLE_FRAME_SECONDS = 0.1  # often enough to keep the connection, and to notice the player's return


class Screen(Protocol):
    """A window with a person at it, or the scripted pilot."""

    @property
    def closed(self) -> bool: ...
    @property
    def idle(self) -> bool: ...
    def fit_quality(self) -> None: ...
    def controls(self) -> Controls: ...
    def draw(self, frame: Frame, now: float) -> None: ...
    def show_progress(self, text: str, fraction: float, /) -> None: ...


def run(app: GameApp, screen: Screen, stop: threading.Event, duration: float | None, lingers: bool) -> None:
    """Run until the player quits or has played for `duration`. Unless it `lingers`, a game's end also stops it."""
    played, last, was_playing = 0.0, time.perf_counter(), False
    was_fitted = False
    while _wait_for_compiler(app, screen, stop):
        # No thread compiles or loads now, and no game has begun. The title screen gives an interrupted try another go.
        if app.loader.done and (app.destination is None or not was_fitted):
            was_fitted = True
            screen.fit_quality()
        controls, now = screen.controls(), time.perf_counter()
        frame = app.advance(now, controls)
        screen.draw(frame, now)
        if app.ending and not lingers:
            break
        # The first frame of a round builds its meshes, which counts as loading too.
        played += now - last if was_playing else 0.0
        last, was_playing = now if was_playing else time.perf_counter(), frame.status == FrameStatus.PLAYING
        if was_playing and duration is not None and played >= duration:
            break
        loading = frame.status == FrameStatus.LOADING or not app.loader.done
        cap = app.preferences.frame_cap
        frame_seconds = max(1 / cap, _LOADING_FRAME_SECONDS * loading, _IDLE_FRAME_SECONDS * screen.idle)
        time.sleep(max(now + frame_seconds - time.perf_counter(), 0.0))


def _wait_for_compiler(app: GameApp, screen: Screen, stop: threading.Event) -> bool:
    """Returns False if the player quit meanwhile."""
    waited = False
    while not stop.is_set() and not screen.closed:
        fraction = app.compiling()
        if fraction is None:
            if waited:
                screen.show_progress(COMPILING, 1.0)
            return True
        waited = True
        screen.show_progress(COMPILING, fraction)
        time.sleep(_COMPILING_FRAME_SECONDS)
    return False
