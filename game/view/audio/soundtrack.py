"""A film's sound. The game's own mixer and music play into memory, a frame at a time, and not into a sound card."""

import math

import numpy as np
from panda3d.core import Filename

from game.client.frame import ReplayClock, Scene
from game.core.kernels import Array
from game.view.audio.audio import Playback, Volumes, music_of
from game.view.audio.bank import samples_of
from game.view.audio.jukebox import Jukebox
from game.view.audio.sound_defs import load_sound_defs
from game.view.audio.synth import RATE

_GAIN = 1.4  # which brings a fight to about -16 LUFS, as is usual for a film
_KNEE, _CEILING = 0.5, 0.8  # of full scale: peaks are rounded off between them. AAC overshoots a little
_WIDTH = 0.8  # of the panning: neither ear loses a sound altogether


class _Track:
    """A `Channel` that is read by its `_Tape`."""

    def __init__(self, samples: Array, loops: bool, playing: dict["_Track", None]) -> None:
        self.seconds = len(samples) / RATE
        self._samples, self._loops, self._playing = samples, loops, playing
        self._gain, self._pitch, self._pan, self._position = 1.0, 1.0, 0.0, 0.0
        self._ears: Array | None = None  # their gains at the end of the last block

    def set(self, gain: float, pitch: float) -> None:
        self._gain, self._pitch = gain, pitch

    def place(self, right: float, ahead: float, above: float) -> None:
        self._pan = right / max(math.hypot(right, ahead, above), 1e-6)

    def play(self) -> None:
        self._position, self._ears, self._playing[self] = 0.0, None, None

    def stop(self) -> None:
        self._playing.pop(self, None)

    def take(self, count: int) -> Array:
        """The next stereo samples. A change of gain is spread over them, or it would click."""
        samples, angle = self._samples, (self._pan * _WIDTH + 1.0) * math.pi / 4
        ears = self._gain * np.array([math.cos(angle), math.sin(angle)])
        places = self._position + np.arange(count) * self._pitch
        whole = places.astype(np.int64)
        early, late = (samples.take(whole + step, mode="wrap" if self._loops else "clip") for step in (0, 1))
        mono = (early + (late - early) * (places - whole)) * (self._loops or places < len(samples))
        block: Array = mono[:, np.newaxis] * np.linspace(ears if self._ears is None else self._ears, ears, count)
        self._position, self._ears = self._position + count * self._pitch, ears
        if not self._loops and self._position >= len(samples):
            self.stop()
        return block


class _Tape:
    """A `Device` that keeps what is played."""

    def __init__(self) -> None:
        self._samples: dict[str, Array] = {}
        self._playing: dict[_Track, None] = {}  # not a set, whose order would vary from run to run

    def load(self, file: Filename, loops: bool) -> _Track:
        if str(file) not in self._samples:
            self._samples[str(file)] = samples_of(file)
        return _Track(self._samples[str(file)], loops, self._playing)

    def unload(self, file: Filename) -> None:
        self._samples.pop(str(file), None)

    def take(self, count: int) -> Array:
        return sum((track.take(count) for track in list(self._playing)), np.zeros((count, 2)))


class Soundtrack:
    def __init__(self, rate: int, with_music: bool) -> None:
        """`rate` is of the frames. The volumes are the default ones, so a muted game still makes a film with sound."""
        self._rate, self._volumes = rate, Volumes() if with_music else Volumes(music=0.0)
        self._tape, self._frames = _Tape(), 0
        self._playback: Playback | None = None

    def hear(self, scene: Scene, clock: ReplayClock) -> Array:
        """The stereo samples from this frame to the next, from -1 to 1. What the frame shows sounds from the first."""
        if self._playback is None:
            jukebox = Jukebox(self._tape, music_of(scene), offline=True)
            self._playback = Playback(self._tape, load_sound_defs(), jukebox)
        frame, self._frames = self._frames, self._frames + 1
        self._playback.hear(scene, frame / self._rate, clock, self._volumes)
        block = _GAIN * self._tape.take(self._frames * RATE // self._rate - frame * RATE // self._rate)
        over, room = np.maximum(np.abs(block) - _KNEE, 0.0), _CEILING - _KNEE
        rounded: Array = block - np.sign(block) * (over - room * np.tanh(over / room))
        return rounded
