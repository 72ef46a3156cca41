"""The mixer: voice allocation and stealing, distance attenuation, panning and a limiter."""

import math
import random
from collections.abc import Hashable
from dataclasses import dataclass
from operator import attrgetter

from panda3d.core import Filename

from game.client.frame import Viewpoint
from game.core.vec import Y_AXIS, Z_AXIS, ZERO, Vec3, cross, dot, unit
from game.view.audio.device import Channel, Device
from game.view.audio.sound_defs import Priority, SoundDef

MAX_VOICES = 28

_FULL_WITHIN = 0.12  # of a sound's reach
_OWN = 2.0  # how much more a non-positional sound matters than one close by
_LOOP_FADE_SECONDS = 0.08
_FIRST_PRESENCE = 0.01  # of a loop: at 0 it would count as faded out
_FAINTEST = 0.01
_BUDGET = 0.022  # of summed power, as a fraction of full scale; above it everything is turned down
_RECOVERY_SECONDS = 0.4
_REMIX_SECONDS = 0.04  # between updates of the voices that are already playing


@dataclass(slots=True, eq=False)
class _Voice:
    name: str
    sound_def: SoundDef
    channel: Channel
    position: Vec3 | None
    gain: float
    pitch: float
    rank: tuple[Priority, float]  # as of the last mix; the lowest voice is stolen first
    began: float
    ends: float
    power: float  # of its sound, as a fraction of full scale
    key: Hashable = None  # of a loop
    held: bool = False
    presence: float = 1.0  # a loop fades in and out


def audibility(distance: float, reach: float) -> float:
    """The gain at a distance. It halves as the distance doubles, and fades to nothing at `reach`."""
    fraction = distance / reach
    if fraction >= 1.0:
        return 0.0
    return (1.0 - fraction**4) * (_FULL_WITHIN / fraction if fraction > _FULL_WITHIN else 1.0)


class Mixer:
    """In each frame: `begin`, any number of `play` and `hold`, then `finish`. A position of None is non-positional."""

    def __init__(self, device: Device, sound_defs: dict[str, SoundDef], files: dict[str, Filename]) -> None:
        self._sound_defs = sound_defs
        self._idle = {
            name: [device.load(files[name], sound_def.loop > 0.0) for _ in range(sound_def.voices)]
            for name, sound_def in sound_defs.items()
        }
        self._voices: list[_Voice] = []
        self._fresh: list[_Voice] = []
        self._random = random.Random(0)
        self._ear = ZERO
        self._now = self._mixed_at = 0.0
        self._viewpoint: Viewpoint | None = None
        self._power = 0.0
        self._headroom = 1.0

    @property
    def sounding(self) -> list[str]:
        return [voice.name for voice in self._voices]

    def begin(self, viewpoint: Viewpoint | None, now: float) -> None:
        self._now = now
        if viewpoint:
            self._viewpoint, self._ear = viewpoint, viewpoint.position
        for voice in [voice for voice in self._voices if voice.ends <= now or not voice.presence]:
            self._release(voice)

    def known(self, name: str, otherwise: str) -> str:
        """For names that a server chose, which may not be sounds here."""
        return name if name in self._sound_defs else otherwise

    def play(self, name: str, position: Vec3 | None = None, gain: float = 1.0, semitones: float = 0.0) -> None:
        vary = self._sound_defs[name].vary
        self._start(name, position, gain, 2.0 ** ((semitones + self._random.uniform(-vary, vary)) / 12.0))

    def hold(
        self, name: str, source: int = 0, position: Vec3 | None = None, gain: float = 1.0, semitones: float = 0.0
    ) -> None:
        """Keep a loop going for this frame. `source` tells apart those who make the same sound."""
        key, pitch = (name, source), 2.0 ** (semitones / 12.0)
        voice = next((voice for voice in self._voices if voice.key == key), None)
        if voice is None and (voice := self._start(name, position, gain, pitch)):
            voice.key, voice.ends, voice.presence = key, math.inf, _FIRST_PRESENCE
        if voice:
            voice.position, voice.gain, voice.pitch, voice.held = position, gain, pitch, True

    def finish(self, volume: float) -> None:
        """A new voice starts at once. The others are updated at a lower rate, which is inaudible."""
        elapsed = self._now - self._mixed_at
        if 0.0 < elapsed < _REMIX_SECONDS:
            voices, elapsed = self._fresh, 0.0
        else:
            voices, elapsed, self._mixed_at, self._power = self._voices, min(max(elapsed, 0.0), 0.1), self._now, 0.0
        if not voices:
            self._headroom = min(self._headroom + elapsed / _RECOVERY_SECONDS, 1.0)
            return
        step, gains = elapsed / _LOOP_FADE_SECONDS, []
        for voice in voices:
            left = 1.0  # the fraction of it that is still to come; nearly every sound is loudest at its start
            if not voice.key:
                left = (voice.ends - self._now) / (voice.ends - voice.began)
            elif step:
                voice.presence = min(max(voice.presence + (step if voice.held else -step), 0.0), 1.0)
                voice.held = False
            heard = self._heard(voice.sound_def, voice.position, voice.gain)
            voice.rank = _rank_of(voice.sound_def, voice.position, heard * left * left)
            gains.append(voice.presence * heard)
            self._power += (voice.presence * heard * left) ** 2 * voice.power
        allowed = math.sqrt(_BUDGET / max(self._power, _BUDGET))
        self._headroom = min(self._headroom + elapsed / _RECOVERY_SECONDS, allowed)

        self._place(voices)
        for voice, gain in zip(voices, gains, strict=True):
            voice.channel.set(gain * self._headroom * volume, voice.pitch)
        for voice in self._fresh:
            voice.channel.play()
        self._fresh.clear()

    def _place(self, voices: list[_Voice]) -> None:
        forward, up = (self._viewpoint.forward, self._viewpoint.up) if self._viewpoint else (Y_AXIS, Z_AXIS)
        right = unit(cross(forward, up))
        above, ear = cross(right, forward), self._ear
        for voice in voices:
            offset = voice.position - ear if voice.position else ZERO
            voice.channel.place(dot(offset, right), dot(offset, forward), dot(offset, above))

    def _start(self, name: str, position: Vec3 | None, gain: float, pitch: float) -> _Voice | None:
        sound_def = self._sound_defs[name]
        heard = self._heard(sound_def, position, gain)
        if heard < _FAINTEST:
            return None
        rank = _rank_of(sound_def, position, heard)
        if not self._idle[name] or len(self._voices) >= MAX_VOICES:
            candidates = self._voices if self._idle[name] else [voice for voice in self._voices if voice.name == name]
            weakest = min(candidates, key=attrgetter("rank"))
            if weakest.rank >= rank:
                return None
            self._release(weakest)
        channel = self._idle[name].pop()
        ends = self._now + max(channel.seconds / pitch, 1e-6)
        power = 10.0 ** (sound_def.loudness / 10.0)
        voice = _Voice(name, sound_def, channel, position, gain, pitch, rank, self._now, ends, power)
        self._voices.append(voice)
        self._fresh.append(voice)
        return voice

    def _release(self, voice: _Voice) -> None:
        voice.channel.stop()
        self._voices.remove(voice)
        self._idle[voice.name].append(voice.channel)
        if voice in self._fresh:
            self._fresh.remove(voice)

    def _heard(self, sound_def: SoundDef, position: Vec3 | None, gain: float) -> float:
        return gain if position is None else gain * audibility(math.dist(position, self._ear), sound_def.reach)


def _rank_of(sound_def: SoundDef, position: Vec3 | None, heard: float) -> tuple[Priority, float]:
    return sound_def.priority, _OWN * heard if position is None else heard
