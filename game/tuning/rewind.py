"""Lag compensation: extrapolation, and the limits on a client's view. Explained in assets/tuning/rewind.toml."""

from typing import Annotated

import msgspec

from game.tuning.files import NonNegative, Positive, Section


class Rewind(Section, frozen=True):
    lead_seconds: Annotated[float, msgspec.Meta(ge=0, le=0.1)]
    max_extrapolation_seconds: NonNegative
    max_acceleration: NonNegative
    collision_response: bool
    max_age_seconds: Annotated[float, msgspec.Meta(ge=0, le=1)]
    buffer_allowance_seconds: NonNegative
    steadiness_seconds: NonNegative
    max_root_error: Positive
    fast_bullet_speed: Positive
    catch_up_seconds: Annotated[float, msgspec.Meta(ge=0, le=0.5)]
    near_miss_players: NonNegative
    near_miss_npcs: NonNegative
