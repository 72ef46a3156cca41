"""Weapons and the components of their bullets. Each is explained in assets/tuning/weapons.toml."""

from enum import IntEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from game.core.kernels import ArrayLayout
from game.tuning.files import Count, Margin, NonNegative, Positive, Section, Share

MAX_WEAPONS = 8
MAX_PIERCES = 7
MAX_BULLET_SECONDS = 10
_LONGEST_NAME = 40
_ALOFT_SECONDS = 3.0  # the least time in orbit: to climb, and to warn of the return
_SHORTEST_WAIT = 0.016  # a tick, as people write it


class FireMode(IntEnum):
    SINGLE = 0
    AUTOMATIC = 1
    BURST = 2
    SWING = 3


class HitShape(IntEnum):
    """What an attack is tested with."""

    BALL = 0
    CONE = 1
    BLADE = 2


class WeaponModel(IntEnum):
    """How a weapon and its shots are drawn and held."""

    RIFLE = 0
    REPEATER = 1
    CONE = 2
    TEAPOT = 3
    BLADE = 4
    CROQUET = 5


class Bounce(Section, frozen=True):
    count: Count = 0
    keep_speed: Share = 0.5
    gain: NonNegative = 0.0
    seek: NonNegative = 0.0
    bursts: bool = False
    burst_share: Share = 1.0


class Pierce(Section, frozen=True):
    count: Annotated[int, Meta(ge=0, le=MAX_PIERCES)] = 0
    keep_damage: Share = 1.0
    gain: NonNegative = 0.0
    seek: NonNegative = 0.0
    bursts: bool = False


class Homing(Section, frozen=True):
    degrees_per_second: NonNegative = 0.0
    within_degrees: NonNegative = 20.0
    reach: NonNegative = 20.0


class Blast(Section, frozen=True):
    radius: NonNegative = 0.0
    damage: NonNegative = 0.0
    own_share: Share = 0.4
    spares_struck: bool = False
    shove: NonNegative = 0.0
    underfoot: NonNegative = 0.0


class Cone(Section, frozen=True):
    growth: NonNegative = 0.0
    radius: NonNegative = 0.0


class Falloff(Section, frozen=True):
    start: NonNegative = 0.0
    end: Positive = 1.0
    keep_damage: Share = 1.0

    def __post_init__(self) -> None:
        if self.end <= self.start:
            raise ValueError("`end` must lie beyond `start`")


class Orbit(Section, frozen=True):
    lane: Annotated[float, Meta(ge=0, le=60)] = 0.0
    height: Annotated[float, Meta(ge=5, le=100)] = 30.0
    return_factor: NonNegative = 1.0
    own_share: Share = 0.0
    warning_seconds: Annotated[float, Meta(ge=0.5, le=_ALOFT_SECONDS)] = 2.0


class Projectile(Section, frozen=True):
    speed: Positive = 100.0
    seconds: Annotated[float, Meta(gt=0, le=MAX_BULLET_SECONDS)] = 1.0
    damage: NonNegative = 0.0
    head_factor: Positive = 1.0
    shove: NonNegative = 0.0
    radius: Margin = 0.0
    gravity: NonNegative = 0.0
    drag: Annotated[float, Meta(ge=0, le=30)] = 0.0
    bounce: Bounce = Bounce()
    pierce: Pierce = Pierce()
    homing: Homing = Homing()
    blast: Blast = Blast()
    cone: Cone = Cone()
    falloff: Falloff = Falloff()
    orbit: Orbit = Orbit()

    def __post_init__(self) -> None:
        least = 3.0 * self.orbit.lane / self.speed + _ALOFT_SECONDS
        if self.orbit.lane and self.seconds < least:
            raise ValueError(
                f"At this `speed` an orbit takes {least:.1f} s or more. Raise `seconds` or `speed`, or shorten `lane`"
            )


class Blade(Section, frozen=True):
    windup_seconds: NonNegative = 0.0
    cut_seconds: Positive = 0.1
    reach: Positive = 1.0
    radius: Positive = 0.1
    arc_degrees: Annotated[float, Meta(gt=0, le=360)] = 90.0
    damage: NonNegative = 0.0
    full_damage: NonNegative = 0.0
    full_speed: Positive = 1.0


class _Derived:
    """As in `Tuning`."""

    __slots__ = ()
    shape: HitShape


class Weapon(Section, _Derived, frozen=True, dict=True):
    name: str
    model: WeaponModel
    mode: FireMode
    interval: Positive
    magazine: Count = 0
    reload_seconds: Positive = 1.0
    draw_seconds: Positive = 0.25
    burst: Annotated[int, Meta(ge=1, le=100)] = 1
    burst_gap: Positive = 0.06667
    spread_degrees: NonNegative = 0.0
    aimed_spread_degrees: NonNegative = 0.0
    bullet: Projectile = Projectile()
    blade: Blade = Blade()

    def __post_init__(self) -> None:
        if len(self.name) > _LONGEST_NAME:
            raise ValueError(f"`name` must have at most {_LONGEST_NAME} letters")
        if self.shape == HitShape.BLADE and self.interval < self.blade.windup_seconds + self.blade.cut_seconds:
            raise ValueError("`interval` must last through the blade's wind-up and cut")
        if self.bullet.orbit.lane and self.shape != HitShape.BALL:
            raise ValueError("Only a ball can `orbit`, and not a cone or a blade")
        bursts = self.mode == FireMode.BURST and self.burst > 1
        key, wait = ("burst_gap", self.burst_gap) if bursts else ("interval", self.interval)
        if wait < _SHORTEST_WAIT and self.mode in (FireMode.AUTOMATIC, FireMode.BURST):
            raise ValueError(
                f"{self.name} fires at most once a tick, 60 times a second, so `{key}` must be {_SHORTEST_WAIT} or more"
            )

    @cached_property
    def shape(self) -> HitShape:  # type: ignore[override]
        if self.mode == FireMode.SWING:
            return HitShape.BLADE
        return HitShape.CONE if self.bullet.cone.growth > 0.0 else HitShape.BALL


class WeaponTable(Section, frozen=True):
    weapons: Annotated[list[Weapon], Meta(min_length=1, max_length=MAX_WEAPONS), ArrayLayout(Weapon, (MAX_WEAPONS,))]
