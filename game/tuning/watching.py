"""How a spectator's cameras move. The meaning of each value stands beside it in assets/tuning/watching.toml."""

from typing import Annotated

import msgspec

from game.tuning.camera import BoomSettings
from game.tuning.files import NonNegative, Positive, Section, Share

Pitch = Annotated[float, msgspec.Meta(ge=-85, le=85)]
Factor = Annotated[float, msgspec.Meta(ge=1, le=100)]


class Smoothing(Section, frozen=True):
    position_seconds: Positive
    rotation_seconds: Positive
    zoom_seconds: Positive


class CraneSettings(Section, frozen=True):
    pivot_height: Positive
    leash: Positive
    boom: BoomSettings


class OrbitSettings(Section, frozen=True):
    distance: Positive
    nearest: Positive
    furthest: Positive
    pitch_degrees: Pitch
    lowest_degrees: Pitch
    degrees_per_second: Positive
    dolly_rate: Positive


class FreeSettings(Section, frozen=True):
    speed: Positive
    speed_per_metre: NonNegative
    hurry: Factor
    ceiling: Factor


class PlanetSettings(Section, frozen=True):
    margin: Factor
    lowest: Positive
    degrees_per_second: Positive
    drift_degrees_per_second: NonNegative
    idle_seconds: Positive


class Interest(Section, frozen=True):
    shot: NonNegative
    creature_hit: NonNegative
    rival_hit: NonNegative
    cooling_seconds: Positive
    hottest: Positive
    fight: NonNegative
    fight_seconds: Positive
    aftermath: Share
    aftermath_seconds: NonNegative
    foe_distance: Positive
    capture: Positive
    capture_left: Positive
    contest: NonNegative
    company: Share
    company_distance: Positive
    rival_near: NonNegative
    cargo: NonNegative
    crown: NonNegative


class Cutting(Section, frozen=True):
    hold_seconds: Positive
    longest_seconds: Positive
    review_seconds: Positive
    better_by: Factor
    least_gain: NonNegative


class Shooting(Section, frozen=True):
    nearest: Positive
    furthest: Positive
    widening: NonNegative
    off_centre: Share
    offsets_degrees: Annotated[list[float], msgspec.Meta(min_length=1, max_length=16)]
    pitches_degrees: Annotated[list[Pitch], msgspec.Meta(min_length=1, max_length=16)]
    rank_cost: NonNegative
    swing_cost: NonNegative
    ease_seconds: NonNegative
    foresight_seconds: NonNegative


class Highlights(Section, frozen=True):
    film_seconds: Positive
    before_seconds: NonNegative
    after_seconds: NonNegative
    chain_seconds: NonNegative
    longest_chain_seconds: NonNegative
    burst_seconds: NonNegative
    kill: NonNegative
    creature_kill: NonNegative
    mishap: NonNegative
    capture: NonNegative
    crown: NonNegative
    boss: NonNegative
    repeat: Share


class WatchSettings(Section, frozen=True):
    linger_seconds: NonNegative
    follow_leash: Positive
    zoom_notch: Factor
    most_zoom: Factor
    smoothing: Smoothing
    crane: CraneSettings
    orbit: OrbitSettings
    free: FreeSettings
    planet: PlanetSettings
    interest: Interest
    cutting: Cutting
    shooting: Shooting
    highlights: Highlights
