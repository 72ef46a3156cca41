"""How a creature attacks with its body. The meaning of each value stands in assets/tuning/species.toml."""

from typing import Annotated

from msgspec import Meta

from game.tuning.files import NonNegative, Positive, Section, Share

MAX_WAVE_SECONDS = 6.0

Seconds = Annotated[float, Meta(ge=0, le=30)]
Reach = Annotated[float, Meta(ge=0, le=40)]  # within earshot, so that no client is hurt by a creature that it lacks


class ShockWave(Section, frozen=True):
    reach: Reach = 0.0
    speed: Annotated[float, Meta(ge=1, le=25)] = 10.0
    damage: NonNegative = 0.0
    shove: NonNegative = 0.0

    def __post_init__(self) -> None:
        if self.reach > self.speed * MAX_WAVE_SECONDS:
            raise ValueError(f"a wave must cover its `reach` within {MAX_WAVE_SECONDS:.0f} s")


class Pin(Section, frozen=True):
    reach: Annotated[float, Meta(ge=0, le=5)] = 0.0
    damage: NonNegative = 0.0
    damage_per_second: NonNegative = 0.0
    grip: Positive = 1.0


class Leap(Section, frozen=True):
    reach: Reach = 0.0
    warning_seconds: Seconds = 1.0
    flight_seconds: Annotated[float, Meta(ge=0.2, le=3)] = 0.6
    recovery_seconds: Seconds = 1.0
    exposed_factor: Positive = 1.0
    lead: Share = 0.0
    warning_sound: str = "warning"
    leap_sound: str = "jump"
    landing_sound: str = "land"
    wave: ShockWave = ShockWave()
    pin: Pin = Pin()

    def __post_init__(self) -> None:
        if self.wave.reach and self.pin.reach:
            raise ValueError("a leap may end in a `wave` or in a `pin`, but not in both")
