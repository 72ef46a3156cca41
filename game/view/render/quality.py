"""The graphics presets, and the choice of one that this computer can draw fast enough."""

from collections.abc import Callable
from dataclasses import dataclass

from game.core.errors import BadSettings

_BUDGET_SECONDS = 0.008  # half of a frame at 60 Hz: the rest is for characters, effects and the HUD
_FAST_FRAMES = 8  # within the budget, for a preset to pass
_PATIENCE_SECONDS = 0.5  # of slower frames, for it to fail; a GPU needs a while to raise its clock
_LONGEST_COUNTED = 0.1  # of one frame, so that a shader compile or a hitch cannot use up the patience


@dataclass(frozen=True)
class Quality:
    shadow_size: int  # texels along a side of the shadow map; 0 for no shadows
    bloom: bool
    samples: int  # for antialiasing
    clutter_range: float  # metres within which tufts and pebbles are drawn
    plain_below: float  # pixels to a metre, below which a player is drawn with the low-detail mesh


PRESETS = {
    "low": Quality(shadow_size=0, bloom=False, samples=0, clutter_range=28.0, plain_below=64.0),
    "medium": Quality(shadow_size=1024, bloom=True, samples=0, clutter_range=42.0, plain_below=36.0),
    "high": Quality(shadow_size=2048, bloom=True, samples=4, clutter_range=58.0, plain_below=20.0),
}


def preset(name: str) -> Quality:
    if name not in PRESETS:
        raise BadSettings(f"There is no quality called {name!r}. Choose from {', '.join(PRESETS)}.")
    return PRESETS[name]


def choose_quality(set_up: Callable[[str], Callable[[], bool] | None], clock: Callable[[], float]) -> str | None:
    """The best preset that draws the world within the budget, or None if the measurement was interrupted.

    `set_up` prepares a preset, or returns None if the driver refuses it. Its result draws one frame, waits for the GPU
    but not for the display, and returns whether to go on. Interference can only slow such a frame down, so a few fast
    frames prove more than an average would.
    """
    best = "low"
    for name in ("medium", "high"):
        draw = set_up(name)
        fast, spent = 0, 0.0
        while draw and fast < _FAST_FRAMES and spent < _PATIENCE_SECONDS:
            start = clock()
            if not draw():
                return None
            if (seconds := clock() - start) <= _BUDGET_SECONDS:
                fast += 1
            else:
                spent += min(seconds, _LONGEST_COUNTED)
        if fast < _FAST_FRAMES:
            break
        best = name
    return best
