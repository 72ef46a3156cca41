"""How a clip of keyframes is written down, and baked into a table that kernels can read."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from game.core.kernels import Array

FRAMES = 25  # baked evenly over a clip; thirds and eighths fall on frames

Points = Sequence[tuple[float, float, float]]
Fractions = Sequence[float]


class Track(IntEnum):
    """The fields of `Clip`, as they are numbered in a baked table."""

    BODY = 0
    ARMS = 1
    HIPS = 2
    PELVIS = 3
    CHEST = 4
    HEAD = 5
    LEFT_FOOT = 6
    RIGHT_FOOT = 7
    LEFT_HAND = 8
    RIGHT_HAND = 9
    WEAPON = 10
    LEFT_ON_LEDGE = 11
    RIGHT_ON_LEDGE = 12
    BEFORE_WALL = 13
    KNEES_OUT = 14


_ANGLES = (Track.PELVIS, Track.CHEST, Track.HEAD, Track.WEAPON)


@dataclass(frozen=True)
class Clip:
    """Each track has one value for each time in `at`, or a single one throughout.

    Points are (right, ahead, up) in metres. Angles are (pitch up, lean right, turn left) in degrees.
    """

    at: Fractions = (0.5,)
    body: tuple[Fractions, Fractions] = ((0.0,), (0.0,))  # times of its own, and how far the clip rules trunk and legs,
    arms: tuple[Fractions, Fractions] = ((0.0,), (0.0,))  # and the arms
    hips: Points = ((0, 0, 0),)  # from the root
    pelvis: Points = ((0, 0, 0),)
    chest: Points = ((0, 0, 0),)
    head: Points = ((0, 0, 0),)
    left_foot: Points = ((0, 0, 0),)  # the sole, from the root
    right_foot: Points = ((0, 0, 0),)
    left_hand: Points = ((0, 0, 0),)  # from the chest
    right_hand: Points = ((0, 0, 0),)
    weapon: Points = ((0, 0, 0),)
    left_on_ledge: Fractions = (0.0,)  # how firmly the hand holds the ledge
    right_on_ledge: Fractions = (0.0,)
    before_wall: Fractions = (0.0,)  # how firmly hips and feet are kept out of the wall under the ledge
    knees_out: Fractions = (0.0,)  # 1 turns them out by about 45 degrees


def bake(clips: Sequence[Clip]) -> Array:
    """A (clips, frames, tracks, 3) table in metres and radians. A weight fills all three columns."""
    table = np.zeros((len(clips), FRAMES, len(Track), 3))
    for frames, clip in zip(table, clips, strict=True):
        for track in Track:
            written = getattr(clip, track.name.lower())
            times, values = written if track in (Track.BODY, Track.ARMS) else (clip.at, written)
            if len(values) not in (1, len(times)):
                raise ValueError(f"The {track.name.lower()} track needs one value, or one for each time")
            keys = np.array(values, np.float64).reshape(len(values), -1)
            frames[:, track] = _curve(np.array(times), keys * (np.pi / 180.0 if track in _ANGLES else 1.0))
    return table


def _curve(times: Array, keys: Array) -> Array:
    """A smooth curve through the keys that never overshoots them, and is level at both ends."""
    if len(keys) == 1:
        return keys
    gaps = np.diff(times)[:, np.newaxis]
    slopes = np.diff(keys, axis=0) / gaps
    before, after = slopes[:-1], slopes[1:]
    tangents = np.zeros_like(keys)
    np.divide(2.0 * before * after, before + after, out=tangents[1:-1], where=before * after > 0.0)

    moments = np.clip(np.arange(FRAMES) / (FRAMES - 1), times[0], times[-1])
    first = np.minimum(np.searchsorted(times, moments, side="right") - 1, len(times) - 2)
    t = (moments - times[first])[:, np.newaxis] / gaps[first]
    eased = keys[first] + (keys[first + 1] - keys[first]) * t * t * (3.0 - 2.0 * t)
    bent = (tangents[first] * (1.0 - t) - tangents[first + 1] * t) * t * (1.0 - t) * gaps[first]
    curve: Array = eased + bent
    return curve
