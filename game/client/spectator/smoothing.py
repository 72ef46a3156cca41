"""Smoothing that is the same at any frame rate."""

import math
from typing import Generic, NamedTuple, TypeVar

from game.client.spectator.input import SpectatorInput, SpectatorPrefs
from game.core.scalars import clamp
from game.core.vec import Vec3, length
from game.tuning.watching import Smoothing, WatchSettings

T = TypeVar("T", float, Vec3)


class Lags(NamedTuple):
    """In seconds: how far each trails a goal that moves evenly."""

    position: float
    rotation: float
    zoom: float


def lags_of(prefs: SpectatorPrefs, most: Smoothing) -> Lags:
    """Squared, which leaves most of a slider to the short lags, where a small change is felt."""
    return Lags(
        most.position_seconds * prefs.position_smoothing**2,
        most.rotation_seconds * prefs.rotation_smoothing**2,
        most.zoom_seconds * prefs.zoom_smoothing**2,
    )


class Spring(Generic[T]):
    """Critically damped, so it starts and stops gently and never overshoots.

    It is solved exactly for a goal that moves evenly through each frame, so the length of the frames does not matter.
    """

    def __init__(self, value: T) -> None:
        self.value: T = value
        self._goal: T = value
        self._speed: T = value * 0.0

    def follow(self, goal: T, lag: float, elapsed: float) -> T:
        if lag <= 0.0:
            self.value, self._speed = goal, goal * 0.0
        elif elapsed > 0.0:
            rate, pace = 2.0 / lag, (goal - self._goal) / elapsed
            error, drift = self.value - (self._goal - pace * lag), self._speed - pace
            swing, decay = drift + error * rate, math.exp(-rate * elapsed)
            self.value = goal - pace * lag + (error + swing * elapsed) * decay
            self._speed = pace + (drift - swing * (rate * elapsed)) * decay
        self._goal = goal
        return self.value


class Odometer:
    """Smooths displacement instead of position, for a camera that a collision may stop."""

    def __init__(self) -> None:
        self._total, self._spring = 0.0, Spring(0.0)

    def step(self, wanted: float, lag: float, elapsed: float) -> float:
        """How far to go in this frame."""
        self._total, before = self._total + wanted, self._spring.value
        return self._spring.follow(self._total, lag, elapsed) - before


def leashed(place: Vec3, anchor: Vec3, most: float) -> Vec3:
    """`place`, drawn in smoothly to less than `most` from `anchor`, so that no lag loses the subject."""
    apart = length(place - anchor)
    return anchor + (place - anchor) * (most * math.tanh(apart / most) / apart) if apart else anchor


class Zoom:
    """It narrows the field of view that the spectator has chosen."""

    def __init__(self, settings: WatchSettings, fov: float) -> None:
        self._settings, self._power, self._fov = settings, 1.0, Spring(fov)

    def fov(self, inputs: SpectatorInput, lags: Lags, elapsed: float) -> float:
        wanted = self._power * self._settings.zoom_notch ** inputs.zoom(elapsed)
        self._power = clamp(wanted, 1.0, self._settings.most_zoom)
        return self._fov.follow(inputs.prefs.field_of_view / self._power, lags.zoom, elapsed)

    @property
    def turning(self) -> float:
        """The scale on turning that makes the image move equally fast at any zoom."""
        return 1.0 / self._power
