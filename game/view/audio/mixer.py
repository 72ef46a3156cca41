"""Which sounds get a voice, how loud each is, and from where it comes."""

import math
import random
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from game.client.frame import Viewpoint
from game.core.vec import Y_AXIS, Z_AXIS, ZERO, Vec3, cross, dot, unit
from game.view.audio.device import Channel, Device
from game.view.audio.recipes import Priority, Recipe

MAX_VOICES = 28

_FULL_WITHIN = 0.12  # of a sound's reach
_OWN = 2.0  # how much more a sound in the head matters than one close by
_LOOP_FADE_SECONDS = 0.08
_FAINTEST = 0.01
_BUDGET = 0.022  # of summed power, as a share of full scale; above it everything is turned down
_RECOVERY_SECONDS = 0.4
_REMIX_SECONDS = 0.04  # between two looks at the voices that are under way


@dataclass(slots=True, eq=False)
class _Voice:
    name: str
    recipe: Recipe
    channel: Channel
    position: Vec3 | None
    gain: float
    pitch: float
    heard: float  # the gain that distance leaves of it
    began: float
    ends: float
    power: float  # of its recipe, as a share of full scale
    key: Hashable = None  # of a loop
    held: bool = False
    presence: float = 1.0  # a loop fades in and out


def audibility(distance: float, reach: float) -> float:
    """It halves as the distance doubles, and fades to nothing at `reach`."""
    share = distance / reach
    return _FULL_WITHIN / max(share, _FULL_WITHIN) * max(1.0 - share**4, 0.0)


class Mixer:
    """In each frame: `begin`, any number of `play` and `hold`, then `finish`. A position of None is inside the head."""

    def __init__(self, device: Device, recipes: dict[str, Recipe], files: dict[str, Path]) -> None:
        self._recipes = recipes
        self._idle = {
            name: [device.load(files[name], recipe.loop > 0.0) for _ in range(recipe.voices)]
            for name, recipe in recipes.items()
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

    def play(self, name: str, position: Vec3 | None = None, gain: float = 1.0, semitones: float = 0.0) -> None:
        vary = self._recipes[name].vary
        self._start(name, position, gain, 2.0 ** ((semitones + self._random.uniform(-vary, vary)) / 12.0))

    def hold(
        self, name: str, source: int = 0, position: Vec3 | None = None, gain: float = 1.0, semitones: float = 0.0
    ) -> None:
        """Keep a loop going for this frame. `source` tells apart those who make the same sound."""
        key, pitch = (name, source), 2.0 ** (semitones / 12.0)
        voice = next((voice for voice in self._voices if voice.key == key), None)
        if voice is None and (voice := self._start(name, position, gain, pitch)):
            voice.key, voice.ends, voice.presence = key, math.inf, _FAINTEST
        if voice:
            voice.position, voice.gain, voice.pitch, voice.held = position, gain, pitch, True

    def finish(self, volume: float) -> None:
        """A new voice starts at once. The others follow the listener at a slower pace, which no ear can tell."""
        elapsed = self._now - self._mixed_at
        if 0.0 < elapsed < _REMIX_SECONDS:
            voices, elapsed = self._fresh, 0.0
        else:
            voices, elapsed, self._mixed_at, self._power = self._voices, min(max(elapsed, 0.0), 0.1), self._now, 0.0
        if not voices:
            self._headroom = min(self._headroom + elapsed / _RECOVERY_SECONDS, 1.0)
            return
        step = elapsed / _LOOP_FADE_SECONDS
        for voice in voices:
            if voice.key and step:
                voice.presence = min(max(voice.presence + (step if voice.held else -step), 0.0), 1.0)
                voice.held = False
            voice.heard = self._heard(voice.recipe, voice.position, voice.gain)
            self._power += (voice.presence * voice.heard * self._left_of(voice)) ** 2 * voice.power
        allowed = math.sqrt(_BUDGET / max(self._power, _BUDGET))
        self._headroom = min(self._headroom + elapsed / _RECOVERY_SECONDS, allowed)

        self._place(voices)
        for voice in voices:
            voice.channel.set(voice.presence * voice.heard * self._headroom * volume, voice.pitch)
        for voice in self._fresh:
            voice.channel.play()
        self._fresh.clear()

    def _place(self, voices: list[_Voice]) -> None:
        forward, up = (self._viewpoint.forward, self._viewpoint.up) if self._viewpoint else (Y_AXIS, Z_AXIS)
        right = unit(cross(forward, up))
        above = cross(right, forward)
        for voice in voices:
            if voice.position is not None:
                offset = voice.position - self._ear
                voice.channel.place(Vec3(dot(offset, right), dot(offset, forward), dot(offset, above)))
            elif voice.began == self._now:
                voice.channel.place(ZERO)

    def _start(self, name: str, position: Vec3 | None, gain: float, pitch: float) -> _Voice | None:
        recipe = self._recipes[name]
        heard = self._heard(recipe, position, gain)
        if heard < _FAINTEST:
            return None
        if not self._idle[name] or len(self._voices) >= MAX_VOICES:
            rivals = self._voices if self._idle[name] else [voice for voice in self._voices if voice.name == name]
            weakest = min(rivals, key=self._standing)
            if self._standing(weakest) >= _claim(recipe, position, heard):
                return None
            self._release(weakest)
        channel = self._idle[name].pop()
        ends = self._now + channel.seconds / pitch
        voice = _Voice(
            name, recipe, channel, position, gain, pitch, heard, self._now, ends, 10.0 ** (recipe.loudness / 10.0)
        )
        self._voices.append(voice)
        self._fresh.append(voice)
        return voice

    def _release(self, voice: _Voice) -> None:
        voice.channel.stop()
        self._voices.remove(voice)
        self._idle[voice.name].append(voice.channel)
        if voice in self._fresh:
            self._fresh.remove(voice)

    def _heard(self, recipe: Recipe, position: Vec3 | None, gain: float) -> float:
        return gain if position is None else gain * audibility(math.dist(position, self._ear), recipe.reach)

    def _left_of(self, voice: _Voice) -> float:
        """The share of it that is still to come. Nearly every sound is loudest at its start."""
        return 1.0 if voice.key else (voice.ends - self._now) / max(voice.ends - voice.began, 1e-6)

    def _standing(self, voice: _Voice) -> tuple[Priority, float]:
        return _claim(voice.recipe, voice.position, voice.heard * self._left_of(voice) ** 2)


def _claim(recipe: Recipe, position: Vec3 | None, heard: float) -> tuple[Priority, float]:
    return recipe.priority, _OWN * heard if position is None else heard
