"""From boarding to the next drop, in the real window. Each planet is boarded at once, and the player is then ready."""

import os
from unittest.mock import patch

import numpy as np

from game.client.background import at_once
from game.client.frame import FrameStatus
from tests.bench.passenger import BOARD_ANYWHERE, NO_GPU, Passenger, cpu_ms, embarked, gaps_ms
from tests.support.screen import private_display

_SCHEDULE = "schedule = { checkpoints_open = 0.0, quake = 0.2, collapse = 0.2, ship = 0.3 }\n"
_FLAGS = "--seed=1", "--bots=8", "--fresh", "--planets=8", "--round-seconds=30"


def run(quick):
    with private_display() as display:
        os.environ.update(NO_GPU, DISPLAY=display)
        with embarked(Passenger, {"expedition": _SCHEDULE + BOARD_ANYWHERE}, *_FLAGS) as passenger:
            passenger.travel()  # from the lobby
            trips = [_from_boarding(passenger.travel()) for _ in range(1 if quick else 6)]
            with patch.object(passenger.app._state.client._voyage, "_background", at_once):
                control = _from_boarding(passenger.travel())
    gaps = np.concatenate([gaps_ms(trip) for trip in trips])
    return {
        "trips": len(trips),
        "frame_gap_ms_median": float(np.median(gaps)),
        "frame_gap_ms_p99": float(np.percentile(gaps, 99)),
        "frame_gap_ms_max": float(gaps.max()),
        "frame_cpu_ms_max": max(float(cpu_ms(trip).max()) for trip in trips),
        "loading_frames": sum(moment.status == FrameStatus.LOADING for trip in trips for moment in trip),
        "lift_off_s_max": max(next(moment.now for moment in trip if moment.has_left) - trip[0].now for trip in trips),
        "flight_s_max": max(map(_flight_seconds, trips)),
        "control_frame_cpu_ms_max": float(cpu_ms(control).max()),
        "control_frame_gap_ms_max": float(gaps_ms(control).max()),
    }


def _from_boarding(moments):
    return moments[[moment.is_aboard for moment in moments].index(True) - 1 :]


def _flight_seconds(trip):
    flying = [moment.now for moment in trip if moment.status == FrameStatus.FLYING]
    return flying[-1] - flying[0]
