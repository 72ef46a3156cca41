"""From boarding to the next drop, in the real window against a real server, on the real clock.

The window is 1280x720 on `low` under Xvfb. Mesa's no-op driver stands in for a GPU, or filling pixels would hide the
hitches. Each planet is boarded at once, and the player is ready as soon as they are aboard.
"""

import os
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from game.client.app import main_loop
from game.client.app.destinations import Joining
from game.client.background import at_once
from game.client.frame import FrameStatus
from game.protocol.expedition import Done
from tests.bench.client_window import opened
from tests.support.programs import serving
from tests.support.screen import private_display

_BOARD_ANYWHERE = """
schedule = { checkpoints_open = 0.0, quake = 0.2, collapse = 0.2, ship = 0.3 }
ship = { radius = 1000.0, seconds = 0.1 }
"""
_AFTER_THE_DIVE = 30  # frames that still count


class Moment(NamedTuple):
    now: float  # at the end of a frame
    cpu: float  # of the frame loop's thread, so far
    status: FrameStatus
    has_left: bool


class Passenger:
    """The window, as the main loop sees it. It keeps each frame from a boarding until just after the next landing."""

    def __init__(self, window, app):
        self.app, self._window = app, window
        self.trips, self.wanted, self._last = [], 0, None
        self._trip, self._has_flown, self._landed, self._is_ready = None, False, 0, False

    def __getattr__(self, name):
        return getattr(self._window, name)

    @property
    def closed(self):
        return len(self.trips) >= self.wanted

    def controls(self):
        controls = self._window.controls()
        if self._trip and not self._is_ready:
            self._is_ready = True
            controls.orders.append(Done())
        elif self._last and self._last.status == FrameStatus.LOBBY and not self._has_flown:
            self._has_flown = True
            controls.orders.append(Done())
        return controls

    def draw(self, frame, now):
        self._window.draw(frame, now)
        expedition = frame.scene and frame.scene.expedition
        if self._trip is None and expedition and expedition.aboard:
            self._trip, self._has_flown, self._landed, self._is_ready = [self._last], False, 0, False
        has_left = not expedition or expedition.burst is not None
        self._last = Moment(time.perf_counter(), time.thread_time(), frame.status, has_left)
        if self._trip is None:
            return
        self._trip.append(self._last)
        self._has_flown |= frame.flight is not None
        self._landed += self._has_flown and frame.flight is None
        if self._landed == _AFTER_THE_DIVE:
            self.trips.append(self._trip)
            self._trip = None


def run(quick):
    with private_display() as display, tempfile.TemporaryDirectory() as name:
        os.environ.update(DISPLAY=display, ALSOFT_DRIVERS="null", GALLIUM_NOOP="1", LIBGL_ALWAYS_SOFTWARE="1")
        folder = Path(name)
        (folder / "tuning").mkdir()
        (folder / "tuning" / "expedition.toml").write_text(_BOARD_ANYWHERE)
        flags = "--seed=1", "--bots=8", "--fresh", "--planets=8", "--round-seconds=30", f"--tuning={folder / 'tuning'}"
        with opened(folder) as (window, app), serving(folder, *flags) as server:
            app.go(Joining(f"127.0.0.1:{server.port}"))
            passenger = Passenger(window, app)
            trips = _travel(passenger, 1 if quick else 6)
            with patch.object(app._state.client._voyage, "_background", at_once):
                (control,) = _travel(passenger, 1)
    gaps = np.concatenate([np.diff([moment.now for moment in trip]) for trip in trips]) * 1000
    return {
        "trips": len(trips),
        "frame_gap_ms_median": float(np.median(gaps)),
        "frame_gap_ms_p99": float(np.percentile(gaps, 99)),
        "frame_gap_ms_max": float(gaps.max()),
        "frame_cpu_ms_max": max(float(np.diff([moment.cpu for moment in trip]).max()) for trip in trips) * 1000,
        "loading_frames": sum(moment.status == FrameStatus.LOADING for trip in trips for moment in trip),
        "lift_off_s_max": max(next(moment.now for moment in trip if moment.has_left) - trip[0].now for trip in trips),
        "flight_s_max": max(map(_flight_seconds, trips)),
        "control_frame_cpu_ms_max": float(np.diff([moment.cpu for moment in control]).max() * 1000),
        "control_frame_gap_ms_max": float(np.diff([moment.now for moment in control]).max() * 1000),
    }


def _travel(passenger, trips):
    passenger.trips, passenger.wanted = [], trips
    main_loop.run(passenger.app, passenger, threading.Event(), None, lingers=False)
    assert len(passenger.trips) == trips, passenger.app.ending
    return passenger.trips


def _flight_seconds(trip):
    flying = [moment.now for moment in trip if moment.status == FrameStatus.FLYING]
    return flying[-1] - flying[0]
