"""What surfaces do to whoever stands on them. The meaning of each value stands in assets/tuning/surfaces.toml."""

from typing import Annotated

from msgspec import Meta

from game.tuning.files import NonNegative, Section, Share

Factor = Annotated[float, Meta(ge=0.01, le=20)]
Speed = Annotated[float, Meta(ge=0, le=100)]
Seconds = Annotated[float, Meta(ge=0, le=600)]


class SurfaceEffect(Section, frozen=True):
    """The defaults change nothing."""

    grip: Factor = 1.0
    speed: Factor = 1.0
    slide_friction: Factor = 1.0
    slide_speed: Speed = 0.0
    slide_acceleration: NonNegative = 0.0
    banking: Share = 0.0
    rebound: Share = 0.0
    launch_speed: Speed = 0.0
    throw_speed: Speed = 0.0
    rest_seconds: Seconds = 0.0
    warning_seconds: Seconds = 0.0
    eruption_seconds: Seconds = 0.0
    damage_per_second: NonNegative = 0.0
    npc_damage_share: Share = 1.0


class Tide(Section, frozen=True):
    rise: Annotated[float, Meta(ge=0.1, le=0.85)]  # any more would cover the saucers
    low_seconds: Seconds
    warning_seconds: Seconds
    turn_seconds: Annotated[float, Meta(ge=0.1, le=600)]
    high_seconds: Seconds


class Pocket(Section, frozen=True):
    launch_speed: Speed
    throw_speed: Speed


class Surfaces(Section, frozen=True):
    plain: SurfaceEffect
    spring: SurfaceEffect
    vent: SurfaceEffect
    cushion: SurfaceEffect
    ice: SurfaceEffect
    lava: SurfaceEffect
    felt: SurfaceEffect
    tea: SurfaceEffect
    tide: Tide
    pocket: Pocket
