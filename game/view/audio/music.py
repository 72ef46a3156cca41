"""Plays all the stems in step. Tension decides which are heard, and how fast."""

import numpy as np
from panda3d.core import Filename

from game.view.audio.device import Device
from game.view.audio.sound_defs import MusicScore

_EASE_SECONDS = 3.0  # for the tension to go all the way


class Music:
    def __init__(self, device: Device, score: MusicScore, files: dict[str, Filename]) -> None:
        self._hurry = score.hurry
        self._stems = [
            (device.load(files[name], loops=True), np.linspace(0.0, 1.0, len(stem.gains)), np.array(stem.gains))
            for name, stem in score.stems.items()
        ]
        self._tension = 0.0
        self._now: float | None = None
        self._set_for: tuple[float, float] | None = None

    def follow(self, tension: float, volume: float, now: float) -> None:
        most = 1.0 if self._now is None else max(now - self._now, 0.0) / _EASE_SECONDS
        self._tension += min(max(tension - self._tension, -most), most)
        setting = round(self._tension, 3), volume
        if setting != self._set_for:
            self._set_for = setting
            for channel, tensions, gains in self._stems:
                gain = float(np.interp(self._tension, tensions, gains))
                channel.set(gain * volume, 1.0 + self._hurry * self._tension**2)
        if self._now is None:
            for channel, _, _ in self._stems:
                channel.play()
        self._now = now
