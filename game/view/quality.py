"""The graphics presets."""

from dataclasses import dataclass

from game.core.errors import BadSettings


@dataclass(frozen=True)
class Quality:
    shadow_size: int  # texels along a side of the shadow map; 0 for no shadows
    bloom: bool
    samples: int  # for antialiasing
    litter_range: float  # metres within which tufts and pebbles are drawn
    plain_below: float  # pixels to a metre, below which a player's figure is drawn with fewer triangles


PRESETS = {
    "low": Quality(shadow_size=0, bloom=False, samples=0, litter_range=28.0, plain_below=64.0),
    "medium": Quality(shadow_size=1024, bloom=True, samples=0, litter_range=42.0, plain_below=36.0),
    "high": Quality(shadow_size=2048, bloom=True, samples=4, litter_range=58.0, plain_below=20.0),
}


def preset(name: str) -> Quality:
    if name not in PRESETS:
        raise BadSettings(f"There is no quality called {name!r}. Choose from {', '.join(PRESETS)}.")
    return PRESETS[name]
