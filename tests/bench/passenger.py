"""The real window in the real main loop, against a real server, on the real clock. It notes when each frame ends.

The window is 1280x720 on `low` under Xvfb. Mesa's no-op driver stands in for a GPU, or filling pixels would hide the
hitches. The driver's cache of shaders is off, as it is empty in a player's first game.
"""

import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.client.app import main_loop
from game.client.app.destinations import Joining
from game.client.frame import FrameStatus
from game.protocol.expedition import Done
from tests.bench.client_window import opened
from tests.support.programs import serving

NO_GPU = {
    "ALSOFT_DRIVERS": "null",
    "GALLIUM_NOOP": "1",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "MESA_SHADER_CACHE_DISABLE": "true",
}
BOARD_ANYWHERE = "ship = { radius = 1000.0, seconds = 0.1 }\n"  # for expedition.toml

_AFTER_THE_DIVE = 30  # frames that still count


class Moment(NamedTuple):
    now: float  # at the end of a frame
    cpu: float  # of the frame loop's thread, so far
    status: FrameStatus
    is_aboard: bool
    has_left: bool


class Passenger:
    """The window, as the main loop sees it. The player is ready at once in the lobby, and on boarding."""

    def __init__(self, window, app):
        self.app, self._window = app, window
        self._frame, self._moments, self._since_flight = None, [], None
        self._was_ready = False

    def __getattr__(self, name):
        return getattr(self._window, name)

    @property
    def closed(self):
        return self._since_flight == _AFTER_THE_DIVE

    def travel(self):
        """Play until just after the next drop. Returns a Moment for each frame, from the last of the call before."""
        self._moments, self._since_flight = self._moments[-1:], None
        main_loop.run(self.app, self, threading.Event(), None, lingers=False)
        assert self.closed, self.app.ending
        return self._moments

    def is_ready(self):
        return self._moments[-1].is_aboard or self._frame.status == FrameStatus.LOBBY

    def controls(self):
        controls, is_ready = self._window.controls(), bool(self._frame and self.is_ready())
        if is_ready and not self._was_ready:
            controls.orders.append(Done())
        self._was_ready = is_ready
        return controls

    def draw(self, frame, now):
        self._window.draw(frame, now)
        self._frame, expedition = frame, frame.scene and frame.scene.expedition
        is_aboard, has_left = bool(expedition and expedition.aboard), not expedition or expedition.burst is not None
        self._moments.append(Moment(time.perf_counter(), time.thread_time(), frame.status, is_aboard, has_left))
        if frame.flight:
            self._since_flight = 0
        elif self._since_flight is not None:
            self._since_flight += 1


@contextmanager
def embarked(kind, tuning, *flags):
    """A passenger of that kind, who is joining a new server. `tuning` has the text of each file that it overrides."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tuning").mkdir()
        for file, text in tuning.items():
            (folder / "tuning" / f"{file}.toml").write_text(text)
        with opened(folder) as (window, app), serving(folder, f"--tuning={folder / 'tuning'}", *flags) as server:
            app.go(Joining(f"127.0.0.1:{server.port}"))
            yield kind(window, app)


def gaps_ms(moments):
    return np.diff([moment.now for moment in moments]) * 1000


def cpu_ms(moments):
    return np.diff([moment.cpu for moment in moments]) * 1000
