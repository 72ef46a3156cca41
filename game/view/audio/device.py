"""The sound card, through Panda3D's OpenAL."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from panda3d.core import AudioManager, AudioSound, Filename, load_prc_file_data

_STANDARD_ERROR = 2
_LEAST_CHANGE = 0.01  # of a gain: a tenth of a decibel

load_prc_file_data("audio", "audio-library-name p3openal_audio")


class Channel(Protocol):
    """One sound, loaded and ready. It can play once at a time."""

    seconds: float

    def set(self, gain: float, pitch: float) -> None: ...
    def place(self, right: float, ahead: float, above: float) -> None: ...
    def play(self) -> None: ...
    def stop(self) -> None: ...


class Device(Protocol):
    """What sounds are played on: the sound card, or a film's soundtrack."""

    def load(self, file: Filename, loops: bool) -> Channel: ...
    def unload(self, file: Filename) -> None: ...


class CardChannel:
    def __init__(self, sound: AudioSound) -> None:
        self._sound = sound
        self.seconds = sound.length()
        self._gain = self._pitch = 1.0

    def set(self, gain: float, pitch: float) -> None:
        """Each change costs a call into OpenAL, so one too small to hear is left out."""
        if abs(gain - self._gain) > _LEAST_CHANGE * self._gain:
            self._gain = gain
            self._sound.set_volume(gain)
        if pitch != self._pitch:
            self._pitch = pitch
            self._sound.set_play_rate(pitch)

    def place(self, right: float, ahead: float, above: float) -> None:
        """Set the offset from the listener. Only its direction counts, and zero is non-positional."""
        self._sound.set_3d_attributes(right, ahead, above, 0.0, 0.0, 0.0)

    def play(self) -> None:
        self._sound.play()

    def stop(self) -> None:
        self._sound.stop()

    @property
    def playing(self) -> bool:
        """As of the device's last `update`."""
        return self._sound.status() == AudioSound.PLAYING


class SoundCard:
    def __init__(self, manager: AudioManager) -> None:
        self._manager = manager
        manager.audio_3d_set_drop_off_factor(0.0)  # OpenAL's curves never reach silence, so the mixer has its own

    def load(self, file: Filename, loops: bool) -> CardChannel:
        """Channels of one file share its samples."""
        sound = self._manager.get_sound(file, True, AudioManager.SM_sample)
        sound.set_loop(loops)
        return CardChannel(sound)

    def unload(self, file: Filename) -> None:
        """Free a file's samples, once no channel of it is left."""
        self._manager.uncache_sound(file)

    def update(self) -> None:
        self._manager.update()

    def is_lost(self, probe: CardChannel) -> bool:
        """Whether the device has been unplugged, after which OpenAL Soft ends every sound as soon as it starts.

        `probe` is a long sound that does not loop. ALC_CONNECTED would be plainer, but not every wheel exports ALC.
        """
        probe.set(0.0, 1.0)
        probe.play()
        self.update()
        lost = not probe.playing
        probe.stop()
        return lost

    def close(self) -> None:
        """Panda3D shuts down every open device at once, so close this one before opening the next."""
        self._manager.stop_all_sounds()
        with _hushed():
            self._manager.shutdown()


def open_device() -> SoundCard | None:
    with _hushed():
        manager = AudioManager.create_AudioManager()
    return SoundCard(manager) if manager.is_valid() else None


@contextmanager
def _hushed() -> Iterator[None]:
    """OpenAL, ALSA and PulseAudio each write their complaints straight to the standard error."""
    if sys.stderr is None:  # started without a console
        yield
        return
    sys.stderr.flush()
    kept = os.dup(_STANDARD_ERROR)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
    try:
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)
